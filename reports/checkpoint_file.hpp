// The file from which a run is resumed. docs/long-runs.md gives its format.
#pragma once

#include <filesystem>

#include "quadlaw/trajectory.hpp"
#include "reports/run_settings.hpp"

namespace quadlaw::reports {

inline constexpr const char* kCheckpointName = "checkpoint.bin";

struct SavedRun {
  Json record;  ///< `config`, `checksums` and `build`, as in run.json
  Checkpoint state;
  Trajectory curve;
};

/// Replaces the folder's checkpoint atomically.
void write_checkpoint(const std::filesystem::path& folder, const RunConfig& config,
                      const Checkpoint& state, const Trajectory& curve);

/// Throws std::invalid_argument, naming the file, if it is missing, damaged or of a later version.
SavedRun read_checkpoint(const std::filesystem::path& folder);

}  // namespace quadlaw::reports
