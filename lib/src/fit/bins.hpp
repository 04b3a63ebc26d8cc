// A curve of any length, as a few dozen means.
#pragma once

#include <span>

#include "quadlaw/power_law_fit.hpp"

#include "quadlaw/matrix.hpp"

namespace quadlaw::fit {

using Array = Eigen::ArrayXd;

/// Drops t ≤ 0, and sorts by t. Throws std::invalid_argument if a value is not finite.
void tidy(LearningCurve& curve);

/// The points of a tidy curve with t in the window.
std::span<const CurvePoint> within(std::span<const CurvePoint> curve, const Interval& window);

/// An entry for each bin that holds a point. u is log(t / the last t), so at most 0.
struct Bins {
  /// Needs a tidy curve that is not empty.
  explicit Bins(std::span<const CurvePoint> curve);

  Index size() const { return y.size(); }

  /// The mean of f(u) over each bin's points, by the two-point Gauss rule of those points.
  template <class Function>
  Array mean_of(const Function& f) const {
    return lower_weight * lower_node.unaryExpr(f) + (1 - lower_weight) * upper_node.unaryExpr(f);
  }

  Array y;
  Array count;
  Array first_u;
  Array last_u;
  Array lower_node;
  Array upper_node;
  Array lower_weight;
};

}  // namespace quadlaw::fit
