#include "cli/config_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

#include "cli/progress.hpp"
#include "cli/spelling.hpp"

namespace quadlaw::cli {
namespace {

toml::table parse_config(const Arguments& arguments, const std::string& name) {
  const std::filesystem::path path = arguments[name].text;
  const std::ifstream file(path, std::ios::binary);
  if (!file || is_directory(path)) arguments.refuse(name, "name a TOML file that can be read");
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

std::vector<std::string> all_as_typed(const toml::node& node, const Setting& setting,
                                      Arrays arrays) {
  if (arrays == Arrays::refused || !node.is_array()) {
    return {as_typed(node, setting.flag, setting.origin)};
  }
  std::vector<std::string> texts;
  for (const toml::node& element : *node.as_array()) {
    texts.push_back(as_typed(element, setting.flag, setting.origin));
  }
  if (texts.empty()) {
    throw std::invalid_argument(setting.origin + " is an empty array; give at least one value");
  }
  return texts;
}

}  // namespace

Arguments::Value Setting::value(std::size_t position) const {
  const std::string& text = texts.at(position);
  return {flag.kind == Flag::Kind::path && !text.empty() ? (folder / text).string() : text, origin};
}

std::vector<Setting> read_settings(const Arguments& arguments, const std::string& name,
                                   const std::vector<Flag>& keys, Arrays arrays) {
  const std::filesystem::path path = arguments[name].text;
  std::map<const Flag*, Setting> found;
  for (const auto& [word, node] : parse_config(arguments, name)) {
    const std::string key(word.str());
    const std::string origin =
        fmt::format("{} line {}: {}", path.string(), word.source().begin.line, key);
    if (node.is_table() || node.is_array_of_tables()) {
      throw std::invalid_argument(origin +
                                  " is a table; put every key at the top level, with no [header]");
    }
    const Flag& flag = flag_for_key(key, keys, origin);
    Setting setting{flag, origin, {}, path.parent_path()};
    setting.texts = all_as_typed(node, setting, arrays);
    if (!found.emplace(&flag, setting).second) {
      throw std::invalid_argument(origin + " is also set under another spelling; keep one");
    }
  }
  if (found.empty()) notice(path.string() + " sets nothing");
  std::vector<Setting> settings;
  settings.reserve(found.size());
  for (const auto& entry : found) settings.push_back(entry.second);
  return settings;
}

Arguments with_config_file(Arguments arguments, const std::vector<Flag>& keys) {
  if (!arguments.path("config")) return arguments;
  for (const Setting& setting : read_settings(arguments, "config", keys, Arrays::refused)) {
    arguments.add(setting.flag.name, setting.value(0));
  }
  return arguments;
}

}  // namespace quadlaw::cli
