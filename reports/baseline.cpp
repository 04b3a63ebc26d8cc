#include "reports/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace quadlaw::reports {
namespace {

constexpr int kBaselineFormat = 1;

double relative_change(double stored, double today) {
  return today == stored ? 0 : std::abs(today - stored) / std::abs(stored);
}

/// False for NaN.
bool is_unchanged(const Baseline& stored, const Quantity& today) {
  const auto found = stored.find(today.name);
  return found != stored.end() && relative_change(found->second, today.value) <= today.allowance;
}

}  // namespace

Baseline parse_baseline(std::istream& text) {
  try {
    const auto json = nlohmann::json::parse(text);
    if (json.at("format_version") != kBaselineFormat) {
      throw std::invalid_argument(fmt::format("its format_version is {}, and this program reads {}",
                                              json.at("format_version").dump(), kBaselineFormat));
    }
    return json.at("quantities").get<Baseline>();
  } catch (const nlohmann::json::exception& error) {
    throw std::invalid_argument(error.what());
  }
}

std::string format_baseline(const Baseline& baseline) {
  return nlohmann::json{{"format_version", kBaselineFormat}, {"quantities", baseline}}.dump(2) +
         '\n';
}

std::vector<std::string> baseline_changes(const Baseline& stored,
                                          const std::vector<Quantity>& today) {
  std::vector<std::string> changes;
  for (const Quantity& quantity : today) {
    if (is_unchanged(stored, quantity)) continue;
    const auto found = stored.find(quantity.name);
    changes.push_back(
        found == stored.end()
            ? fmt::format("{} is new: {}", quantity.name, quantity.value)
            : fmt::format("{} moved by {:.2e} of itself, allowed {:.0e}: from {} to {}",
                          quantity.name, relative_change(found->second, quantity.value),
                          quantity.allowance, found->second, quantity.value));
  }
  for (const auto& entry : stored) {
    if (std::ranges::find(today, entry.first, &Quantity::name) == today.end()) {
      changes.push_back(entry.first + " is no longer computed");
    }
  }
  return changes;
}

Baseline accept_changes(const Baseline& stored, const std::vector<Quantity>& today) {
  Baseline accepted;
  for (const Quantity& quantity : today) {
    if (!std::isfinite(quantity.value)) {
      throw std::runtime_error(
          fmt::format("{} is {}, which no baseline accepts", quantity.name, quantity.value));
    }
    accepted[quantity.name] =
        is_unchanged(stored, quantity) ? stored.at(quantity.name) : quantity.value;
  }
  return accepted;
}

}  // namespace quadlaw::reports
