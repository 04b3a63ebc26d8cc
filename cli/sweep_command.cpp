// `quadlaw sweep`.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "cli/interrupts.hpp"
#include "cli/machine.hpp"
#include "cli/output_folder.hpp"
#include "cli/progress.hpp"
#include "cli/run_config.hpp"
#include "cli/run_resume.hpp"
#include "cli/run_stages.hpp"
#include "cli/sweep_folder.hpp"
#include "cli/sweep_plan.hpp"
#include "quadlaw/parallel.hpp"
#include "reports/checkpoint_file.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

Resources read_resources(const Arguments& arguments) {
  const auto threads = static_cast<int>(arguments.count("threads", kThreads).value_or(0));
  const std::optional<double> megabytes = arguments.number("memory-mb", kPositive);
  return {threads == 0 ? core_count() : std::min(threads, core_count()),
          megabytes ? 1e6 * *megabytes : 0.8 * physical_bytes()};
}

void announce_plan(const SweepPlan& plan, std::size_t runs, std::size_t own) {
  fmt::print("The grid has {}{}: {} done, and {} to do.\n", reports::counted(runs, "run"),
             own == runs ? "" : fmt::format(", and this shard {}", own), own - plan.jobs.size(),
             plan.jobs.size());
  if (plan.jobs.empty()) return;
  const bool aligns = std::ranges::any_of(
      plan.jobs, [](const SweepJob& job) { return job.run.config.align_samples.has_value(); });
  fmt::print("Estimate{}: {} of one core, so {} with {} at a time, in {} of memory.\n",
             aligns ? ", without alignment" : "", reports::duration_text(plan.core_seconds()),
             reports::duration_text(plan.wall_seconds()), plan.workers,
             reports::bytes_text(plan.bytes));
}

/// Starts the run, or resumes it if it has a checkpoint.
void advance_sweep_run(const SweepRun& run, const std::filesystem::path& sweep,
                       const RunInFolder& work) {
  const FolderLock lock(work.folder);
  if (has_ended(record_of(run, sweep))) return;  // by another process, since the plan was made
  if (!exists(work.folder / reports::kCheckpointName)) {
    Trainer trainer = make_trainer(work.config);
    complete_run(work, trainer);
    return;
  }
  reports::SavedRun saved = reports::read_checkpoint(work.folder);
  require_record_of(run, saved.record, sweep);
  note_changed_build(work.folder, saved.record);
  Trainer trainer = restore_trainer(work.config, std::move(saved.state));
  complete_run(work, trainer, std::move(saved.curve));
}

/// Carries on past a run that fails. Returns the exit code that the worst failure calls for.
int work_through(const SweepPlan& plan, const std::filesystem::path& sweep,
                 std::optional<double> interval) {
  const double total = plan.core_seconds();
  std::atomic<std::size_t> next = 0;
  std::mutex shared;  // guards the three below
  Progress progress("sweep");
  double done = 0;
  int code = kDone;
  const auto take = [&](const SweepJob& job) {
    double counted = 0;
    const auto show = [&](double share) {
      const std::scoped_lock lock(shared);
      done += (share - counted) * job.seconds;
      counted = share;
      progress.show(done / total);
    };
    RunInFolder work{job.run.config, folder_of(job.run, sweep), interval, show};
    int& threads = work.config.training.threads;
    threads = threads == 0 ? plan.threads_each : std::min(threads, plan.threads_each);
    try {
      advance_sweep_run(job.run, sweep, work);
    } catch (const std::exception& error) {
      const std::scoped_lock lock(shared);
      notice(fmt::format("the run at {} was left: {}", job.run.label, error.what()));
      code =
          std::max(code, dynamic_cast<const std::invalid_argument*>(&error) ? kBadInput : kFailed);
    }
    show(1);
  };
  std::vector<std::jthread> workers(plan.workers);
  for (std::jthread& worker : workers) {
    worker = std::jthread([&] {
      for (std::size_t i = next++; i < plan.jobs.size() && !interrupted(); i = next++) {
        take(plan.jobs[i]);
      }
    });
  }
  workers.clear();
  return code;
}

/// Returns whether there were any.
bool announce_diverged(const std::vector<SweepRun>& runs, const std::filesystem::path& sweep) {
  bool any = false;
  for (const SweepRun& run : runs) {
    const auto record = record_of(run, sweep);
    if (!record || record->at("status") != "diverged") continue;
    fmt::print("Diverged at step {}: {}\n", record->at("steps").dump(), run.label);
    any = true;
  }
  return any;
}

int run_sweep(const Arguments& arguments) {
  const Resources resources = read_resources(arguments);
  const std::optional<double> interval = checkpoint_seconds(arguments);
  const std::optional<std::filesystem::path> sweep = arguments.path("out");
  if (!sweep && !arguments.has("dry-run")) {
    throw std::invalid_argument("--out is required: name a folder for the results");
  }
  const std::vector<SweepRun> runs = read_grid(arguments);
  const std::vector<SweepRun> own = shard_of(runs, arguments);
  if (sweep) require_matching_sweep(arguments, runs);
  const SweepPlan plan = plan_sweep(own, sweep, resources);
  if (!sweep || arguments.has("dry-run")) {
    announce_plan(plan, runs.size(), own.size());
    return kDone;
  }

  catch_interrupts();
  register_sweep(arguments, runs);
  announce_plan(plan, runs.size(), own.size());
  const int code = work_through(plan, *sweep, interval);
  const bool diverged = announce_diverged(own, *sweep);
  if (const std::size_t missing = gather_sweep(*sweep, runs); missing > 0) {
    fmt::print("No table yet: {} to go. Repeat the command to go on{}.\n",
               reports::counted(missing, "run"),
               own.size() < runs.size() ? ", or wait for the other shards" : "");
    if (interrupted()) return interrupted_exit_code();
  } else {
    fmt::print("Wrote the table of {} to {}\n", reports::counted(runs.size(), "run"),
               (*sweep / kSweepTableName).string());
  }
  return std::max(code, diverged ? kFailed : kDone);
}

}  // namespace

Command sweep_command() {
  using enum Flag::Kind;
  return {"sweep",
          "Train over a grid of settings, and write one table",
          "quadlaw sweep examples/grid.toml --out sweeps/first",
          {{"grid", operand, "FILE.toml", "the keys of `quadlaw run`; an array is an axis", true},
           {"out", path, "DIR", "a new folder, or this sweep's own to go on with it"},
           {"shard", word, "I/N", "do only the Ith of N parts, counted from 1"},
           {"dry-run", toggle, "", "check the grid and estimate its cost, and write nothing"},
           {"threads", number, "N", "at most this many in all; 0 is every core [0]"},
           {"memory-mb", number, "X", "for the runs at work together [80% of the machine's]"},
           checkpoint_flag()},
          run_sweep};
}

}  // namespace quadlaw::cli
