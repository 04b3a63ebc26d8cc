// A command is data: its name, its flags and a function. To add one, write NAME_command.cpp and
// list it in commands.cpp.
#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"

namespace quadlaw::cli {

/// Exit codes. An interrupted command gives 128 + the signal.
inline constexpr int kDone = 0;
inline constexpr int kFailed = 1;
inline constexpr int kBadInput = 2;
inline constexpr int kUndecided = 3;

struct Flag {
  enum class Kind {
    number,
    word,
    path,
    toggle,    ///< takes no value
    operand,   ///< has no --name before it
    operands,  ///< any number of those, which Arguments::operands holds
  };
  std::string name;  ///< without the dashes
  Kind kind;
  std::string placeholder;  ///< for the value, in the help
  std::string help;
  bool required = false;
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Flag> flags;
  /// Returns the exit code. For bad input, throws std::invalid_argument with the fault and its
  /// mend.
  int (*run)(const Arguments&);
};

std::vector<Command> all_commands();

}  // namespace quadlaw::cli
