// Equation (2.1): the population risk in closed form.
#include "quadlaw/risk.hpp"
#include "verify/support/risk_parts.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::eq2_1 {
namespace {

/// E(y − ŷ)² = 2R = 2‖S* − M‖² + e² + Eε².
struct Risk {
  int matrix = 2;
  int bias = 1;
  int noise = 1;

  template <class T>
  T doubled(const RiskParts<T>& parts) const {
    return T(matrix) * parts.matrix + T(bias) * parts.bias + T(noise) * parts.variance;
  }

  template <class Mat>
  Outcome check(const OneStep<Mat>& step) const {
    const auto formula = doubled(risk_parts(step));
    return all_of({same(mean_over(step, square(step.rho())), formula),
                   same(2 * excess_risk(step.teacher, step.student) + step.variance, formula)});
  }

  static std::vector<Wrong<Risk>> wrong() {
    return {{"a ½ on the matrix term", {.matrix = 1}},
            {"no ½ on the bias term", {.bias = 2}},
            {"no noise floor", {.noise = 0}}};
  }
};

Findings by_monte_carlo(const Context& context) {
  const RiskTrial trial = risk_trial(context);
  const auto check = [&](const Risk& form) {
    return mean_is(trial.squared_residual, form.doubled(trial.parts), kRiskStandardErrors,
                   "the mean of (y − ŷ)²");
  };
  return examine(check, Risk{}, Risk::wrong());
}

}  // namespace

std::vector<Claim> claims() {
  const std::string statement = "½ E(y − ŷ)² = ‖S* − M‖² + ½ (b − tr M)² + ½ Eε².";
  const std::string hypotheses =
      "Any symmetric Σ^½ and S*, any W and b; centred noise, independent of x.";
  return {{.id = "eq2_1.risk",
           .ref = "Equation (2.1)",
           .title = "the risk in closed form",
           .statement = statement,
           .hypotheses = hypotheses,
           .method = "In the free algebra, average the library's squared residual by Wick's rule. "
                     "That mean, the formula and the library's own risk have one normal form.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Equation (1.1)"},
           .run = along<Risk, route::free_algebra>},
          {.id = "eq2_1.risk_moments",
           .ref = "Equation (2.1)",
           .title = "the risk, by exact Gaussian moments",
           .statement = statement,
           .hypotheses = hypotheses,
           .method = "On random rational models, expand the library's squared residual in the "
                     "entries of g and replace each monomial by its moment.",
           .sizes = route::kRationalSizes,
           .evidence = Evidence::exact,
           .verdict = Verdict::holds,
           .rests_on = {"Equation (1.1)"},
           .run = along<Risk, route::moments>},
          {.id = "eq2_1.risk_sampled",
           .ref = "Equation (2.1)",
           .title = "the risk, through the library's sampler",
           .statement = statement,
           .hypotheses = "α = β = ½, one fixed student, Gaussian noise of deviation 1.2.",
           .method = "The mean squared residual on the samples that training meets is within 6 "
                     "standard errors of the formula.",
           .sizes = kRiskTrialSizes,
           .evidence = Evidence::sampled,
           .verdict = Verdict::holds,
           .rests_on = {"Equation (1.1)"},
           .false_alarm = nominal_false_alarm(kRiskStandardErrors),
           .run = by_monte_carlo}};
}

}  // namespace quadlaw::verify::eq2_1
