#include "reports/curve_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <map>

#include "reports/curve_columns.hpp"

namespace quadlaw::reports {
namespace {

using RowNumbers = std::vector<std::size_t>;

constexpr std::size_t kMostCurves = 1000;

/// By their cells. It stops once there are more than kMostCurves.
std::map<std::string_view, RowNumbers> grouped(const RowNumbers& rows,
                                               const std::vector<std::string_view>& cells) {
  std::map<std::string_view, RowNumbers> groups;
  for (auto row = rows.begin(); row != rows.end() && groups.size() <= kMostCurves; ++row) {
    groups[cells[*row]].push_back(*row);
  }
  return groups;
}

std::size_t distinct_times(const RowNumbers& rows, const std::vector<double>& x) {
  std::vector<double> times(rows.size());
  std::ranges::transform(rows, times.begin(), [&](std::size_t row) { return x[row]; });
  std::ranges::sort(times);
  return std::unique(times.begin(), times.end()) - times.begin();
}

/// A restart repeats some steps. Several curves in one column repeat most, and a column of a few
/// labels tells them apart.
void require_one_curve(const Table& table, const CurveFile& file, const RowNumbers& rows,
                       const std::vector<double>& x) {
  const std::size_t repeated = 3 * distinct_times(rows, x) / 2;
  if (rows.size() <= repeated) return;
  for (const std::string& name : table.names()) {
    if (boost::iequals(name, file.y) || std::ranges::count(table.names(), name) > 1) continue;
    const auto groups = grouped(rows, table.texts(name));
    std::size_t apart = 0;
    for (const auto& group : groups) apart += distinct_times(group.second, x);
    if (apart <= repeated || groups.size() > std::min(kMostCurves, rows.size() / 4)) continue;
    table.refuse_header(
        fmt::format("{0} repeats, and '{1}' parts the rows into {2} curves; take one with --where "
                    "'{1}={3}', or "
                    "if they are seeds, all with --by '{1}'",
                    file.x, name, groups.size(), groups.begin()->first));
  }
}

RowNumbers wanted_rows(const Table& table, const CurveRequest& request, std::size_t count) {
  RowNumbers rows;
  const auto cells =
      request.where ? table.texts(request.where->column) : std::vector<std::string_view>();
  for (std::size_t row = 0; row < count; ++row) {
    if (!request.where || cells[row] == request.where->text) rows.push_back(row);
  }
  if (request.where && rows.empty()) {
    table.refuse_header(fmt::format("no row has '{}' under '{}'; the first has '{}'",
                                    request.where->text, request.where->column, cells.at(0)));
  }
  return rows;
}

std::vector<RowNumbers> rows_of_each_seed(const Table& table, const CurveRequest& request,
                                          const RowNumbers& rows) {
  const std::string by = request.by.value_or("seed");
  const auto is_it = [&](const std::string& name) { return boost::iequals(name, by); };
  if (!request.by && std::ranges::none_of(table.names(), is_it)) return {rows};
  std::vector<RowNumbers> seeds;
  for (auto& group : grouped(rows, table.texts(by))) seeds.push_back(std::move(group.second));
  if (seeds.size() > kMostCurves) {
    table.refuse_header(
        fmt::format("'{}' has over {} values, too many for seeds", by, kMostCurves));
  }
  return seeds;
}

}  // namespace

CurveFile read_curve_file(const std::filesystem::path& path, const CurveRequest& request) {
  std::vector<std::string> named;
  for (const auto& name : {request.x, request.y}) {
    if (name) named.push_back(*name);
  }
  const Table table(path, named);
  const CurveColumns columns = choose_columns(table, request.x, request.y);
  CurveFile file{path, columns.x, columns.y};
  const std::vector<double> x = table.numbers(file.x, Table::Gaps::allowed);
  const std::vector<double> y = table.numbers(file.y, Table::Gaps::allowed);
  RowNumbers rows = wanted_rows(table, request, x.size());
  file.gaps = std::erase_if(
      rows, [&](std::size_t row) { return std::isnan(x[row]) || std::isnan(y[row]); });
  file.counted_from_one =
      counts_from_zero(file.x) && std::ranges::count(x, 0) > 0 &&
      std::ranges::all_of(rows, [&](std::size_t row) { return x[row] == std::floor(x[row]); });
  for (const RowNumbers& seed : rows_of_each_seed(table, request, rows)) {
    require_one_curve(table, file, seed, x);
    LearningCurve& curve = file.curves.emplace_back();
    for (const std::size_t row : seed)
      curve.push_back({x[row] + (file.counted_from_one ? 1 : 0), y[row]});
  }
  return file;
}

}  // namespace quadlaw::reports
