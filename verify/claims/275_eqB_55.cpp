// Equation (B.55): the risk that Appendix B tracks.
#include "quadlaw/risk.hpp"
#include "verify/support/risk_parts.hpp"

namespace quadlaw::verify::eqB_55 {
namespace {

/// R_n := (E(y − ŷ)² − Eε²)/8 is ‖S* − M‖²/4 + e²/8.
struct TrackedRisk {
  int matrix_divisor = 4;
  int bias_divisor = 8;

  template <class T>
  T value(const RiskParts<T>& parts) const {
    return parts.matrix / T(matrix_divisor) + parts.bias / T(bias_divisor);
  }

  double mean_square(const RiskParts<double>& parts) const {
    return 8 * value(parts) + parts.variance;
  }

  template <class Mat>
  Outcome check(const OneStep<Mat>& step) const {
    const auto formula = value(risk_parts(step));
    return all_of({same((mean_over(step, square(step.rho())) - step.variance) / 8, formula),
                   same(excess_risk(step.teacher, step.student) / 4, formula)});
  }

  static std::vector<Wrong<TrackedRisk>> wrong() {
    return {{"½ for ¼", {.matrix_divisor = 2}}, {"¼ for ⅛", {.bias_divisor = 4}}};
  }
};

}  // namespace

std::vector<Claim> claims() {
  return risk_claims<TrackedRisk>(
      {.id = "eqB_55.risk",
       .ref = "Equation (B.55)",
       .title = "Appendix B's risk",
       .statement =
           "(E(y − ŷ)² − Eε²)/8 = ‖S* − M‖²/4 + e²/8, a quarter of the excess risk of (2.1).",
       .verdict = Verdict::holds,
       .rests_on = {"Equation (B.1)"}});
}

}  // namespace quadlaw::verify::eqB_55
