#include "verify/core/outcome.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace quadlaw::verify {

Outcome exactly(bool holds, std::string detail) {
  return {holds ? Truth::yes : Truth::no, std::move(detail)};
}

Outcome at_most(double value, double allowance, const std::string& what) {
  Outcome outcome = exactly(std::isfinite(value) && value <= allowance,
                            fmt::format("{} {:.4g}, allowed {:.4g}", what, value, allowance));
  if (allowance > 0 && std::isfinite(value)) outcome.usage = value / allowance;
  return outcome;
}

Outcome near(double value, double expected, double tolerance, const std::string& what) {
  Outcome outcome = at_most(std::abs(value - expected), tolerance, what);
  outcome.detail =
      fmt::format("{} {:.4g}, expected {:.4g} ± {:.2g}", what, value, expected, tolerance);
  return outcome;
}

Outcome all_of(const std::vector<Outcome>& parts) {
  if (parts.empty()) return {Truth::undecided, "nothing was checked"};
  for (const Truth worst : {Truth::no, Truth::undecided}) {
    const auto found = std::ranges::find(parts, worst, &Outcome::truth);
    if (found != parts.end()) return *found;
  }
  return *std::ranges::max_element(parts, {}, &Outcome::usage);
}

Outcome each_of(const std::vector<Outcome>& parts) {
  Outcome outcome = all_of(parts);
  if (outcome.truth != Truth::yes) return outcome;
  outcome.detail.clear();
  for (const Outcome& part : parts) {
    outcome.detail += (outcome.detail.empty() ? "" : "; ") + part.detail;
  }
  return outcome;
}

Outcome within_rounding(double error, const RoundingScale& scale, const std::string& what) {
  const double ratio = error == 0 ? 0 : error / (scale.size * scale.norm * scale.epsilon);
  return at_most(ratio, kRoundingThreshold, what + ": error / (size · norm · ε) is");
}

}  // namespace quadlaw::verify
