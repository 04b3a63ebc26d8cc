// The JSON files that the program writes.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

namespace quadlaw::reports {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// Writes the object's members between `format_version` and `build`.
void write_json(const std::filesystem::path& path, const Json& object);

}  // namespace quadlaw::reports
