// From a sweep's TOML file to its runs.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "reports/run_settings.hpp"

namespace quadlaw::cli {

inline constexpr std::size_t kLargestSweep = 10000;

struct SweepRun {
  std::string name;   ///< see reports::run_name
  std::string label;  ///< its place on the axes, such as "eta = 0.1, seed = 2"
  reports::RunConfig config;
  reports::Json files;  ///< the input files by setting, as the grid names them
};

/// Every distinct run of the grid that the operand `grid` names, each checked as `run` checks it.
/// The axes go in the order of run_flags(), and the last, the seed, changes fastest.
std::vector<SweepRun> read_grid(const Arguments& arguments);

/// The runs of --shard I/N: the Ith and every Nth after it. Without that flag, all of them.
std::vector<SweepRun> shard_of(const std::vector<SweepRun>& runs, const Arguments& arguments);

}  // namespace quadlaw::cli
