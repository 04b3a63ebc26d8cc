// Anyone's learning curves, from a table.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "quadlaw/power_law_fit.hpp"

namespace quadlaw::reports {

struct CurveRequest {
  struct Cell {
    std::string column;
    std::string text;
  };
  std::optional<std::string> x;
  std::optional<std::string> y;
  std::optional<std::string> by;  ///< a curve for each value of this column; by default, `seed`
  std::optional<Cell> where;      ///< only the rows that have this
};

struct CurveFile {
  std::filesystem::path path;
  std::string x;  ///< the columns' names
  std::string y;
  std::vector<LearningCurve> curves{};
  std::size_t gaps = 0;           ///< rows left out because a value is blank or not finite
  bool counted_from_one = false;  ///< x was an epoch or a row number from 0, and has 1 added
};

/// Throws std::invalid_argument, naming the cause, if a column is missing, the choice is not clear,
/// or another column shows that a curve is really several.
CurveFile read_curve_file(const std::filesystem::path& path, const CurveRequest& request);

}  // namespace quadlaw::reports
