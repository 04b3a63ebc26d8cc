#include "reports/run_files.hpp"

#include <fmt/format.h>

#include "reports/files.hpp"
#include "reports/npy.hpp"
#include "reports/run_plots.hpp"

namespace quadlaw::reports {
namespace {

std::string trajectory_csv(const RunConfig& config, const Trajectory& curve) {
  std::string csv = "step,time,excess_risk,matrix_error,bias_error";
  const std::size_t modes = curve.points.empty() ? 0 : curve.points.front().overlaps.size();
  for (std::size_t mode = 1; mode <= modes; ++mode) csv += fmt::format(",overlap_{}", mode);
  for (const Observation& point : curve.points) {
    csv += fmt::format("\n{},{},{},{},{}", point.step, config.time(point.step), point.excess_risk,
                       point.matrix_error, point.bias_error);
    for (const double overlap : point.overlaps) csv += fmt::format(",{}", overlap);
  }
  return csv + '\n';
}

Json alignment_json(const SampledAlignment& alignment) {
  const Alignment& fit = alignment.fit;
  return {{"excess_risk", alignment.excess_risk},
          {"lambda", fit.lambda},
          {"gap", fit.gap},
          {"rank", fit.rank()},
          {"certified", fit.status == AlignmentStatus::certified}};
}

Json run_json(const RunConfig& config, const Trainer& trainer, const RunResult& result) {
  const Trajectory& curve = result.curve;
  const bool diverged = curve.status == RunStatus::diverged;
  const double speed = static_cast<double>(curve.steps) / curve.stepping_seconds;
  Json record = settings_json(config);
  record.update({{"status", status_word(curve.status)},
                 {"steps", curve.steps},
                 {"bias", diverged ? Json() : Json(trainer.bias())},
                 {"excess_risk", diverged ? Json() : Json(curve.points.back().excess_risk)},
                 {"alignment", result.alignment ? alignment_json(*result.alignment) : Json()},
                 {"steps_per_second", curve.steps == 0 ? Json() : Json(speed)}});
  return record;
}

}  // namespace

std::optional<std::string> write_run(const std::filesystem::path& folder, const RunConfig& config,
                                     const Trainer& trainer, const RunResult& result) {
  const Trajectory& curve = result.curve;
  write_file(folder / "trajectory.csv", trajectory_csv(config, curve));
  if (curve.status != RunStatus::diverged) {
    write_npy(folder / "weights.npy", trainer.weights(), config.training.precision);
  }
  std::optional<std::string> plot_failure;
  const auto draw = [&](const char* name, const Plot& plot) {
    try {
      write_file(folder / name, plot_svg(plot));
    } catch (const std::runtime_error& error) {
      if (!plot_failure) plot_failure = fmt::format("{} was not drawn: {}", name, error.what());
    }
  };
  draw("risk.svg", risk_plot(config, curve));
  draw("modes.svg", modes_plot(config, curve));
  write_json(folder / "run.json", run_json(config, trainer, result));
  return plot_failure;
}

void remove_run_results(const std::filesystem::path& folder) {
  for (const char* name : {"run.json", "trajectory.csv", "weights.npy", "risk.svg", "modes.svg"}) {
    std::filesystem::remove(folder / name);
  }
}

std::optional<Json> read_run_record(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / "run.json";
  if (!exists(path)) return std::nullopt;
  return read_json(path,
                   {"config", "checksums", "status", "steps", "bias", "excess_risk", "alignment"});
}

std::optional<Json> read_record_beside(const std::filesystem::path& trajectory) {
  if (trajectory.filename() != "trajectory.csv") return std::nullopt;
  return read_run_record(trajectory.parent_path());
}

const char* status_word(RunStatus status) {
  return std::array{"finished", "diverged", "interrupted"}.at(static_cast<std::size_t>(status));
}

}  // namespace quadlaw::reports
