#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "reports/ledger.hpp"
#include "reports/text.hpp"

namespace quadlaw::reports {
namespace {

using Results = std::vector<const verify::Result*>;

/// Nothing, when there is nothing to count.
std::string count_row(std::string_view label, std::size_t count, std::string_view text) {
  return count == 0 ? "" : wrapped(fmt::format("  {:15}{:4}  ", label, count), text, 23);
}

std::string ids_of(const Results& results) {
  std::string ids;
  for (const auto* result : results) ids += (ids.empty() ? "" : ", ") + result->claim->id;
  return ids;
}

std::string holding_rows(const Results& holding) {
  using verify::Evidence;
  std::string rows = count_row("holds", holding.size(), "by a check that is no simulation");
  for (const auto& [evidence, meaning] :
       {std::pair{Evidence::proved, "for all values and every dimension"},
        std::pair{Evidence::exact, "without rounding, at the stated sizes"},
        std::pair{Evidence::certified, "by rigorous enclosures"},
        std::pair{Evidence::sampled, "on random instances, or by Monte Carlo"}}) {
    const auto count =
        std::ranges::count(holding, evidence, [](const auto* r) { return r->claim->evidence; });
    rows += count_row(fmt::format("  {}", name(evidence)), count, meaning);
  }
  return rows;
}

std::string errata_rows(const Results& errata) {
  using verify::Severity;
  std::string rows = count_row("erratum", errata.size(),
                               "a witness refutes the printed form, and a corrected one passes");
  for (const Severity severity :
       {Severity::result, Severity::proof_step, Severity::hypothesis, Severity::typo}) {
    Results some = errata;
    std::erase_if(some, [&](const auto* r) { return r->claim->erratum->severity != severity; });
    rows += count_row(fmt::format("  {}", name(severity)), some.size(), ids_of(some));
  }
  return rows;
}

}  // namespace

std::string false_alarms_text(const Ledger& ledger) {
  const FalseAlarms alarms = false_alarms(ledger);
  std::string text = fmt::format("False alarms: the stated rates sum to {:.2g}.", alarms.stated);
  if (alarms.calibrated > 0) {
    text += fmt::format(" That leaves out {} with a tolerance from pilot runs and no stated rate.",
                        counted(alarms.calibrated, "claim"));
  }
  return text;
}

std::string ledger_summary(const Ledger& ledger) {
  using verify::Verdict;
  const auto listed = [&](Verdict verdict, const std::string& meaning) {
    const Results results = ledger.with(verdict);
    return count_row(name(verdict), results.size(), meaning + ": " + ids_of(results));
  };
  const std::size_t missed =
      ledger.with(Verdict::fails).size() + ledger.with(Verdict::undecided).size();
  return fmt::format("== Summary: {}, tier {}, seed {} ==\n\n",
                     counted(ledger.results.size(), "claim"), name(ledger.context.tier),
                     ledger.context.seed) +
         holding_rows(ledger.with(Verdict::holds)) +
         count_row("supported", ledger.with(Verdict::supported).size(),
                   "only simulated: finite runs agree, which is no proof") +
         errata_rows(ledger.with(Verdict::erratum)) +
         listed(Verdict::proof_gap, "no counterexample, but the printed argument falls short") +
         listed(Verdict::not_reproduced, "simulation disagrees") +
         listed(Verdict::unchecked, "too loosely stated to check") +
         listed(Verdict::undecided, "the check could not tell") +
         listed(Verdict::fails, "the check missed the verdict on record") + '\n' +
         wrapped("", false_alarms_text(ledger), 0) +
         (missed == 0 ? "Every claim reached its recorded verdict.\n"
                      : counted(missed, "claim") + " did NOT reach the recorded verdict.\n");
}

}  // namespace quadlaw::reports
