#include "reports/csv.hpp"

#include <algorithm>
#include <initializer_list>

namespace quadlaw::reports {
namespace {

std::string without_padding(std::string_view cell) {
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : {" ", "\t", "\u00A0"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return std::string(cell);
}

}  // namespace

std::vector<CsvRecord> csv_records(std::string_view text, char separator) {
  std::vector<CsvRecord> records;
  std::size_t line = 1;
  CsvRecord record{line};
  std::string cell;
  bool quoted = false;
  const auto end_cell = [&] {
    if (separator != ' ' || !cell.empty()) record.cells.push_back(without_padding(cell));
    cell.clear();
  };
  const auto end_record = [&] {
    end_cell();
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    record.unclosed = quoted;
    if (!record.cells.empty()) records.push_back(std::move(record));
    record = {line};
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    if (c == '\r' && next == '\n') continue;
    const bool line_ends = c == '\n' || c == '\r';
    if (line_ends) ++line;
    if (c == '"' && quoted && next == '"') {
      cell += text[++i];
    } else if (c == '"' && (quoted || without_padding(cell).empty())) {
      quoted = !quoted;
    } else if (!quoted && c == separator) {
      end_cell();
    } else if (!quoted && line_ends) {
      end_record();
    } else {
      cell += c;
    }
  }
  end_record();
  return records;
}

std::string csv_text(std::string_view text) {
  const std::size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  std::string cell = text.find_first_of("=+-@") == first ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace quadlaw::reports
