// Theorem 1's regime and exponents, from α and β exactly as they were typed. The doubles nearest
// 0.1 and 0.4 sum to more than ½, so doubles would put that pair on the wrong side.
#pragma once

#include <optional>

#include "cli/arguments.hpp"

namespace quadlaw::cli {

struct Exponents {
  double time;
  double width;
  double rate;
};

/// Of --alpha and --beta, which must both be given. Empty unless α + β > ½.
std::optional<Exponents> typed_exponents(const Arguments& arguments);

}  // namespace quadlaw::cli
