#include "cli/interrupts.hpp"

#include <atomic>
#include <csignal>

namespace quadlaw::cli {
namespace {

std::atomic<int> noted_signal = 0;

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { noted_signal = signal; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size fails a write, as a full disk does
}

bool interrupted() { return noted_signal != 0; }

int interrupted_exit_code() { return 128 + noted_signal; }

}  // namespace quadlaw::cli
