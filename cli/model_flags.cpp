#include "cli/model_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace quadlaw::cli {

std::vector<Flag> decay_flags(bool required) {
  const std::string fallback = required ? "" : " [0.35]";
  return {
      {"alpha", Flag::Kind::number, "A", "the teacher's decay: λ_i ∝ i^−A" + fallback, required},
      {"beta", Flag::Kind::number, "B", "the input's decay: σ_i = i^−B" + fallback, required}};
}

std::vector<Flag> size_flags() {
  using enum Flag::Kind;
  return {{"d", number, "N", "the input's dimension [256]"},
          {"r", number, "N", "the teacher's rank, at most d [d]"},
          {"width", number, "N", "the student's width, r_s [32, or d if that is less]"},
          {"noise", number, "X", "the standard deviation of the label noise [0]"},
          {"init-scale", number, "X", "a factor on SGD's initial weights [1]"}};
}

std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> lists) {
  std::vector<Flag> flags;
  for (const auto& list : lists) flags.insert(flags.end(), list.begin(), list.end());
  return flags;
}

Model read_model(const Arguments& arguments) {
  constexpr Range sizes{1, kLargestCount};
  const Index d = arguments.count("d", sizes).value_or(256);
  const Index r = arguments.count("r", sizes).value_or(d);
  if (r > d) {
    arguments.refuse("r", fmt::format("the teacher's rank cannot exceed d = {}; lower it, or "
                                      "raise --d",
                                      d));
  }
  return {{arguments.number("alpha", kDecayRange).value_or(0.35),
           arguments.number("beta", kDecayRange).value_or(0.35), d, r},
          arguments.count("width", sizes).value_or(std::min<Index>(d, 32)),
          arguments.number("noise", {0, 1e30}).value_or(0),
          arguments.number("init-scale", {1e-30, 1e30}).value_or(1)};
}

double default_steps(const Schedule& schedule, double eta) {
  return std::max(1000.0, std::ceil(schedule.time / eta));
}

}  // namespace quadlaw::cli
