#include "reports/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <strings.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

#include "reports/files.hpp"

namespace quadlaw::reports {
namespace {

/// With either decimal mark.
std::optional<double> cell_number(std::string cell) {
  constexpr std::string_view kMinus = "−";
  if (cell.starts_with(kMinus)) cell.replace(0, kMinus.size(), "-");
  std::ranges::replace(cell, ',', '.');
  double value = 0;
  const char* end = cell.data() + cell.size();
  const auto result = std::from_chars(cell.data() + (cell.starts_with('+') ? 1 : 0), end, value);
  return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

/// Whether the mark in a number could be grouping thousands, as in 1,234 but not 0,234 or 1,23.
bool may_group_thousands(std::string_view number) {
  number.remove_prefix(std::min(number.find_first_of("0123456789.,"), number.size()));
  const std::size_t mark = number.find_first_of(".,");
  return mark >= 1 && mark <= 3 && number.size() == mark + 4 && number[0] != '0' &&
         number.find_first_of("eE") == std::string_view::npos;
}

bool shows_decimal_mark(const std::vector<CsvRecord>& rows, char mark) {
  return std::ranges::any_of(rows, [&](const CsvRecord& row) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      return cell.find(mark) != std::string::npos && cell_number(cell) &&
             !may_group_thousands(cell);
    });
  });
}

bool holds_a_number(const CsvRecord& record) {
  return std::ranges::any_of(record.cells,
                             [](const std::string& cell) { return cell_number(cell).has_value(); });
}

auto is_named(const std::string& name) {
  return [&name](const std::string& cell) { return strcasecmp(cell.c_str(), name.c_str()) == 0; };
}

bool means_no_value(const std::string& cell) {
  return std::ranges::any_of(std::array{"", "NA", "N/A", "#N/A", "null", "None"},
                             [&](const char* word) { return strcasecmp(cell.c_str(), word) == 0; });
}

/// NumPy writes a header as a comment.
CsvRecord uncommented(CsvRecord record, char separator) {
  std::string& first = record.cells.front();
  if (!first.starts_with('#')) return record;
  first.erase(0, first.find_first_not_of("# "));
  if (first.empty() && separator == ' ') record.cells.erase(record.cells.begin());
  return record;
}

bool could_be_header(const CsvRecord& record, const std::vector<std::string>& wanted) {
  if (wanted.empty()) return record.cells.size() >= 2 && !holds_a_number(record);
  return std::ranges::all_of(wanted, [&](const std::string& name) {
    return std::ranges::any_of(record.cells, is_named(name));
  });
}

}  // namespace

Table::Table(std::filesystem::path path, const std::vector<std::string>& wanted)
    : path_(std::move(path)) {
  constexpr std::uintmax_t kLargestFile = 500'000'000;
  if (is_regular_file(path_) && file_size(path_) > kLargestFile) {
    throw std::invalid_argument(path_.string() + " is over 500 MB; save fewer columns or rows");
  }
  const std::string bytes = read_file(path_);
  if (bytes.find('\0') != std::string::npos) {
    throw std::invalid_argument(path_.string() + " is not text in UTF-8; save it as CSV in UTF-8");
  }
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  const std::size_t start = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const std::string_view text = std::string_view(bytes).substr(start);
  // A header without the wanted names lets column() say which one is missing.
  if (!find_header(text, wanted) && (wanted.empty() || !find_header(text, {}))) {
    throw std::invalid_argument(fmt::format(
        "{} has no header with numbers below it; start it with a line of column names{}{}",
        path_.string(), wanted.empty() ? ", or name a column that is called by a number" : ": ",
        fmt::join(wanted, ",")));
  }
  for (const std::string& name : wanted) column(name);
  std::erase_if(rows_, [](const CsvRecord& row) {
    return !row.unclosed && (row.cells[0] == "#" || row.cells[0].starts_with("# "));
  });
  for (const CsvRecord& row : rows_) {
    if (row.unclosed) refuse_line(row, "a quote opens and never closes; close it");
    if (row.cells.size() > names().size()) {
      refuse_line(row, fmt::format("{} cells under {} names; name every column, and if commas "
                                   "separate the cells, write decimals with a point",
                                   row.cells.size(), names().size()));
    }
  }
  decimal_commas_ = shows_decimal_mark(rows_, ',') && !shows_decimal_mark(rows_, '.');
}

bool Table::find_header(std::string_view text, const std::vector<std::string>& wanted) {
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    if (text.find(separator) == std::string_view::npos) continue;
    rows_ = csv_records(text, separator);
    for (auto row = rows_.begin(); rows_.end() - row >= 2; ++row) {
      header_ = uncommented(*row, separator);
      // With no names to go by, only the numbers just below a header tell it from a title.
      const auto end = wanted.empty() ? row + 2 : rows_.end();
      if (could_be_header(header_, wanted) && std::any_of(row + 1, end, holds_a_number)) {
        rows_.erase(rows_.begin(), row + 1);
        return true;
      }
    }
  }
  return false;
}

std::size_t Table::column(const std::string& name) const {
  const auto count = std::ranges::count_if(names(), is_named(name));
  if (count != 1) {
    refuse_line(header_, fmt::format("{} columns are named '{}', and one is needed; the names "
                                     "are {}",
                                     count, name, fmt::join(names(), ", ")));
  }
  return std::ranges::find_if(names(), is_named(name)) - names().begin();
}

std::vector<double> Table::numbers(const std::string& name, Gaps gaps) const {
  std::vector<double> values;
  for (const std::string_view text : texts(name)) {
    const std::string cell(text);
    const std::optional<double> value = cell_number(cell);
    if (gaps == Gaps::allowed && (value ? !std::isfinite(*value) : means_no_value(cell))) {
      values.push_back(NAN);
      continue;
    }
    if (!value || !std::isfinite(*value)) {
      refuse(values.size(), name, "give a finite number, written like 1250.5 or 1e-3");
    }
    if (may_group_thousands(cell) && cell.find(decimal_commas_ ? '.' : ',') != std::string::npos) {
      refuse(values.size(), name,
             "that mark could be decimal or could group thousands; write every number with a "
             "decimal point and no grouping");
    }
    values.push_back(*value);
  }
  return values;
}

std::vector<std::string_view> Table::texts(const std::string& name) const {
  const std::size_t position = column(name);
  std::vector<std::string_view> cells;
  cells.reserve(rows_.size());
  for (const CsvRecord& row : rows_) {
    cells.push_back(position < row.cells.size() ? row.cells[position] : std::string_view());
  }
  return cells;
}

void Table::refuse(std::size_t row, const std::string& name, const std::string& why) const {
  refuse_line(rows_.at(row), fmt::format("{} is '{}': {}", name, texts(name).at(row), why));
}

void Table::refuse_line(const CsvRecord& record, const std::string& fault) const {
  throw std::invalid_argument(fmt::format("{} line {}: {}", path_.string(), record.line, fault));
}

}  // namespace quadlaw::reports
