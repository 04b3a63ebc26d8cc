// The table of a sweep: a row for each run, and a column for each setting and result.
#pragma once

#include <string>
#include <vector>

#include "reports/json.hpp"

namespace quadlaw::reports {

struct SweepRow {
  std::string name;
  Json record;  ///< its run.json
  Json files;   ///< the input files by setting, as the grid names them
};

/// Holds nothing that depends on timing, threads or shards. Needs at least one row.
std::string sweep_csv(const std::vector<SweepRow>& rows);

}  // namespace quadlaw::reports
