// The plots of one training run. Theory is drawn only where it applies.
#pragma once

#include "quadlaw/trajectory.hpp"
#include "reports/plot.hpp"
#include "reports/run_settings.hpp"

namespace quadlaw::reports {

Plot risk_plot(const RunConfig& config, const Trajectory& curve);

/// Overlaps, each against time in units of its mode's predicted escape time where there is one.
Plot modes_plot(const RunConfig& config, const Trajectory& curve);

}  // namespace quadlaw::reports
