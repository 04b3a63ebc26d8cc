// The results of checking many claims, for people and for scripts.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "verify/core/judge.hpp"

namespace quadlaw::reports {

struct Ledger {
  verify::Context context;
  std::vector<verify::Result> results;  ///< in the paper's order

  /// The results that came to this verdict, whatever is on record.
  std::vector<const verify::Result*> with(verify::Verdict verdict) const;
};

struct FalseAlarms {
  double stated = 0;           ///< the sum of the stated rates, which bounds the chance of any
  std::size_t calibrated = 0;  ///< claims with no stated rate, whose tolerance is from pilot runs
};

FalseAlarms false_alarms(const Ledger& ledger);
std::string false_alarms_text(const Ledger& ledger);

/// A row for each claim, with the verdict on record. Nothing is checked.
std::string claim_list(const std::vector<const verify::Claim*>& claims);

/// A row for each claim, or with `verbose` all its findings; then each erratum, gap and failure;
/// then the summary.
std::string ledger_text(const Ledger& ledger, bool verbose);

/// The counts: what holds, what is only simulated, errata by severity, then the rest.
std::string ledger_summary(const Ledger& ledger);

}  // namespace quadlaw::reports
