// The three parts of the risk, and a Monte Carlo trial to set against them.
#pragma once

#include "verify/core/claim.hpp"
#include "verify/support/one_step.hpp"
#include "verify/support/statistics.hpp"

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

/// The student is the same for every seed, and each of its three parts is near 1.
RiskTrial risk_trial(const Context& context);

inline constexpr double kRiskStandardErrors = 6;
inline constexpr const char* kRiskTrialSizes =
    "d = 7, r = 5, r_s = 3; 200,000 samples (paper tier: 4,000,000)";

}  // namespace quadlaw::verify
