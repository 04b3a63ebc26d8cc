// The files of one training run. docs/cli.md gives their formats.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "quadlaw/sampled_alignment.hpp"
#include "quadlaw/trajectory.hpp"
#include "reports/run_settings.hpp"

namespace quadlaw::reports {

struct RunResult {
  Trajectory curve;
  std::optional<SampledAlignment> alignment;
};

/// Writes trajectory.csv, weights.npy unless the run diverged, the plots, and last of all run.json.
/// Returns why a plot could not be drawn, if so: that failure costs no other file.
std::optional<std::string> write_run(const std::filesystem::path& folder, const RunConfig& config,
                                     const Trainer& trainer, const RunResult& result);

/// Removes those files, run.json first.
void remove_run_results(const std::filesystem::path& folder);

/// The folder's run.json, if it has one.
std::optional<Json> read_run_record(const std::filesystem::path& folder);

/// The same beside this file, if it is called as a run's trajectory is.
std::optional<Json> read_record_beside(const std::filesystem::path& trajectory);

/// As the files spell it.
const char* status_word(RunStatus status);

}  // namespace quadlaw::reports
