// The fit of one window of a curve.
#pragma once

#include <span>

#include "quadlaw/power_law_fit.hpp"

namespace quadlaw::fit {

/// The interval allows for any departure from the form that the window shows. After a transient it
/// also allows for what remains of that, seen or not.
enum class Start { given, after_a_transient };

/// Needs a tidy curve. The doubt is set only where there is no estimate at all.
PowerLawFit fit_window(std::span<const CurvePoint> curve, Start start);

inline Interval hull(const Interval& a, const Interval& b) {
  return {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

}  // namespace quadlaw::fit
