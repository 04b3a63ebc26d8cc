#include "reports/claim_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "reports/text.hpp"

namespace quadlaw::reports {

std::string false_alarm_text(const verify::Claim& claim) {
  if (!claim.run) return "";
  if (!claim.false_alarm) return "no stated rate: the tolerance comes from pilot runs";
  if (*claim.false_alarm == 0) return "none: no seed can change the verdict";
  return fmt::format("a fresh seed misses the verdict with chance at most {:.2g}",
                     *claim.false_alarm);
}

std::string margin_text(const verify::Outcome& check) {
  if (check.usage) return fmt::format("used {:.3g}% of its allowance", 100 * *check.usage);
  return check.truth == verify::Truth::yes ? "the check has no tolerance to use" : "";
}

std::string replay_command(const verify::Claim& claim, const verify::Context& context) {
  return fmt::format("quadlaw verify {} --tier {} --seed {} --verbose", claim.id,
                     name(context.tier), context.seed);
}

std::string claim_heading(const verify::Claim& claim) {
  return wrapped("", fmt::format("{} ({}): {}", claim.id, claim.ref, claim.title), 4);
}

std::string record_text(const verify::Claim& claim) {
  std::string text = field(
      "on record", fmt::format("{}; evidence: {}", name(claim.verdict), name(claim.evidence)));
  if (claim.erratum) {
    text += field("severity", name(claim.erratum->severity));
    text += field("printed", claim.erratum->printed);
    text += field("correction", claim.statement);
    text += field("consequence", claim.erratum->consequence);
  } else {
    text += field("statement", claim.statement);
  }
  return text + field("hypotheses", claim.hypotheses) + field("method", claim.method) +
         field("sizes", claim.sizes) + field("note", claim.note) +
         field("rests on", fmt::format("{}", fmt::join(claim.rests_on, ", "))) +
         field("false alarms", false_alarm_text(claim));
}

std::string findings_text(const verify::Result& result, const verify::Context& context) {
  const verify::Findings& findings = result.findings;
  std::string text =
      field("verdict", fmt::format("{}, in {:.2f} s", name(result.verdict), result.seconds)) +
      field("because", result.reason) + field("check", findings.check.detail) +
      field("margin", margin_text(findings.check));
  if (findings.printed) text += field("as printed", findings.printed->detail);
  for (const verify::VariantOutcome& variant : findings.wrong) {
    constexpr std::array fates{"NOT REJECTED", "rejected", "UNDECIDED"};
    text += field("wrong variant",
                  fmt::format("{}: {} ({})", variant.name,
                              fates.at(static_cast<std::size_t>(variant.outcome.truth)),
                              variant.outcome.detail));
  }
  return text + field("replay", replay_command(*result.claim, context));
}

}  // namespace quadlaw::reports
