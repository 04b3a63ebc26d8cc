// One claim, as text.
#pragma once

#include <string>

#include "verify/core/judge.hpp"

namespace quadlaw::reports {

std::string false_alarm_text(const verify::Claim& claim);
std::string margin_text(const verify::Outcome& check);

/// The command that repeats this check.
std::string replay_command(const verify::Claim& claim, const verify::Context& context);

/// The id, the paper's label and the title.
std::string claim_heading(const verify::Claim& claim);

/// All that is on record: statement, hypotheses, method, sizes, erratum, note and false-alarm rate.
std::string record_text(const verify::Claim& claim);

/// What the check found: its verdict, its margin, and the fate of each wrong variant.
std::string findings_text(const verify::Result& result, const verify::Context& context);

}  // namespace quadlaw::reports
