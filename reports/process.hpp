// Another program, started without a shell.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "reports/files.hpp"

namespace quadlaw::reports {

struct Finished {
  int status;  ///< the exit code, or minus the signal that killed the program
  std::string out;
  std::string err;
};

class Process {
 public:
  /// Looks for command[0] on the PATH. Throws std::system_error if it cannot be started.
  explicit Process(std::vector<std::string> command, std::string_view input = "");

  pid_t id() const { return id_; }
  Finished wait();

 private:
  // Unnamed files, which unlike pipes never fill up and block the program.
  File out_{std::tmpfile()};
  File err_{std::tmpfile()};
  pid_t id_ = 0;
};

/// Runs it to the end. Throws std::runtime_error if it cannot be started, or fails.
std::string output_of(const std::vector<std::string>& command, std::string_view input);

}  // namespace quadlaw::reports
