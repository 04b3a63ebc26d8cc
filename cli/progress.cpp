#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

constexpr int kBarColumns = 30;
constexpr double kRedrawSeconds = 0.1;
// Without a terminal, the wait for the next line doubles from the first of these to the second.
constexpr double kFirstLineSeconds = 5;
constexpr double kLongestWaitSeconds = 60;
constexpr const char* kWipeLine = "\r\033[K";

}  // namespace

// These use fputs, which does not throw: a closed terminal or log must not cost the work.
void notice(std::string_view text) {
  std::fputs(reports::wrapped("notice: ", text, 8).c_str(), stderr);
}

Progress::Progress(std::string label)
    : label_(std::move(label)),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_showing_(on_terminal_ ? 0 : kFirstLineSeconds) {}

Progress::~Progress() {
  if (on_terminal_) std::fputs(kWipeLine, stderr);
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::show(double fraction_done) {
  const double now = seconds();
  if (now < next_showing_ || fraction_done <= 0) return;
  next_showing_ = now + (on_terminal_ ? kRedrawSeconds : std::min(now, kLongestWaitSeconds));
  const double done = std::min(fraction_done, 1.0);
  const std::string state = fmt::format("{}%, about {} left", static_cast<int>(100 * done),
                                        reports::duration_text(now / done - now));
  const std::string bar(static_cast<std::size_t>(kBarColumns * done), '#');
  const std::string line =
      on_terminal_ ? fmt::format("{}{} [{:.<{}}] {}", kWipeLine, label_, bar, kBarColumns, state)
                   : fmt::format("{}: {}\n", label_, state);
  std::fputs(line.c_str(), stderr);
}

}  // namespace quadlaw::cli
