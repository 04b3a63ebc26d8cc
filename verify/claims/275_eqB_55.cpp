// Equation (B.55): the risk that Appendix B tracks.
#include "quadlaw/risk.hpp"
#include "verify/support/risk_parts.hpp"
#include "verify/support/step_routes.hpp"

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

Findings by_monte_carlo(const Context& context) {
  const RiskTrial trial = risk_trial(context);
  const auto check = [&](const TrackedRisk& form) {
    return mean_is(trial.squared_residual, 8 * form.value(trial.parts) + trial.parts.variance,
                   kRiskStandardErrors, "the mean of (y − ŷ)²");
  };
  return examine(check, TrackedRisk{}, TrackedRisk::wrong());
}

}  // namespace

std::vector<Claim> claims() {
  const std::string statement =
      "(E(y − ŷ)² − Eε²)/8 = ‖S* − M‖²/4 + e²/8, a quarter of the excess risk of (2.1).";
  const std::string hypotheses =
      "Any symmetric Σ^½ and S*, any W and b; centred noise, independent of x.";
  return {{.id = "eqB_55.risk",
           .ref = "Equation (B.55)",
           .title = "Appendix B's risk in closed form",
           .statement = statement,
           .hypotheses = hypotheses,
           .method = "In the free algebra, average the library's squared residual by Wick's rule, "
                     "and compare with the formula and with the library's own risk.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Equation (B.1)"},
           .run = along<TrackedRisk, route::free_algebra>},
          {.id = "eqB_55.risk_moments",
           .ref = "Equation (B.55)",
           .title = "Appendix B's risk, by exact Gaussian moments",
           .statement = statement,
           .hypotheses = hypotheses,
           .method = "On random rational models, expand the library's squared residual in the "
                     "entries of g and replace each monomial by its moment.",
           .sizes = route::kRationalSizes,
           .evidence = Evidence::exact,
           .verdict = Verdict::holds,
           .rests_on = {"Equation (B.1)"},
           .run = along<TrackedRisk, route::moments>},
          {.id = "eqB_55.risk_sampled",
           .ref = "Equation (B.55)",
           .title = "Appendix B's risk, through the library's sampler",
           .statement = statement,
           .hypotheses = "α = β = ½, one fixed student, Gaussian noise of deviation 1.2.",
           .method = "The mean squared residual on the samples that training meets is within 6 "
                     "standard errors of what the formula implies.",
           .sizes = kRiskTrialSizes,
           .evidence = Evidence::sampled,
           .verdict = Verdict::holds,
           .rests_on = {"Equation (B.1)"},
           .false_alarm = nominal_false_alarm(kRiskStandardErrors),
           .run = by_monte_carlo}};
}

}  // namespace quadlaw::verify::eqB_55
