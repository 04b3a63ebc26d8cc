// What this machine has to offer.
#pragma once

#include <unistd.h>

namespace quadlaw::cli {

inline double physical_bytes() {
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace quadlaw::cli
