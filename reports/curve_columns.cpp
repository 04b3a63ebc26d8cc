#include "reports/curve_columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <functional>

namespace quadlaw::reports {
namespace {

using Names = std::vector<std::string>;

/// In order of preference, as bare_name() gives them.
constexpr std::array kClockNames{"globalstep",
                                 "trainglobalstep",
                                 "trainerglobalstep",
                                 "step",
                                 "steps",
                                 "iteration",
                                 "iterations",
                                 "iter",
                                 "tokens",
                                 "samples",
                                 "compute",
                                 "flops",
                                 "t",
                                 "time",
                                 "epoch",
                                 "epochs",
                                 "x"};

/// Its letters, in lower case.
std::string bare_name(const std::string& name) {
  std::string bare = boost::to_lower_copy(name);
  std::erase_if(bare, [](char c) { return c < 'a' || c > 'z'; });
  return bare;
}

/// pandas writes its index without a name, and reads it back as "Unnamed: 0".
bool is_row_number(const std::string& name) {
  return name.empty() || name.starts_with("Unnamed: ");
}

bool is_like_a_loss(const std::string& name) {
  const std::string bare = bare_name(name);
  return boost::contains(bare, "loss") || boost::contains(bare, "risk") || bare == "value" ||
         bare == "y";
}

[[noreturn]] void refuse_choice(const Table& table, const Names& names, const char* flag,
                                const char* role) {
  table.refuse_header(fmt::format("it is not clear which column is {}; name one of '{}' with {}",
                                  role, fmt::join(names, "', '"), flag));
}

std::string clock_column(const Table& table, const std::optional<std::string>& y) {
  Names names = table.names();
  std::erase_if(names, [&](const auto& name) { return y && boost::iequals(name, *y); });
  for (const char* clock : kClockNames) {
    const auto found = std::ranges::find(names, clock, bare_name);
    if (found != names.end()) return *found;
  }
  Names named = names;
  std::erase_if(named, is_row_number);
  // What is left is a clock and a curve, or the curve alone beside its row numbers.
  const std::size_t pair = y ? 1 : 2;
  for (const Names& left : {named, names}) {
    const auto clock = std::ranges::find_if_not(left, is_like_a_loss);
    if (left.size() == pair && clock != left.end()) return *clock;
  }
  refuse_choice(table, named, "--x", "the step or time");
}

std::string risk_column(const Table& table, const std::string& x) {
  Names names = table.names();
  // Weights & Biases adds a column's least and greatest values, and TensorBoard the wall clock.
  std::erase_if(names, [&](const std::string& name) {
    return boost::iequals(name, x) || is_row_number(name) || name.ends_with("__MIN") ||
           name.ends_with("__MAX") || bare_name(name) == "walltime";
  });
  if (names.size() == 1) return names.front();
  Names likely = names;
  std::erase_if(likely, std::not_fn(is_like_a_loss));
  if (likely.size() == 1) return likely.front();
  refuse_choice(table, likely.empty() ? names : likely, "--y", "the curve");
}

}  // namespace

CurveColumns choose_columns(const Table& table, const std::optional<std::string>& x,
                            const std::optional<std::string>& y) {
  const std::string clock = x ? *x : clock_column(table, y);
  return {clock, y ? *y : risk_column(table, clock)};
}

bool counts_from_zero(const std::string& x) { return is_row_number(x) || bare_name(x) == "epoch"; }

}  // namespace quadlaw::reports
