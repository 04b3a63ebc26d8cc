#include "reports/curve_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <stdexcept>

#include "reports/table.hpp"

namespace quadlaw::reports {
namespace {

using Names = std::vector<std::string>;

/// In order of preference, in lower case and without anything but letters.
constexpr std::array kClockNames{"step",      "steps",      "globalstep", "trainerglobalstep",
                                 "iteration", "iterations", "iter",       "tokens",
                                 "samples",   "compute",    "flops",      "t",
                                 "time",      "epoch",      "epochs",     "x"};

std::string bare_name(const std::string& name) {
  std::string bare = boost::to_lower_copy(name);
  std::erase_if(bare, [](char c) { return c < 'a' || c > 'z'; });
  return bare;
}

/// pandas writes its index without a name, and reads it back as "Unnamed: 0".
bool is_row_number(const std::string& name) {
  return name.empty() || name.starts_with("Unnamed: ");
}

[[noreturn]] void refuse_choice(const CurveFile& file, const Names& names, const char* flag,
                                const char* role) {
  throw std::invalid_argument(
      fmt::format("{}: it is not clear which column is {}; name one of '{}' with {}",
                  file.path.string(), role, fmt::join(names, "', '"), flag));
}

std::string clock_column(const CurveFile& file, Names names) {
  std::erase_if(names,
                [&](const auto& name) { return !file.y.empty() && boost::iequals(name, file.y); });
  for (const char* clock : kClockNames) {
    const auto found = std::ranges::find(names, clock, bare_name);
    if (found != names.end()) return *found;
  }
  Names named = names;
  std::erase_if(named, is_row_number);
  // What is left is a clock and a curve, or the curve alone beside its row numbers.
  const std::size_t pair = file.y.empty() ? 2 : 1;
  if (named.size() == pair) return named.front();
  if (names.size() == pair) return names.front();
  refuse_choice(file, named, "--x", "the step or time");
}

std::string risk_column(const CurveFile& file, Names names) {
  // Weights & Biases adds a column's least and greatest values, and TensorBoard the wall clock.
  std::erase_if(names, [&](const std::string& name) {
    return boost::iequals(name, file.x) || is_row_number(name) || name.ends_with("__MIN") ||
           name.ends_with("__MAX") || bare_name(name) == "walltime";
  });
  if (names.size() == 1) return names.front();
  Names likely = names;
  std::erase_if(likely, [](const std::string& name) {
    const std::string bare = bare_name(name);
    return !boost::contains(bare, "loss") && !boost::contains(bare, "risk") && bare != "value" &&
           bare != "y";
  });
  if (likely.size() == 1) return likely.front();
  refuse_choice(file, likely.empty() ? names : likely, "--y", "the curve");
}

}  // namespace

CurveFile read_curve_file(const std::filesystem::path& path, const CurveColumns& columns) {
  Names wanted;
  for (const auto& name : {columns.x, columns.y}) {
    if (name) wanted.push_back(*name);
  }
  const Table table(path, wanted);
  CurveFile file{path, columns.x.value_or(""), columns.y.value_or("")};
  if (!columns.x) file.x = clock_column(file, table.names());
  if (!columns.y) file.y = risk_column(file, table.names());
  const std::vector<double> x = table.numbers(file.x, Table::Gaps::allowed);
  const std::vector<double> y = table.numbers(file.y, Table::Gaps::allowed);
  for (std::size_t row = 0; row < x.size(); ++row) {
    if (std::isnan(x[row]) || std::isnan(y[row])) {
      ++file.gaps;
    } else {
      file.curve.push_back({x[row], y[row]});
    }
  }
  return file;
}

}  // namespace quadlaw::reports
