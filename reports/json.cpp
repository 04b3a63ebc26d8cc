#include "reports/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "quadlaw/vector_target.hpp"
#include "reports/files.hpp"

namespace quadlaw::reports {

void require_known_version(const std::filesystem::path& path, std::int64_t version) {
  if (version <= kFormatVersion) return;
  throw std::invalid_argument(
      fmt::format("{} has format version {}, and this quadlaw reads up to {}; use a later quadlaw",
                  path.string(), version, kFormatVersion));
}

Json build_json() {
  return {{"version", QUADLAW_VERSION},
          {"compiler", QUADLAW_COMPILER},
          {"vector_target", vector_target()}};
}

Json read_json(const std::filesystem::path& path, std::initializer_list<const char*> members) {
  Json document = Json::parse(read_file(path), nullptr, false);
  const auto has = [&](const char* member) { return document.contains(member); };
  const bool versioned = has("format_version") && document["format_version"].is_number_integer();
  if (versioned) require_known_version(path, document["format_version"].get<std::int64_t>());
  if (!versioned || !std::ranges::all_of(members, has)) {
    throw std::invalid_argument(path.string() + " is damaged, or is not quadlaw's; move it away");
  }
  return document;
}

void write_json(const std::filesystem::path& path, const Json& object) {
  Json document{{"format_version", kFormatVersion}};
  document.update(object);
  document["build"] = build_json();
  // A file's name need not be valid UTF-8.
  write_file(path, document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace quadlaw::reports
