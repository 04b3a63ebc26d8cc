// A user's table of numbers, as people and spreadsheets save it. docs/cli.md says what is accepted.
// A fault throws std::invalid_argument, which names the file, the line and the mend.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "reports/csv.hpp"

namespace quadlaw::reports {

class Table {
 public:
  /// The header is the first row of names that has all the `wanted` ones and numbers below it.
  explicit Table(std::filesystem::path path, const std::vector<std::string>& wanted = {});

  const std::vector<std::string>& names() const { return header_.cells; }

  enum class Gaps { refused, allowed };

  /// The column of this name, in any letter case. Every value is finite, or NaN for an allowed gap:
  /// a cell that is blank, infinite or says that it has no value.
  std::vector<double> numbers(const std::string& name, Gaps gaps = Gaps::refused) const;

  /// The cells of that column, as they stand. They live as long as the table.
  std::vector<std::string_view> texts(const std::string& name) const;

  /// Throws "FILE line N: NAME is 'TEXT': WHY". Rows count from 0, below the header.
  [[noreturn]] void refuse(std::size_t row, const std::string& name, const std::string& why) const;

  [[noreturn]] void refuse_header(const std::string& fault) const { refuse_line(header_, fault); }

 private:
  [[noreturn]] void refuse_line(const CsvRecord& record, const std::string& fault) const;
  bool find_header(std::string_view text, const std::vector<std::string>& wanted);
  std::size_t column(const std::string& name) const;

  std::filesystem::path path_;
  CsvRecord header_{};
  std::vector<CsvRecord> rows_;
  bool decimal_commas_ = false;  ///< some cell must have a decimal comma, and none a decimal point
};

}  // namespace quadlaw::reports
