// From a user's settings to a run that is ready to start. Nothing here writes a file.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "reports/run_files.hpp"

namespace quadlaw::cli {

/// The settings of one run, as flags and as TOML keys.
std::vector<Flag> run_flags();

/// Checks every setting, the sizes of the replayed files and the memory, and fills in the defaults.
reports::RunConfig read_run_config(Arguments arguments);

/// Draws or reads the initial weights, and checks the data in the replayed files.
Trainer make_trainer(const reports::RunConfig& config);

}  // namespace quadlaw::cli
