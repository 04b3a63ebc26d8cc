// What goes to standard error while a command works.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace quadlaw::cli {

/// Something that the user should know, and that stops nothing.
void notice(std::string_view text);

/// On a terminal, a bar with the time left, wiped at the end. Elsewhere a line now and then.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double fraction_done);
  double seconds() const;  ///< since the start

 private:
  std::string label_;
  bool on_terminal_;
  double next_showing_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace quadlaw::cli
