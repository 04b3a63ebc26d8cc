// Bounds of the shape ‖P‖_p ≤ √c (p − 1) · scale, for a quadratic P in standard normals.
#pragma once

#include <functional>

#include "verify/core/claim.hpp"
#include "verify/scalars/polynomial.hpp"
#include "verify/support/instances.hpp"

namespace quadlaw::verify {

struct ScaledQuadratic {
  Polynomial value;
  Rational squared_scale;
};

struct Hypercontractive {
  int squared_constant;  ///< c
  int order_step;        ///< p starts at 2 and rises by this much
  int last_order;
  /// A random instance in the column of symbols x.
  std::function<ScaledQuadratic(Instances& draw, const PolynomialMatrix& x)> instance;
};

/// Decides the bound on exact moments at d = 1 to 3, or 4 in the paper tier. The wrong variants
/// drop √c, or have √(p − 1) for p − 1.
Findings examine_hypercontractive(const Hypercontractive& bound, const Context& context);

}  // namespace quadlaw::verify
