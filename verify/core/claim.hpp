// A claim is data: what the paper says, what we record of it, and the check behind that record.
// docs/verdicts.md says what each kind of evidence and verdict means.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "verify/core/outcome.hpp"

namespace quadlaw::verify {

enum class Evidence { proved, exact, certified, sampled, simulated, none };
enum class Severity { typo, hypothesis, proof_step, result };
enum class Tier { quick, paper };
enum class Verdict {
  holds,
  supported,
  erratum,
  proof_gap,
  not_reproduced,
  unchecked,
  undecided,
  fails
};

/// As users read them, such as "proof-gap".
std::string_view name(Evidence evidence);
std::string_view name(Severity severity);
std::string_view name(Tier tier);
std::string_view name(Verdict verdict);

struct Context {
  Tier tier = Tier::quick;
  std::uint64_t seed = 1;

  template <class T>
  T by_tier(T quick, T paper) const {
    return tier == Tier::quick ? quick : paper;
  }

  /// The seed of this check's n-th independent run. Different (seed, n) share no stream.
  std::uint64_t run_seed(std::uint64_t n) const;
};

struct VariantOutcome {
  std::string name;
  Outcome outcome;
};

/// Numbers that a check measured on its way, for the report to plot.
struct Exhibit {
  std::string name;
  std::vector<double> x;
  std::vector<double> y;
};

struct Findings {
  Outcome check;                      ///< must be true; for an erratum, the corrected statement
  std::vector<VariantOutcome> wrong;  ///< each must be false, and there must be at least one
  /// The statement as printed. Must be false for an erratum or a result that is not reproduced.
  std::optional<Outcome> printed{};
  std::vector<Exhibit> exhibits{};
};

struct Erratum {
  Severity severity;
  std::string printed;      ///< what our copy says, in our words
  std::string consequence;  ///< whether the paper's conclusions survive
};

struct Claim {
  std::string id;          ///< such as "prop6.sandwich"
  std::string ref;         ///< the paper's label, such as "Proposition 6" or "Equation (2.1)"
  std::string title;       ///< a few words, for one row of the ledger
  std::string statement;   ///< in our words; for an erratum, the corrected statement
  std::string hypotheses;  ///< under which it is checked
  std::string method;      ///< the two routes that are compared, and what passes
  std::string sizes;
  Evidence evidence;
  Verdict verdict;  ///< the one on record, which the check must reach
  std::optional<Erratum> erratum{};
  std::string note{};  ///< where a proof has a gap, why an item is unchecked, or a caveat
  std::vector<std::string> rests_on{};  ///< labels of the statements that the paper's proof uses
  /// The chance that a fresh seed misses the verdict: 0 if no seed can, a proved or nominal bound
  /// for Monte Carlo, and empty where the tolerance comes from pilot runs.
  std::optional<double> false_alarm = 0.0;
  bool slow = false;  ///< a long simulation, which coverage and sanitizer runs skip
  std::function<Findings(const Context&)> run{};  ///< empty only for an unchecked item
};

/// A named wrong form of a statement.
template <class Form>
struct Wrong {
  std::string name;
  Form form;
};

/// Sends the right form of a statement and each wrong one through the same checker.
template <class Form, class Checker>
Findings examine(const Checker& check, const Form& right,
                 const std::vector<Wrong<std::type_identity_t<Form>>>& wrong) {
  Findings findings{check(right), {}};
  for (const auto& variant : wrong) findings.wrong.push_back({variant.name, check(variant.form)});
  return findings;
}

inline Findings showing(std::vector<Exhibit> exhibits, Findings findings) {
  findings.exhibits = std::move(exhibits);
  return findings;
}

/// examine() for an erratum. The printed form counts as a wrong variant too.
template <class Form, class Checker>
Findings examine_erratum(const Checker& check, const Form& corrected,
                         const std::type_identity_t<Form>& printed,
                         const std::vector<Wrong<std::type_identity_t<Form>>>& wrong = {}) {
  Findings findings = examine(check, corrected, wrong);
  findings.printed = check(printed);
  findings.wrong.insert(findings.wrong.begin(), {"as printed", *findings.printed});
  return findings;
}

}  // namespace quadlaw::verify
