#include "verify/core/versions.hpp"

#include <fmt/format.h>
#include <mpfr.h>
#include <z3.h>

// Last, since it defines macros.
#include <arb.h>

namespace quadlaw::verify {

std::string library_versions() {
#ifdef ARB_VERSION
  const char* arb = "Arb " ARB_VERSION;
#else
  const char* arb = "its Arb";  // since FLINT 3
#endif
  return fmt::format("{}, GMP {}, MPFR {}, Z3 {}, FLINT {} and {}", QUADLAW_PACKAGE_VERSIONS,
                     gmp_version, mpfr_get_version(), Z3_get_full_version(), FLINT_VERSION, arb);
}

}  // namespace quadlaw::verify
