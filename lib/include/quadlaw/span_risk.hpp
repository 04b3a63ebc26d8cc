// Figure 2's measure of risk, for weights from any algorithm.
#pragma once

#include "quadlaw/matrix.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

/// The excess risk after ideal alignment: aligned_risk, on the kernel's matrix products. It depends
/// on the span of the weights alone, and Σ^½W must have full column rank.
double span_risk(const Spectrum<double>& spectrum, const Matrix<double>& weights);

}  // namespace quadlaw
