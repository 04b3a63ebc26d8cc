// The syntax of separated values: RFC 4180, with any separator and any line ending.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace quadlaw::reports {

struct CsvRecord {
  std::size_t line;                ///< where it starts, counted from 1
  std::vector<std::string> cells;  ///< unquoted and trimmed, without empty ones at the end
  bool unclosed = false;           ///< a quote opens in it, and the text ends first
};

/// The records that hold anything. If the separator is a space, a run of them counts as one.
std::vector<CsvRecord> csv_records(std::string_view text, char separator);

/// A user's text as a quoted cell. If a spreadsheet would run it as a formula, it gets a leading '.
std::string csv_text(std::string_view text);

}  // namespace quadlaw::reports
