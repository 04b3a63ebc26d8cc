#include "cli/sweep_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "cli/output_folder.hpp"
#include "reports/run_files.hpp"
#include "reports/sweep_table.hpp"

namespace quadlaw::cli {
namespace {

constexpr const char* kSweepRecordName = "sweep.json";

/// Each run's label, by its name.
reports::Json registered_runs(const std::filesystem::path& sweep) {
  return reports::read_json(sweep / kSweepRecordName, {"runs"}).at("runs");
}

std::vector<reports::SweepRow> ended_rows(const std::filesystem::path& sweep,
                                          const std::vector<SweepRun>& runs) {
  std::vector<reports::SweepRow> rows;
  for (const SweepRun& run : runs) {
    const auto record = record_of(run, sweep);
    if (record && has_ended(record)) rows.push_back({run.name, *record, run.files});
  }
  return rows;
}

}  // namespace

std::filesystem::path folder_of(const SweepRun& run, const std::filesystem::path& sweep) {
  return sweep / "runs" / run.name;
}

void require_matching_sweep(const Arguments& arguments, const std::vector<SweepRun>& runs) {
  const std::filesystem::path sweep = arguments["out"].text;
  if (!holds_anything(sweep)) return;
  if (!exists(sweep / kSweepRecordName)) {
    arguments.refuse("out", "it holds something that is not a sweep; name a new or empty folder");
  }
  std::set<std::string> names;
  for (const SweepRun& run : runs) names.insert(run.name);
  const reports::Json earlier = registered_runs(sweep);
  for (const auto& run : earlier.items()) {
    if (names.contains(run.key())) continue;
    arguments.refuse("out", fmt::format("it holds a sweep of another grid: a setting or an input "
                                        "file has changed for {}, at {}. A grid may only grow; "
                                        "restore it, or name a new folder",
                                        run.key(), run.value().dump()));
  }
}

void register_sweep(const Arguments& arguments, const std::vector<SweepRun>& runs) {
  const std::filesystem::path sweep = arguments["out"].text;
  try {
    const FolderLock lock(sweep, FolderLock::IfTaken::wait);
    require_matching_sweep(arguments, runs);
    if (exists(sweep / kSweepTableName) && ended_rows(sweep, runs).size() < runs.size()) {
      std::filesystem::remove(sweep / kSweepTableName);
    }
    reports::Json labels;
    for (const SweepRun& run : runs) labels[run.name] = run.label;
    reports::write_json(sweep / kSweepRecordName, {{"runs", labels}});
  } catch (const std::system_error& error) {
    refuse_folder(arguments, error);
  }
}

void require_record_of(const SweepRun& run, const reports::Json& record,
                       const std::filesystem::path& sweep) {
  if (reports::run_name(record) == run.name) return;
  throw std::invalid_argument(folder_of(run, sweep).string() +
                              " holds a run with other settings than the grid's; move it away");
}

std::optional<reports::Json> record_of(const SweepRun& run, const std::filesystem::path& sweep) {
  std::optional<reports::Json> record = reports::read_run_record(folder_of(run, sweep));
  if (record) require_record_of(run, *record, sweep);
  return record;
}

bool has_ended(const std::optional<reports::Json>& record) {
  return record && record->at("status") != "interrupted";
}

std::size_t gather_sweep(const std::filesystem::path& sweep, const std::vector<SweepRun>& runs) {
  const FolderLock lock(sweep, FolderLock::IfTaken::wait);
  const std::vector<reports::SweepRow> rows = ended_rows(sweep, runs);
  // Another process may have grown the grid since this one read it.
  const std::size_t missing = std::max(registered_runs(sweep).size(), runs.size()) - rows.size();
  if (missing == 0) reports::write_file(sweep / kSweepTableName, reports::sweep_csv(rows));
  return missing;
}

}  // namespace quadlaw::cli
