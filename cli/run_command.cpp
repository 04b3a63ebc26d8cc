// `quadlaw run`.
#include <fmt/format.h>

#include "cli/config_file.hpp"
#include "cli/interrupts.hpp"
#include "cli/model_flags.hpp"
#include "cli/output_folder.hpp"
#include "cli/progress.hpp"
#include "cli/run_config.hpp"
#include "cli/run_resume.hpp"
#include "cli/run_stages.hpp"
#include "reports/checkpoint_file.hpp"

namespace quadlaw::cli {
namespace {

std::vector<Flag> run_keys() {
  return joined(
      {{{"out", Flag::Kind::path, "DIR", "a new or empty folder for the results; required"}},
       run_flags(),
       {checkpoint_flag()}});
}

void announce_alignment(const SampledAlignment& alignment, Index samples, double ideal) {
  const Alignment& fit = alignment.fit;
  fmt::print(
      "Aligned on {} fresh samples, the excess risk is {:.4g}; ideally aligned, {:.4g}.\n"
      "That fit has λ = {:.3g}, rank {}, and a relative duality gap of {:.2g}.\n",
      samples, alignment.excess_risk, ideal, fit.lambda, fit.rank(), fit.gap);
  if (fit.status != AlignmentStatus::certified) {
    notice(fmt::format("the alignment stopped before its gap fell to {:g}",
                       AlignmentControl{}.tolerance));
  }
}

/// Says how the run ended, and returns the exit code.
int announce_end(const reports::RunConfig& config, const reports::RunResult& result,
                 const std::string& folder) {
  const Trajectory& curve = result.curve;
  if (curve.status == RunStatus::diverged) {
    fmt::print(
        "The run diverged at step {}. Try a smaller --eta, or leave it out.\n"
        "Wrote the curve so far, and no weights, to {}\n",
        curve.steps, folder);
    return kFailed;
  }
  const bool finished = curve.status == RunStatus::finished;
  const double risk = curve.points.back().excess_risk;
  fmt::print("{} at step {}, time {:.4g}. The excess risk went from {:.4g} to {:.4g}.\n",
             finished ? "Finished" : "Interrupted", curve.steps, config.time(curve.steps),
             curve.points.front().excess_risk, risk);
  if (result.alignment) {
    announce_alignment(*result.alignment, config.align_samples.value_or(0), risk);
  }
  fmt::print("Wrote the curve and the weights to {}\n", folder);
  if (finished) return kDone;
  fmt::print("To go on: quadlaw run --resume --out {}\n", folder);
  return interrupted_exit_code();
}

int train_and_announce(RunInFolder run, Trainer& trainer, Trajectory curve) {
  const Index steps = run.config.steps;
  fmt::print("{}, {} steps\n", reports::run_title(run.config), steps);
  if (trainer.step() > 0) fmt::print("Resuming from step {}.\n", trainer.step());
  const double before = static_cast<double>(trainer.step()) / static_cast<double>(steps);
  const reports::RunResult result = [&] {
    Progress progress("training");
    run.show = [&](double done) { progress.show((done - before) / (1 - before)); };
    return complete_run(run, trainer, std::move(curve));
  }();
  return announce_end(run.config, result, run.folder);
}

int start_run(const Arguments& arguments, std::optional<double> interval) {
  const reports::RunConfig config = RunReader().read(arguments);
  require_fresh_folder(arguments);
  Trainer trainer = make_trainer(config);
  catch_interrupts();
  const OutputFolder folder(arguments);
  return train_and_announce({config, folder.path(), interval}, trainer, {});
}

int resume_run(const Arguments& arguments, std::optional<double> interval) {
  const std::optional<std::filesystem::path> folder = arguments.path("out");
  if (!folder) throw std::invalid_argument("--out is required: name the run's folder");
  if (!exists(*folder / reports::kCheckpointName)) {
    arguments.refuse("out", fmt::format("it has no {} to resume from; name a run's folder, or "
                                        "leave out --resume to start one",
                                        reports::kCheckpointName));
  }
  const FolderLock lock(*folder);
  const std::optional<reports::Json> record = reports::read_run_record(*folder);
  reports::SavedRun saved = reports::read_checkpoint(*folder);
  const reports::RunConfig config = resumed_config(arguments, saved.record);
  if (record && record->at("status") == "finished" && record->at("steps") == config.steps) {
    fmt::print("{} is already finished, at step {}. Raise --steps to go on.\n", folder->string(),
               config.steps);
    return kDone;
  }
  note_changed_build(*folder, saved.record);
  Trainer trainer = restore_trainer(config, std::move(saved.state));
  catch_interrupts();
  return train_and_announce({config, *folder, interval}, trainer, std::move(saved.curve));
}

int run_once(const Arguments& typed) {
  const Arguments arguments = with_config_file(typed, run_keys());
  const std::optional<double> interval = checkpoint_seconds(arguments);
  return arguments.has("resume") ? resume_run(arguments, interval) : start_run(arguments, interval);
}

}  // namespace

Command run_command() {
  return {"run", "Train once, and write the learning curve and the weights",
          "quadlaw run --alpha 0.6 --beta 0.1 --d 512 --steps 1e6 --out runs/first",
          joined({{{"resume", Flag::Kind::toggle, "",
                    "continue the run in --out, with its settings; --steps may be raised"},
                   {"config", Flag::Kind::path, "FILE.toml",
                    "read any of the flags below as keys; a flag wins over its key"}},
                  run_keys()}),
          run_once};
}

}  // namespace quadlaw::cli
