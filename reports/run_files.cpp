#include "reports/run_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "quadlaw/theory.hpp"
#include "reports/files.hpp"
#include "reports/json.hpp"
#include "reports/npy.hpp"
#include "reports/plot.hpp"

namespace quadlaw::reports {
namespace {

std::string trajectory_csv(const RunConfig& config, const Trajectory& curve) {
  std::string csv = "step,time,excess_risk,matrix_error,bias_error\n";
  for (const Observation& point : curve.points) {
    csv += fmt::format("{},{},{},{},{}\n", point.step, config.time(point.step), point.excess_risk,
                       point.matrix_error, point.bias_error);
  }
  return csv;
}

Plot risk_plot(const RunConfig& config, const Trajectory& curve) {
  const Theory theory(config.law, config.init_scale);
  // The flow starts from the mean of a Gaussian W₀, and follows the teacher's own samples.
  const bool flow_applies = config.uses_init_scale() && !config.samples;
  Series risk{config.is_stiefel() ? "Stiefel SGD, ideally aligned" : "SGD",
              Series::Style::measured};
  Series flow{"ideal flow (B.7)", Series::Style::predicted};
  for (const Observation& point : curve.points) {
    const double time = config.time(point.step);
    risk.points.push_back({time, point.excess_risk});
    if (flow_applies) flow.points.push_back({time, theory.flow_risk(time, config.width)});
  }
  Plot plot{run_title(config), "time = η · step", "excess risk", {risk, flow}};
  const auto add_level = [&](const char* name, double level) {
    const double end = config.time(std::max<Index>(curve.steps, 10));
    plot.series.push_back({name, Series::Style::guide, {{config.time(1), level}, {end, level}}});
  };
  add_level("rank floor", theory.rank_floor(config.width));
  if (!curve.points.empty()) add_level("at step 0", curve.points.front().excess_risk);
  return plot;
}

/// A setting that had no effect on the run is null.
Json config_json(const RunConfig& config) {
  const Training& training = config.training;
  return {{"algorithm", kAlgorithmNames.at(static_cast<std::size_t>(training.algorithm))},
          {"activation", kActivationNames.front()},
          {"d", config.law.d},
          {"r", config.law.r},
          {"width", config.width},
          {"alpha", config.law.alpha},
          {"beta", config.law.beta},
          {"eta", training.rates.eta},
          {"delta", config.is_stiefel() ? Json() : Json(training.rates.delta)},
          {"noise", config.samples ? Json() : Json(training.noise)},
          {"steps", config.steps},
          {"seed", training.seed},
          {"init_scale", config.uses_init_scale() ? Json(config.init_scale) : Json()},
          {"threads", training.threads},
          {"precision", kPrecisionNames.at(static_cast<std::size_t>(training.precision))},
          {"initial_weights", or_null(config.initial_weights)},
          {"samples", or_null(config.samples)}};
}

Json run_json(const RunConfig& config, const Trainer& trainer, const Trajectory& curve) {
  constexpr std::array statuses{"finished", "diverged", "interrupted"};
  const bool diverged = curve.status == RunStatus::diverged;
  const double speed = static_cast<double>(curve.steps) / curve.stepping_seconds;
  return {{"config", config_json(config)},
          {"status", statuses.at(static_cast<std::size_t>(curve.status))},
          {"steps", curve.steps},
          {"bias", diverged ? Json() : Json(trainer.bias())},
          {"excess_risk", diverged ? Json() : Json(curve.points.back().excess_risk)},
          {"steps_per_second", curve.steps == 0 ? Json() : Json(speed)}};
}

}  // namespace

std::string run_title(const RunConfig& config) {
  return fmt::format("{}, α = {}, β = {}, d = {}, r = {}, width {}, η = {:.3g}",
                     config.is_stiefel() ? "Stiefel SGD" : "SGD", config.law.alpha, config.law.beta,
                     config.law.d, config.law.r, config.width, config.training.rates.eta);
}

std::optional<std::string> write_run(const std::filesystem::path& folder, const RunConfig& config,
                                     const Trainer& trainer, const Trajectory& curve) {
  write_file(folder / "trajectory.csv", trajectory_csv(config, curve));
  if (curve.status != RunStatus::diverged) {
    write_npy(folder / "weights.npy", trainer.weights(), config.training.precision);
  }
  std::optional<std::string> plot_failure;
  try {
    write_file(folder / "risk.svg", log_log_svg(risk_plot(config, curve)));
  } catch (const std::runtime_error& error) {
    plot_failure = error.what();
  }
  write_json(folder / "run.json", run_json(config, trainer, curve));
  return plot_failure;
}

}  // namespace quadlaw::reports
