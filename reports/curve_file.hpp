// Anyone's learning curve, from a table. docs/fit.md says how the columns are chosen.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "quadlaw/power_law_fit.hpp"

namespace quadlaw::reports {

struct CurveColumns {
  std::optional<std::string> x;
  std::optional<std::string> y;
};

struct CurveFile {
  std::filesystem::path path;
  std::string x;  ///< the columns' names
  std::string y;
  LearningCurve curve;
  std::size_t gaps = 0;  ///< rows left out because a value is blank or NaN
};

/// Throws std::invalid_argument, naming the cause, if a column is missing or the choice is unclear.
CurveFile read_curve_file(const std::filesystem::path& path, const CurveColumns& columns);

}  // namespace quadlaw::reports
