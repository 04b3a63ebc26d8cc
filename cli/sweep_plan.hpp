// What is left of a sweep, what it will cost, and how it shares the machine.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/sweep_grid.hpp"

namespace quadlaw::cli {

struct SweepJob {
  SweepRun run;
  double seconds;  ///< on one core, from a short trial
};

struct SweepPlan {
  std::vector<SweepJob> jobs;  ///< the longest first
  int workers = 1;             ///< runs at a time
  int threads_each = 1;
  double bytes = 0;  ///< the most that they take together

  double core_seconds() const;
  double wall_seconds() const;
};

struct Resources {
  int cores;
  double bytes;
};

/// Plans the runs that have not ended in the sweep's folder. The trials also check the data in the
/// replayed files.
SweepPlan plan_sweep(const std::vector<SweepRun>& runs,
                     const std::optional<std::filesystem::path>& sweep, const Resources& resources);

}  // namespace quadlaw::cli
