// SIGINT and SIGTERM, for commands that have something to save.
#pragma once

namespace quadlaw::cli {

/// From now on those signals are noted, and no longer end the program.
void catch_interrupts();

bool interrupted();

/// 128 + the signal that was noted.
int interrupted_exit_code();

}  // namespace quadlaw::cli
