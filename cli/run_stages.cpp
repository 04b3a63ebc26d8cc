#include "cli/run_stages.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "cli/interrupts.hpp"
#include "cli/progress.hpp"
#include "quadlaw/continuation.hpp"
#include "reports/checkpoint_file.hpp"
#include "reports/files.hpp"

namespace quadlaw::cli {
namespace {

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Returns when the next one is due. Unless told, that keeps checkpoints to 2% of the time.
double save_checkpoint(const RunInFolder& run, const Trainer& trainer, const Trajectory& curve) {
  const double start = steady_seconds();
  reports::write_checkpoint(run.folder, run.config, trainer.checkpoint(), curve);
  const double end = steady_seconds();
  return end + run.checkpoint_seconds.value_or(std::max(30.0, 50 * (end - start)));
}

void remove_partial_files(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (reports::is_partial(entry)) std::filesystem::remove(entry);
  }
}

void train_with_checkpoints(const RunInFolder& run, Trainer& trainer, Trajectory& curve) {
  remove_partial_files(run.folder);
  double due = save_checkpoint(run, trainer, curve);
  // Only now, so that a resume on a full disk leaves the earlier results whole.
  reports::remove_run_results(run.folder);
  continue_training(trainer, run.config.grid(), curve, [&](Index step) {
    run.show(static_cast<double>(step) / static_cast<double>(run.config.steps));
    if (steady_seconds() >= due) due = save_checkpoint(run, trainer, curve);
    return !interrupted();
  });
  if (curve.status != RunStatus::diverged) save_checkpoint(run, trainer, curve);
}

/// Empty if it was interrupted.
std::optional<SampledAlignment> second_phase(const reports::RunConfig& config, Index samples,
                                             const Trainer& trainer) {
  SampledAlignment alignment = align(config.spectrum(), trainer.weights(),
                                     {samples, config.training.noise, config.training.seed},
                                     {.keep_going = [] { return !interrupted(); }});
  if (alignment.fit.status == AlignmentStatus::interrupted) return std::nullopt;
  return alignment;
}

}  // namespace

Flag checkpoint_flag() {
  return {"checkpoint-seconds", Flag::Kind::number, "X",
          "between checkpoints [30, or more if they are slow to write]"};
}

std::optional<double> checkpoint_seconds(const Arguments& arguments) {
  return arguments.number("checkpoint-seconds", {0});
}

reports::RunResult complete_run(const RunInFolder& run, Trainer& trainer, Trajectory curve) {
  reports::RunResult result{std::move(curve)};
  try {
    train_with_checkpoints(run, trainer, result.curve);
    if (run.config.align_samples && result.curve.status == RunStatus::finished) {
      result.alignment = second_phase(run.config, *run.config.align_samples, trainer);
      if (!result.alignment) result.curve.status = RunStatus::interrupted;
    }
    if (const auto failure = reports::write_run(run.folder, run.config, trainer, result)) {
      notice(*failure + ". Plots need gnuplot (Debian: gnuplot-nox)");
    }
  } catch (const std::system_error& error) {
    if (!exists(run.folder / reports::kCheckpointName)) throw;
    throw std::runtime_error(std::string(error.what()) +
                             ". The last checkpoint is whole: mend that, then resume");
  }
  return result;
}

}  // namespace quadlaw::cli
