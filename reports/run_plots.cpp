#include "reports/run_plots.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "quadlaw/spectrum_theory.hpp"

namespace quadlaw::reports {
namespace {

/// Theory is for the square, from a random start, on the teacher's own samples.
bool theory_applies(const RunConfig& config) {
  return config.is_quadratic() && !config.initial_weights && !config.samples;
}

Series level_line(const char* name, double level, const RunConfig& config,
                  const Trajectory& curve) {
  const double end = config.time(std::max<Index>(curve.steps, 10));
  return {name, Series::Style::guide, {{config.time(1), level}, {end, level}}};
}

/// Counted from 0. As many as a plot has colours, among those that the student has room for.
std::vector<Index> modes_to_draw(const RunConfig& config, const Trajectory& curve) {
  constexpr Index kColours = 6;
  const Index followed = curve.points.empty() ? 0 : std::ssize(curve.points.front().overlaps);
  const Index count = std::min(followed, config.width);
  std::vector<Index> modes{0, 1, 2, 3, 4, 5};
  if (count > kColours) modes = {0, 1, 2, 3, count / 2 + 1, count - 1};
  modes.resize(std::min(count, kColours));
  return modes;
}

Series overlap_series(std::string name, Index mode, double unit, const RunConfig& config,
                      const Trajectory& curve) {
  // The decades before these are flat.
  const double first = std::min(unit, config.time(curve.steps)) / 30;
  Series series{std::move(name), Series::Style::measured};
  for (const Observation& point : curve.points) {
    const double time = config.time(point.step);
    if (time >= first) series.points.push_back({time / unit, point.overlaps[mode]});
  }
  return series;
}

}  // namespace

Plot risk_plot(const RunConfig& config, const Trajectory& curve) {
  const SpectrumTheory theory(config.spectrum(), config.init_scale);
  const bool has_flow = theory_applies(config) && !config.is_stiefel();
  Series risk{config.is_stiefel() ? "Stiefel SGD, ideally aligned" : "SGD",
              Series::Style::measured};
  Series flow{"ideal flow (B.7)", Series::Style::predicted};
  for (const Observation& point : curve.points) {
    const double time = config.time(point.step);
    risk.points.push_back({time, point.excess_risk});
    if (has_flow) flow.points.push_back({time, theory.flow_risk(time, config.width)});
  }
  Plot plot{run_title(config), "time = η · step", "excess risk", {risk, flow}};
  if (config.is_quadratic()) {
    plot.series.push_back(level_line("rank floor", theory.rank_floor(config.width), config, curve));
  }
  if (!curve.points.empty()) {
    plot.series.push_back(level_line("at step 0", curve.points.front().excess_risk, config, curve));
  }
  return plot;
}

Plot modes_plot(const RunConfig& config, const Trajectory& curve) {
  const Spectrum<double> spectrum = config.spectrum();
  const SpectrumTheory theory(spectrum, config.init_scale);
  const std::vector<Index> modes = modes_to_draw(config, curve);
  Plot plot{run_title(config), "time / the mode's predicted escape time", "overlap"};
  double lowest = 0.25;
  for (const Index mode : modes) {
    const double escape =
        theory.escape_time(config.training.algorithm, spectrum.mode(mode), config.width);
    if (!theory_applies(config) || escape == 0) continue;
    const std::string name = fmt::format("mode {}: predicted at {:.3g}", mode + 1, escape);
    plot.series.push_back(overlap_series(name, mode, escape, config, curve));
    lowest = std::min(lowest, curve.points.front().overlaps[mode]);
  }
  if (!plot.series.empty()) {
    plot.series.push_back(
        {"half learned, as predicted", Series::Style::guide, {{0.1, 0.5}, {1, 0.5}, {1, lowest}}});
    return plot;
  }
  plot.x_label = "time = η · step (no escape time is predicted)";
  for (const Index mode : modes) {
    plot.series.push_back(overlap_series(fmt::format("mode {}", mode + 1), mode, 1, config, curve));
  }
  if (modes.empty() || curve.steps == 0) plot.series.push_back(level_line("½", 0.5, config, curve));
  return plot;
}

}  // namespace quadlaw::reports
