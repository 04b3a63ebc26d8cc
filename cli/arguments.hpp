// The settings that a user gave, kept as typed until a command asks for them. A value that will not
// do throws std::invalid_argument, which names where it came from and what is wanted.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadlaw::cli {

/// Both ends are allowed.
struct Range {
  double low;
  double high = std::numeric_limits<double>::max();
};

inline constexpr Range kPositive{std::numeric_limits<double>::min()};

/// The largest size or number of steps. A double holds every whole number up to it.
inline constexpr double kLargestCount = 1e15;

class Arguments {
 public:
  struct Value {
    std::string text;
    std::string origin;  ///< such as "--alpha" or "run.toml line 3: alpha"
  };

  /// The first value given for a name stands.
  void add(const std::string& name, const Value& value) { values_.emplace(name, value); }
  bool has(const std::string& name) const { return values_.contains(name); }
  const Value& operator[](const std::string& name) const { return values_.at(name); }

  // Each of these is empty if the setting was left out.
  std::optional<double> number(const std::string& name, const Range& range) const;
  std::optional<std::int64_t> count(const std::string& name, const Range& range) const;
  std::optional<std::filesystem::path> path(const std::string& name) const;
  std::optional<std::filesystem::path> output_file(const std::string& name) const;  ///< writable

  /// The position of the word among the choices. The first is the default.
  std::size_t choice(const std::string& name, std::span<const std::string_view> choices) const;

  /// --seed, or 1.
  std::uint64_t seed() const;

  /// Throws "ORIGIN is 'TEXT': WHY".
  [[noreturn]] void refuse(const std::string& name, const std::string& why) const;

  std::vector<std::string> operands;

 private:
  std::map<std::string, Value> values_;
};

}  // namespace quadlaw::cli
