// Phase 2 of Section 3.2 with unlimited samples: the best predictor inside the span of W.
#pragma once

#include <Eigen/Cholesky>

#include "quadlaw/matrix.hpp"
#include "quadlaw/risk.hpp"

namespace quadlaw {

/// The least excess risk of (WΩ, b) over all Ω and b: ‖S*‖² − tr (C⁻¹H)², reached at
/// ΩΩᵀ/r_s = C⁻¹HC⁻¹. W must have full column rank. No root is taken, so rationals stay exact.
template <class T>
T aligned_risk(const Overlaps<Matrix<T>>& o) {
  const Matrix<T> ratio = o.covariance.ldlt().solve(o.signal);
  return o.signal_energy - inner(ratio.transpose(), ratio);
}

}  // namespace quadlaw
