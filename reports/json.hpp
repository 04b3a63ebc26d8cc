// The JSON files that the program writes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>

namespace quadlaw::reports {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// Of every file and folder that the program stores.
inline constexpr int kFormatVersion = 1;

/// Throws std::invalid_argument, naming the file, if this program is too old for that version.
void require_known_version(const std::filesystem::path& path, std::int64_t version);

/// The program's version, its compiler, and the kernel's instruction set.
Json build_json();

/// Reads what write_json wrote. Throws std::invalid_argument, naming the file, if it is damaged,
/// of a later version, or lacks one of the members.
Json read_json(const std::filesystem::path& path, std::initializer_list<const char*> members);

/// Writes the object's members between `format_version` and `build`.
void write_json(const std::filesystem::path& path, const Json& object);

}  // namespace quadlaw::reports
