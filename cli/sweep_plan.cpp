#include "cli/sweep_plan.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <functional>
#include <map>

#include "cli/progress.hpp"
#include "cli/run_config.hpp"
#include "cli/sweep_folder.hpp"

namespace quadlaw::cli {
namespace {

/// In seconds of one core.
struct Pace {
  double start;
  double step;
  double observation;
};

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The run with all that does not change its pace set to one value, which cannot diverge.
reports::RunConfig trial_of(reports::RunConfig config) {
  config.law.alpha = config.law.beta = 0.35;
  config.law.r = config.law.d;
  config.training = {.algorithm = config.training.algorithm,
                     .precision = config.training.precision,
                     .rates = {1e-9, 1},
                     .activation = config.training.activation};
  config.init_scale = 1;
  config.align_samples.reset();
  if (!config.samples) config.steps = Index{1} << 40;
  return config;
}

Pace measure_pace(const reports::RunConfig& trial) {
  constexpr double kTrialSeconds = 0.02;
  constexpr double kFilesAndPlotsSeconds = 0.06;
  const double start = processor_seconds();
  Trainer trainer = make_trainer(trial);
  const double made = processor_seconds();
  trainer.observe();
  const double observed = processor_seconds();
  bool stable = true;
  while (stable && trainer.step() < trial.steps && processor_seconds() < observed + kTrialSeconds) {
    stable = trainer.advance_to(std::min(trial.steps, 2 * trainer.step() + 64));
  }
  const auto steps = static_cast<double>(std::max<Index>(1, trainer.step()));
  return {made - start + kFilesAndPlotsSeconds, (processor_seconds() - observed) / steps,
          observed - made};
}

}  // namespace

double SweepPlan::core_seconds() const {
  double sum = 0;
  for (const SweepJob& job : jobs) sum += job.seconds;
  return sum;
}

double SweepPlan::wall_seconds() const {
  return jobs.empty() ? 0 : std::max(jobs.front().seconds, core_seconds() / workers);
}

SweepPlan plan_sweep(const std::vector<SweepRun>& runs,
                     const std::optional<std::filesystem::path>& sweep,
                     const Resources& resources) {
  SweepPlan plan;
  std::map<std::string, Pace> paces;
  double largest = 1;
  Progress progress("estimating");
  for (const SweepRun& run : runs) {
    progress.show(static_cast<double>(&run - runs.data()) / static_cast<double>(runs.size()));
    const auto record = sweep ? record_of(run, *sweep) : std::nullopt;
    if (has_ended(record)) continue;
    const reports::RunConfig trial = trial_of(run.config);
    const std::string kind = reports::run_name(reports::settings_json(trial));
    if (!paces.contains(kind)) paces[kind] = measure_pace(trial);
    const Pace& pace = paces[kind];
    const Index left = run.config.steps - (record ? record->at("steps").get<Index>() : 0);
    plan.jobs.push_back(
        {run, pace.start + pace.step * static_cast<double>(left) +
                  pace.observation * static_cast<double>(run.config.grid().size())});
    largest = std::max(largest, run_bytes(run.config));
  }
  std::ranges::stable_sort(plan.jobs, std::greater{}, &SweepJob::seconds);
  const double room =
      std::min({std::floor(resources.bytes / largest), static_cast<double>(resources.cores),
                static_cast<double>(plan.jobs.size())});
  plan.workers = std::max(1, static_cast<int>(room));
  plan.threads_each = resources.cores / plan.workers;
  plan.bytes = largest * plan.workers;
  return plan;
}

}  // namespace quadlaw::cli
