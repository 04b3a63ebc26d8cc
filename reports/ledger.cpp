#include "reports/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/claim_text.hpp"
#include "reports/text.hpp"

namespace quadlaw::reports {
namespace {

using verify::Verdict;

/// Rows under a heading for each of the paper's statements.
class LedgerTable {
 public:
  void add(const verify::Claim& claim, Verdict verdict) {
    if (claim.ref != ref_) text_ += (ref_ = claim.ref) + '\n';
    const std::string columns =
        fmt::format("  {:9} {:9} {}", name(verdict), name(claim.evidence), claim.id);
    text_ += wrapped(fmt::format("{:47} ", columns), claim.title, 48);
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::string ref_;
};

std::string erratum_entry(const verify::Result& result) {
  const verify::Claim& claim = *result.claim;
  return field("severity", name(claim.erratum->severity)) +
         field("printed", claim.erratum->printed) +
         field("witness", result.findings.printed->detail) + field("correction", claim.statement) +
         field("consequence", claim.erratum->consequence);
}

std::string note_entry(const verify::Result& result) {
  const auto& printed = result.findings.printed;
  return field("as printed", printed ? printed->detail : "") +
         field("found", result.findings.check.detail) + field("note", result.claim->note);
}

template <class Entry>
std::string ledger_section(const char* title, const std::vector<const verify::Result*>& results,
                           const Entry& entry) {
  std::string text = results.empty() ? "" : fmt::format("\n== {} ==\n", title);
  for (const verify::Result* result : results) {
    text += '\n' + claim_heading(*result->claim) + entry(*result);
  }
  return text;
}

}  // namespace

std::vector<const verify::Result*> Ledger::with(Verdict verdict) const {
  std::vector<const verify::Result*> found;
  for (const verify::Result& result : results) {
    if (result.verdict == verdict) found.push_back(&result);
  }
  return found;
}

FalseAlarms false_alarms(const Ledger& ledger) {
  FalseAlarms total;
  for (const verify::Result& result : ledger.results) {
    total.stated += result.claim->false_alarm.value_or(0);
    total.calibrated += result.claim->false_alarm ? 0 : 1;
  }
  return total;
}

std::string claim_list(const std::vector<const verify::Claim*>& claims) {
  LedgerTable table;
  for (const verify::Claim* claim : claims) table.add(*claim, claim->verdict);
  return table.text();
}

std::string ledger_text(const Ledger& ledger, bool verbose) {
  const auto findings = [&](const verify::Result& result) {
    return findings_text(result, ledger.context);
  };
  LedgerTable table;
  std::string details;
  for (const verify::Result& result : ledger.results) {
    table.add(*result.claim, result.verdict);
    if (verbose) details += '\n' + claim_heading(*result.claim) + findings(result);
  }
  auto errata = ledger.with(Verdict::erratum);
  std::ranges::stable_sort(errata, std::greater{},
                           [](const auto* result) { return result->claim->erratum->severity; });
  return table.text() + details + ledger_section("Errata, gravest first", errata, erratum_entry) +
         ledger_section("Gaps in a proof", ledger.with(Verdict::proof_gap), note_entry) +
         ledger_section("Not reproduced", ledger.with(Verdict::not_reproduced), note_entry) +
         ledger_section("Unchecked", ledger.with(Verdict::unchecked), note_entry) +
         ledger_section("Undecided", ledger.with(Verdict::undecided), findings) +
         ledger_section("Failed checks", ledger.with(Verdict::fails), findings) + '\n' +
         ledger_summary(ledger);
}

}  // namespace quadlaw::reports
