#include "cli/config_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "cli/progress.hpp"
#include "cli/spelling.hpp"

namespace quadlaw::cli {
namespace {

toml::table parse_config(const Arguments& arguments, const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file || is_directory(path)) arguments.refuse("config", "name a TOML file that can be read");
  std::ostringstream text;
  text << file.rdbuf();
  try {
    return toml::parse(text.str());
  } catch (const toml::parse_error& error) {
    throw std::invalid_argument(fmt::format(
        "{} line {}: {}. The file is TOML in UTF-8, with lines such as alpha = 0.35 and "
        "algorithm = \"sgd\"",
        path.string(), error.source().begin.line, error.description()));
  }
}

const Flag& flag_for_key(const std::string& key, const std::vector<Flag>& flags,
                         const std::string& origin) {
  std::vector<std::string> names;
  for (const Flag& flag : flags) {
    if (flag.name == folded(key)) return flag;
    names.push_back(flag.name);
  }
  throw std::invalid_argument(fmt::format("{} is not a key; the nearest is '{}'. The keys are {}",
                                          origin, nearest(key, names), fmt::join(names, ", ")));
}

/// The value as it would be typed after its flag.
std::string as_typed(const toml::node& node, const Flag& flag, const std::string& origin) {
  const bool wants_number = flag.kind == Flag::Kind::number;
  if (wants_number && node.is_integer()) return fmt::to_string(node.as_integer()->get());
  if (wants_number && node.is_floating_point()) {
    return fmt::to_string(node.as_floating_point()->get());
  }
  if (!wants_number && node.is_string()) return node.as_string()->get();
  std::ostringstream type;
  type << node.type();
  throw std::invalid_argument(
      fmt::format("{} has a value of type {}; give {}", origin, type.str(),
                  wants_number ? "one number, without quotes" : "one string, in quotes"));
}

}  // namespace

Arguments with_config_file(Arguments arguments, const std::vector<Flag>& keys) {
  const std::optional<std::filesystem::path> path = arguments.path("config");
  if (!path) return arguments;
  std::set<std::string> seen;
  for (const auto& [name, node] : parse_config(arguments, *path)) {
    const std::string key(name.str());
    const std::string origin =
        fmt::format("{} line {}: {}", path->string(), name.source().begin.line, key);
    if (node.is_table() || node.is_array_of_tables()) {
      throw std::invalid_argument(origin +
                                  " is a table; put every key at the top level, with no [header]");
    }
    const Flag& flag = flag_for_key(key, keys, origin);
    if (!seen.insert(flag.name).second) {
      throw std::invalid_argument(origin + " is also set under another spelling; keep one");
    }
    std::string text = as_typed(node, flag, origin);
    if (flag.kind == Flag::Kind::path && !text.empty()) text = path->parent_path() / text;
    arguments.add(flag.name, {text, origin});
  }
  if (seen.empty()) notice(path->string() + " sets nothing");
  return arguments;
}

}  // namespace quadlaw::cli
