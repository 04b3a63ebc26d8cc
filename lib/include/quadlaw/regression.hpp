// Straight-line fits.
#pragma once

#include <vector>

namespace quadlaw {

/// The least-squares slope of log y against log x. NaN unless there are two distinct x and every
/// value is positive.
double log_log_slope(const std::vector<double>& x, const std::vector<double>& y);

/// `count` ≥ 2 values from `first` to `last`, evenly spaced in log.
std::vector<double> log_spaced(double first, double last, int count);

}  // namespace quadlaw
