#include "verify/core/judge.hpp"

#include <chrono>
#include <exception>
#include <mutex>

#include "quadlaw/parallel.hpp"

namespace quadlaw::verify {
namespace {

/// What is wrong with the record itself, or nothing.
std::string record_fault(const Claim& claim) {
  const bool rigorous = claim.evidence == Evidence::proved || claim.evidence == Evidence::exact ||
                        claim.evidence == Evidence::certified;
  const bool unchecked = claim.verdict == Verdict::unchecked;
  if (unchecked != !claim.run || unchecked != (claim.evidence == Evidence::none)) {
    return "an item has no check and no evidence exactly when it is unchecked";
  }
  if ((claim.verdict == Verdict::erratum) != claim.erratum.has_value()) {
    return "an erratum, and nothing else, gives its severity and the printed statement";
  }
  switch (claim.verdict) {
    case Verdict::holds:
      return claim.evidence == Evidence::simulated ? "a simulation earns `supported` at most" : "";
    case Verdict::supported:
    case Verdict::not_reproduced:
      return claim.evidence == Evidence::simulated ? "" : "this verdict is for simulations";
    case Verdict::erratum:
      return rigorous ? "" : "an erratum needs an exact or certified witness";
    case Verdict::proof_gap:
    case Verdict::unchecked:
      return claim.note.empty() ? "this verdict needs a note that says why" : "";
    default:
      return "`fails` and `undecided` cannot be put on record";
  }
}

/// True if the findings bear the recorded verdict out; if not, the detail says why.
Outcome bear_out(const Claim& claim, const Findings& findings) {
  std::vector<Outcome> parts{findings.check};
  const auto must_be_false = [&](const Outcome& outcome, const std::string& what) {
    parts.push_back(outcome.truth == Truth::undecided
                        ? Outcome{Truth::undecided, what + " is undecided: " + outcome.detail}
                        : exactly(outcome.truth == Truth::no, what + " passed: " + outcome.detail));
  };
  parts.push_back(exactly(!findings.wrong.empty(), "the check has no wrong variant"));
  for (const VariantOutcome& variant : findings.wrong) {
    must_be_false(variant.outcome, "the wrong variant '" + variant.name + "'");
  }
  if (claim.verdict == Verdict::erratum || claim.verdict == Verdict::not_reproduced) {
    must_be_false(findings.printed.value_or(exactly(true, "it was never checked")),
                  "the printed statement");
  }
  return all_of(parts);
}

}  // namespace

Result judge(const Claim& claim, const Context& context) {
  const auto start = std::chrono::steady_clock::now();
  Result result{&claim, claim.verdict, record_fault(claim), {{Truth::undecided, ""}, {}}, 0};
  if (!result.reason.empty()) {
    result.verdict = Verdict::fails;
  } else if (claim.run) {
    try {
      result.findings = claim.run(context);
      const Outcome outcome = bear_out(claim, result.findings);
      if (outcome.truth != Truth::yes) {
        result.verdict = outcome.truth == Truth::no ? Verdict::fails : Verdict::undecided;
        result.reason = outcome.detail;
      }
    } catch (const std::exception& error) {
      result.verdict = Verdict::fails;
      result.reason = std::string("the check threw: ") + error.what();
    }
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

std::vector<Result> judge_all(const std::vector<const Claim*>& claims, const Context& context,
                              const std::function<void(const Result&)>& on_result) {
  std::vector<Result> results;
  results.reserve(claims.size());
  for (const Claim* claim : claims) results.push_back({claim, Verdict::undecided, "", {}, 0});
  std::mutex reporting;
  run_jobs(std::ssize(results), [&](std::ptrdiff_t n) {
    const Result& result = results[n] = judge(*claims[n], context);
    const std::scoped_lock lock(reporting);
    on_result(result);
  });
  return results;
}

}  // namespace quadlaw::verify
