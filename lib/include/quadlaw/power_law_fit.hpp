// Fits y = a·t^−p + floor to learning curves. docs/fit.md gives the method and its coverage.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "quadlaw/interval.hpp"

namespace quadlaw {

struct CurvePoint {
  double t;
  double y;
};

/// In any order, and t may repeat. Points with t ≤ 0 are left out.
using LearningCurve = std::vector<CurvePoint>;

/// How often the interval is meant to hold the true exponent.
inline constexpr double kFitConfidence = 0.95;

/// The mean of the points in a short range of log t.
struct CurveBin {
  double t;
  double y;
  double local_slope;  ///< −d log y / d log t, of a line through the nearest bins; NaN if y ≤ 0
};

/// A value that the data could not give at all is NaN.
struct PowerLawFit {
  double exponent = NAN;  ///< p, as a positive decay rate
  Interval interval{NAN, NAN};
  double floor = NAN;  ///< of either sign
  double amplitude = NAN;
  Interval window{NAN, NAN};  ///< the first and last t that were used
  std::size_t points = 0;     ///< in the window
  bool departs = false;       ///< some of the curves' range is measurably not of this form
  std::string doubt{};        ///< why the data cannot tell; empty if they can

  double at(double t) const { return amplitude * std::pow(t, -exponent) + floor; }
};

/// Several curves are taken for seeds of one experiment, over the range that they share. Without a
/// window, the fit chooses one. Throws std::invalid_argument if a value is not finite.
PowerLawFit fit_power_law(std::vector<LearningCurve> curves,
                          const std::optional<Interval>& window = std::nullopt);

/// At most 48 bins, evenly spaced in log t.
std::vector<CurveBin> binned_curve(LearningCurve curve);

}  // namespace quadlaw
