// Settings from a TOML file, whose keys are a command's flags.
#pragma once

#include <vector>

#include "cli/command.hpp"

namespace quadlaw::cli {

/// Adds the settings in the file that --config names, if any, to those on the command line, which
/// win. A path in the file is relative to the file's folder.
Arguments with_config_file(Arguments arguments, const std::vector<Flag>& keys);

}  // namespace quadlaw::cli
