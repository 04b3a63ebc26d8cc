#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "cli/spelling.hpp"
#include "reports/files.hpp"

namespace quadlaw::cli {
namespace {

template <class T>
std::optional<T> parsed(const std::string& text) {
  T value{};
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

/// NaN lies in no range.
std::optional<double> parsed_within(const std::string& text, const Range& range) {
  const std::optional<double> value = parsed<double>(text);
  return value && *value >= range.low && *value <= range.high ? value : std::nullopt;
}

std::string range_text(const Range& range) {
  if (range.high < kPositive.high) return fmt::format("from {:g} to {:g}", range.low, range.high);
  return range.low == kPositive.low ? "above 0" : fmt::format("of {:g} or more", range.low);
}

}  // namespace

void Arguments::refuse(const std::string& name, const std::string& why) const {
  const Value& value = values_.at(name);
  throw std::invalid_argument(fmt::format("{} is '{}': {}", value.origin, value.text, why));
}

std::optional<double> Arguments::number(const std::string& name, const Range& range) const {
  if (!has(name)) return std::nullopt;
  const std::optional<double> value = parsed_within(values_.at(name).text, range);
  if (!value) {
    refuse(name, "give a finite number " + range_text(range) + ", written like 0.35 or 1e-3");
  }
  return value;
}

std::optional<std::int64_t> Arguments::count(const std::string& name, const Range& range) const {
  if (!has(name)) return std::nullopt;
  const std::optional<double> value = parsed_within(values_.at(name).text, range);
  if (!value || *value != std::floor(*value)) {
    refuse(name, "give a whole number " + range_text(range) + ", written like 100 or 1e2");
  }
  return static_cast<std::int64_t>(*value);
}

std::optional<std::filesystem::path> Arguments::path(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  if (values_.at(name).text.empty()) refuse(name, "give a path");
  return values_.at(name).text;
}

std::optional<std::filesystem::path> Arguments::output_file(const std::string& name) const {
  std::optional<std::filesystem::path> file = path(name);
  try {
    if (file) reports::require_writable(*file);
  } catch (const std::system_error& error) {
    refuse(name, error.code().message() + "; name a file in a folder that you can write to");
  }
  return file;
}

std::size_t Arguments::choice(const std::string& name,
                              std::span<const std::string_view> choices) const {
  if (!has(name)) return 0;
  const auto found = std::ranges::find(choices, folded(values_.at(name).text));
  if (found == choices.end()) refuse(name, fmt::format("give {}", fmt::join(choices, " or ")));
  return found - choices.begin();
}

std::uint64_t Arguments::seed() const {
  if (!has("seed")) return 1;
  const auto value = parsed<std::uint64_t>(values_.at("seed").text);
  if (!value) refuse("seed", "give a whole number from 0 to 2^64 − 1, in plain digits");
  return *value;
}

}  // namespace quadlaw::cli
