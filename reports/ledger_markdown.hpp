// The verdicts on record, as Markdown. It holds no measured number, so every machine writes the
// same.
#pragma once

#include <string>
#include <vector>

#include "verify/core/claim.hpp"

namespace quadlaw::reports {

std::string ledger_markdown(const std::vector<const verify::Claim*>& claims);

}  // namespace quadlaw::reports
