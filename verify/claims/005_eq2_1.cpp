// Equation (2.1): the population risk in closed form.
#include "quadlaw/risk.hpp"
#include "verify/support/risk_parts.hpp"

namespace quadlaw::verify::eq2_1 {
namespace {

/// E(y − ŷ)² = 2R = 2‖S* − M‖² + e² + Eε².
struct Risk {
  int matrix = 2;
  int bias = 1;
  int noise = 1;

  template <class T>
  T mean_square(const RiskParts<T>& parts) const {
    return T(matrix) * parts.matrix + T(bias) * parts.bias + T(noise) * parts.variance;
  }

  template <class Mat>
  Outcome check(const OneStep<Mat>& step) const {
    const auto formula = mean_square(risk_parts(step));
    return all_of({same(mean_over(step, square(step.rho())), formula),
                   same(2 * excess_risk(step.teacher, step.student) + step.variance, formula)});
  }

  static std::vector<Wrong<Risk>> wrong() {
    return {{"a ½ on the matrix term", {.matrix = 1}},
            {"no ½ on the bias term", {.bias = 2}},
            {"no noise floor", {.noise = 0}}};
  }
};

}  // namespace

std::vector<Claim> claims() {
  return risk_claims<Risk>({.id = "eq2_1.risk",
                            .ref = "Equation (2.1)",
                            .title = "the population risk",
                            .statement = "½ E(y − ŷ)² = ‖S* − M‖² + ½ (b − tr M)² + ½ Eε².",
                            .verdict = Verdict::holds,
                            .rests_on = {"Equation (1.1)"}});
}

}  // namespace quadlaw::verify::eq2_1
