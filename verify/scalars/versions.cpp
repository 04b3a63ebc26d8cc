#include "verify/core/versions.hpp"

#include <fmt/format.h>
#include <mpfr.h>
#include <z3.h>

// Last, since it defines macros. FLINT 3 contains Arb.
#if __has_include(<flint/arb.h>)
#include <flint/flint.h>
#define QUADLAW_ARB "its Arb"
#else
#include <arb.h>
#define QUADLAW_ARB "Arb " ARB_VERSION
#endif

namespace quadlaw::verify {

std::string library_versions() {
  return fmt::format("{}, GMP {}, MPFR {}, Z3 {}, FLINT {} and {}", QUADLAW_PACKAGE_VERSIONS,
                     gmp_version, mpfr_get_version(), Z3_get_full_version(), FLINT_VERSION,
                     QUADLAW_ARB);
}

}  // namespace quadlaw::verify
