// The one list of claims, which feeds ctest, `quadlaw verify` and `quadlaw claims`.
#pragma once

#include <string>
#include <vector>

#include "verify/core/claim.hpp"

namespace quadlaw::verify {

std::vector<std::vector<Claim>> claims_by_file();

/// In the paper's order.
const std::vector<Claim>& all_claims();

/// The claims that any prefix names, or all of them if there is no prefix. A whole id names only
/// itself, and a number is never split: "lemma1" does not name "lemma10.variance".
/// Throws std::invalid_argument for a prefix that names nothing.
std::vector<const Claim*> select_claims(const std::vector<std::string>& prefixes);

}  // namespace quadlaw::verify
