// Settings from a TOML file, whose keys are a command's flags.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace quadlaw::cli {

/// A key of a file, with its values as they would be typed after its flag.
struct Setting {
  Flag flag;
  std::string origin;              ///< such as "run.toml line 3: alpha"
  std::vector<std::string> texts;  ///< at least one
  std::filesystem::path folder;    ///< from which a relative path starts

  Arguments::Value value(std::size_t position) const;
};

enum class Arrays { refused, allowed };

/// The settings in the file that the argument `name` gives, in the order of `keys`.
std::vector<Setting> read_settings(const Arguments& arguments, const std::string& name,
                                   const std::vector<Flag>& keys, Arrays arrays);

/// Adds the settings in the file that --config names, if any, to those on the command line, which
/// win. A path in the file is relative to the file's folder.
Arguments with_config_file(Arguments arguments, const std::vector<Flag>& keys);

}  // namespace quadlaw::cli
