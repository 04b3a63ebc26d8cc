// What theory expects of a fit to quadlaw's own runs, at their finite size.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reports/curve_file.hpp"

namespace quadlaw::reports {

struct FitPrediction {
  std::string absent{};                ///< why there is none; empty if there is one
  double theorem_exponent = NAN;       ///< Theorem 1's p; NaN unless α + β > ½
  std::vector<LearningCurve> flows{};  ///< from each run's own W₀, at its points in the window
  PowerLawFit fit{};                   ///< to those flows, in the same window
};

/// Whether the files are trajectories of quadlaw's runs. Throws std::invalid_argument if they are,
/// and a run is given twice or they differ in more than their seeds and lengths.
bool are_own_runs(const std::vector<CurveFile>& files);

/// For such files. `progress` is told the fraction done.
FitPrediction predict_fit(const std::vector<CurveFile>& files, const Interval& window,
                          const std::function<void(double)>& progress);

}  // namespace quadlaw::reports
