// What this machine has to offer.
#pragma once

#include <sched.h>
#include <unistd.h>

#include <algorithm>

namespace quadlaw::cli {

inline double physical_bytes() {
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// Those that this process may run on, which a batch system may have limited.
inline int usable_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return std::max(1, CPU_COUNT(&cores));
}

}  // namespace quadlaw::cli
