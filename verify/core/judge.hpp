// From a check's findings to a verdict.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "verify/core/claim.hpp"

namespace quadlaw::verify {

struct Result {
  const Claim* claim;
  Verdict verdict;     ///< the claim's own if it was reached, else `fails` or `undecided`
  std::string reason;  ///< why it was not reached
  Findings findings;
  double seconds;
};

/// Runs the check. A check that throws fails, and so does a record that its evidence cannot bear,
/// such as `holds` on simulations.
Result judge(const Claim& claim, const Context& context);

/// Judges on every core, and returns results in the order given. `on_result` is called as each
/// arrives, one call at a time.
std::vector<Result> judge_all(const std::vector<const Claim*>& claims, const Context& context,
                              const std::function<void(const Result&)>& on_result);

}  // namespace quadlaw::verify
