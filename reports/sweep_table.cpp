#include "reports/sweep_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/csv.hpp"

namespace quadlaw::reports {
namespace {

Json sweep_columns(const SweepRow& row) {
  Json columns{{"run", row.name}};
  columns.update(row.record.at("config"));
  columns.erase("threads");
  columns.update(row.files);
  columns["status"] = row.record.at("status");
  columns["steps_taken"] = row.record.at("steps");
  for (const char* key : {"excess_risk", "bias"}) columns[key] = row.record.at(key);
  const Json& alignment = row.record.at("alignment");
  for (const std::string key : {"excess_risk", "lambda", "gap", "rank"}) {
    columns["alignment_" + key] = alignment.is_null() ? Json() : alignment.at(key);
  }
  return columns;
}

std::string sweep_cell(const Json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? csv_text(value.get<std::string>()) : value.dump();
}

}  // namespace

std::string sweep_csv(const std::vector<SweepRow>& rows) {
  std::string csv;
  for (const SweepRow& row : rows) {
    const Json columns = sweep_columns(row);
    std::vector<std::string> names;
    std::vector<std::string> cells;
    for (const auto& column : columns.items()) {
      names.push_back(column.key());
      cells.push_back(sweep_cell(column.value()));
    }
    if (csv.empty()) csv = fmt::format("{}\n", fmt::join(names, ","));
    csv += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return csv;
}

}  // namespace quadlaw::reports
