// The three parts of the risk, and the checks that (2.1) and (B.55) share.
#pragma once

#include "verify/support/statistics.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify {

template <class T>
struct RiskParts {
  T matrix;    ///< ‖S* − M‖²
  T bias;      ///< e²
  T variance;  ///< Eε²
};

/// From the d × d matrices, as the paper writes them.
template <class Mat>
RiskParts<ScalarOf<Mat>> risk_parts(const OneStep<Mat>& step) {
  return {squared_norm(step.delta()), square(step.e()), step.variance};
}

struct RiskTrial {
  RiskParts<double> parts;      ///< by the library's r_s × r_s formulas
  SampleMean squared_residual;  ///< (y − ŷ)² on the library's own samples
};

/// The student is the same for every seed, and none of its three parts is small.
RiskTrial risk_trial(const Context& context);

inline constexpr double kRiskStandardErrors = 6;

/// `Form::mean_square` gives what a form of the risk implies for E(y − ŷ)².
template <class Form>
Findings risk_by_monte_carlo(const Context& context) {
  const RiskTrial trial = risk_trial(context);
  const auto check = [&](const Form& form) {
    return mean_is(trial.squared_residual, form.mean_square(trial.parts), kRiskStandardErrors,
                   "the mean of (y − ŷ)²");
  };
  return examine(check, Form{}, Form::wrong());
}

/// One formula for the risk as three claims: proved, by exact moments, and by Monte Carlo.
template <class Form>
std::vector<Claim> risk_claims(Claim proved) {
  proved.hypotheses = "Any symmetric Σ^½ and S*, any W and b; centred noise, independent of x.";
  proved.method =
      "In the free algebra, average the library's squared residual by Wick's rule, and compare "
      "with the formula and with the library's own risk.";
  proved.sizes = route::kEverySize;
  proved.evidence = Evidence::proved;
  proved.run = along<Form, route::free_algebra>;

  Claim exact = proved;
  exact.id += "_moments";
  exact.title += ", by exact Gaussian moments";
  exact.method =
      "On random rational models, expand the library's squared residual in the entries of g and "
      "replace each monomial by its moment.";
  exact.sizes = route::kRationalSizes;
  exact.evidence = Evidence::exact;
  exact.run = along<Form, route::moments>;

  Claim sampled = proved;
  sampled.id += "_sampled";
  sampled.title += ", through the library's sampler";
  sampled.hypotheses = "α = β = ½, one fixed student, Gaussian noise of deviation 1.2.";
  sampled.method =
      "The mean squared residual on the samples that training meets is within 6 standard errors of "
      "what the formula implies.";
  sampled.sizes = "d = 7, r = 5, r_s = 3; 200,000 samples (paper tier: 4,000,000)";
  sampled.evidence = Evidence::sampled;
  sampled.false_alarm = nominal_false_alarm(kRiskStandardErrors);
  sampled.run = risk_by_monte_carlo<Form>;
  return {proved, exact, sampled};
}

}  // namespace quadlaw::verify
