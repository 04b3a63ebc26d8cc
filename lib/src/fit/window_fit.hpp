// The fit of one window of a curve.
#pragma once

#include <span>

#include "quadlaw/power_law_fit.hpp"

namespace quadlaw::fit {

/// The interval allows for any departure from the form that the window shows. If the clock is
/// doubted, it allows for a late one whether that shows or not.
enum class Clock { trusted, doubted };

/// Needs a tidy curve. The doubt is set only where there is no estimate at all.
PowerLawFit fit_window(std::span<const CurvePoint> curve, Clock clock);

inline Interval hull(const Interval& a, const Interval& b) {
  return {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

}  // namespace quadlaw::fit
