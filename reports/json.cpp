#include "reports/json.hpp"

#include "quadlaw/vector_target.hpp"
#include "reports/files.hpp"

namespace quadlaw::reports {

void write_json(const std::filesystem::path& path, const Json& object) {
  Json document{{"format_version", 1}};
  document.update(object);
  document["build"] = {{"version", QUADLAW_VERSION},
                       {"compiler", QUADLAW_COMPILER},
                       {"vector_target", vector_target()}};
  // A file's name need not be valid UTF-8.
  write_file(path, document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace quadlaw::reports
