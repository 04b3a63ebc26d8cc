// A sweep's folder: sweep.json, which lists the runs; a folder for each of them; and the table.
// Several shards may be at work in it.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/sweep_grid.hpp"

namespace quadlaw::cli {

inline constexpr const char* kSweepTableName = "sweep.csv";

std::filesystem::path folder_of(const SweepRun& run, const std::filesystem::path& sweep);

/// Refuses an --out that holds anything but a sweep whose runs are all among these.
/// Changes nothing.
void require_matching_sweep(const Arguments& arguments, const std::vector<SweepRun>& runs);

/// Makes the folder if need be, and records the runs. Removes a table that no longer covers them.
void register_sweep(const Arguments& arguments, const std::vector<SweepRun>& runs);

/// Throws std::invalid_argument unless the record in the run's folder is of this run.
void require_record_of(const SweepRun& run, const reports::Json& record,
                       const std::filesystem::path& sweep);

/// The run's run.json, if it has one.
std::optional<reports::Json> record_of(const SweepRun& run, const std::filesystem::path& sweep);

/// Finished or diverged.
bool has_ended(const std::optional<reports::Json>& record);

/// Writes the table if every run has ended. Returns how many have not.
std::size_t gather_sweep(const std::filesystem::path& sweep, const std::vector<SweepRun>& runs);

}  // namespace quadlaw::cli
