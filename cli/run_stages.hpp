// Takes a run from its present state to its files, with checkpoints on the way.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "cli/command.hpp"
#include "reports/run_files.hpp"

namespace quadlaw::cli {

Flag checkpoint_flag();

/// Empty if the user leaves the interval to the program.
std::optional<double> checkpoint_seconds(const Arguments& arguments);

struct RunInFolder {
  reports::RunConfig config;
  std::filesystem::path folder;  ///< which the caller has locked
  std::optional<double> checkpoint_seconds;
  std::function<void(double)> show;  ///< told the share of the steps that is done
};

/// Trains on from `curve`, aligns if asked, and writes the results. Stops early on an interrupt.
reports::RunResult complete_run(const RunInFolder& run, Trainer& trainer, Trajectory curve = {});

}  // namespace quadlaw::cli
