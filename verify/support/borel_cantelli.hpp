// The step from "with high probability" to "almost surely", in Theorem 1 and Corollary 28.
#pragma once

#include "verify/core/claim.hpp"

namespace quadlaw::verify {

/// Completes a record that has its id, label, title, note and sources.
Claim borel_cantelli(Claim claim);

}  // namespace quadlaw::verify
