// A maximum for readings that may be NaN.
#pragma once

#include <cmath>

namespace quadlaw::verify {

/// NaN if either is. std::max would drop one of them, and a broken run could then pass.
inline double larger(double a, double b) { return std::isnan(a) || a > b ? a : b; }

}  // namespace quadlaw::verify
