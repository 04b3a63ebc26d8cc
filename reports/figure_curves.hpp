// Trains a figure's runs, and fits their slopes.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "quadlaw/trajectory.hpp"
#include "reports/figure_design.hpp"

namespace quadlaw::reports::figures {

struct Reading {
  Index step;
  double risk;
  double flow;  ///< NaN if the run has none
};

struct Curve {
  RunStatus status = RunStatus::interrupted;
  Index steps = 0;  ///< taken; for a diverged run, where it diverged
  std::vector<Reading> readings{};
};

/// What the window shows, with no adjustment. NaN unless the run got through it.
struct Fit {
  double slope = NAN;       ///< of log risk against log step, as a positive decay rate
  double flow_slope = NAN;  ///< the same for the flow, at the same steps
  double flow_gap = NAN;    ///< the largest |risk/flow − 1|
  double first_risk = NAN;  ///< where the window opens
};

/// A curve for each run, on every core. `keep_going` is told the fraction done, one call at a time,
/// and returns false to stop.
std::vector<Curve> train_curves(const Design& design,
                                const std::function<bool(double)>& keep_going);

Fit fit_window(const Run& run, const Curve& curve);

/// Interrupted if any run was, and otherwise diverged if one did that should not have.
RunStatus overall_status(const Design& design, const std::vector<Curve>& curves);

}  // namespace quadlaw::reports::figures
