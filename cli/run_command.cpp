// `quadlaw run`.
#include <fmt/format.h>

#include "cli/config_file.hpp"
#include "cli/interrupts.hpp"
#include "cli/model_flags.hpp"
#include "cli/output_folder.hpp"
#include "cli/progress.hpp"
#include "cli/run_config.hpp"

namespace quadlaw::cli {
namespace {

std::vector<Flag> run_keys() {
  return joined(
      {{{"out", Flag::Kind::path, "DIR", "a new or empty folder for the results; required"}},
       run_flags()});
}

Trajectory train_with_progress(Trainer& trainer, Index steps) {
  Progress progress("training");
  return train(trainer, logarithmic_grid(steps), [&](Index step) {
    progress.show(static_cast<double>(step) / static_cast<double>(steps));
    return !interrupted();
  });
}

/// Says how the run ended, and returns the exit code.
int announce_end(const reports::RunConfig& config, const Trajectory& curve,
                 const std::string& folder) {
  if (curve.status == RunStatus::diverged) {
    fmt::print(
        "The run diverged at step {}. Try a smaller --eta, or leave it out.\n"
        "Wrote the curve so far, and no weights, to {}\n",
        curve.steps, folder);
    return kFailed;
  }
  const bool finished = curve.status == RunStatus::finished;
  fmt::print(
      "{} at step {}, time {:.4g}. The excess risk went from {:.4g} to {:.4g}.\n"
      "Wrote the curve and the weights to {}\n",
      finished ? "Finished" : "Interrupted", curve.steps, config.time(curve.steps),
      curve.points.front().excess_risk, curve.points.back().excess_risk, folder);
  return finished ? kDone : interrupted_exit_code();
}

int run_once(const Arguments& typed) {
  const Arguments arguments = with_config_file(typed, run_keys());
  const reports::RunConfig config = read_run_config(arguments);
  require_fresh_folder(arguments);
  Trainer trainer = make_trainer(config);

  catch_interrupts();
  const OutputFolder folder(arguments);
  fmt::print("{}, {} steps\n", reports::run_title(config), config.steps);
  const Trajectory curve = train_with_progress(trainer, config.steps);
  if (const auto failure = reports::write_run(folder.path(), config, trainer, curve)) {
    notice("risk.svg was not drawn, which needs gnuplot (Debian: gnuplot-nox): " + *failure);
  }
  return announce_end(config, curve, folder.path());
}

}  // namespace

Command run_command() {
  return {"run", "Train once, and write the learning curve and the weights",
          "quadlaw run --alpha 0.6 --beta 0.1 --d 512 --steps 1e6 --out runs/first",
          joined({{{"config", Flag::Kind::path, "FILE.toml",
                    "read any of the flags below as keys; a flag wins over its key"}},
                  run_keys()}),
          run_once};
}

}  // namespace quadlaw::cli
