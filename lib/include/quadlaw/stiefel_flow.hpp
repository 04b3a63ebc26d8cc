// The flow that Stiefel SGD follows as η → 0. Its mean step is dW/dt = (I − WWᵀ) T* W, with
// T* = ΣS*, and the span of the solution is that of exp(t T*) W₀.
#pragma once

#include <vector>

#include "quadlaw/matrix.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

/// The ideally aligned risk of that span at each time, in O(d r_s²) however large the time is.
/// Only the span of W₀ matters. Throws std::invalid_argument unless its columns are independent,
/// every σ_i is positive, and every time is finite and not negative.
std::vector<double> stiefel_flow(const Spectrum<double>& spectrum, const Matrix<double>& weights,
                                 const std::vector<double>& times);

}  // namespace quadlaw
