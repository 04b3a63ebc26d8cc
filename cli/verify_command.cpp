// `quadlaw verify` and `quadlaw claims`.
#include <fmt/format.h>

#include <array>

#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "reports/claim_text.hpp"
#include "reports/ledger.hpp"
#include "verify/core/registry.hpp"

namespace quadlaw::cli {
namespace {

Flag tier_flag() {
  return {"tier", Flag::Kind::word, "quick|paper", "paper takes larger sizes, and longer [quick]"};
}

Flag check_seed_flag() {
  return {"seed", Flag::Kind::number, "N", "of the random instances and runs [1]"};
}

verify::Context read_context(const Arguments& arguments) {
  const std::array tiers{name(verify::Tier::quick), name(verify::Tier::paper)};
  return {static_cast<verify::Tier>(arguments.choice("tier", tiers)), arguments.seed()};
}

reports::Ledger check_claims(const std::vector<const verify::Claim*>& claims,
                             const verify::Context& context) {
  // A rough guess at the cost, for the time left.
  const auto cost = [](const verify::Claim& claim) { return claim.slow ? 50.0 : 1.0; };
  double total = 0;
  for (const verify::Claim* claim : claims) total += cost(*claim);
  double done = 0;
  Progress progress("checking");
  return {context, verify::judge_all(claims, context, [&](const verify::Result& result) {
            done += cost(*result.claim);
            progress.show(done / total);
          })};
}

int ledger_exit_code(const reports::Ledger& ledger) {
  if (!ledger.with(verify::Verdict::fails).empty()) return kFailed;
  return ledger.with(verify::Verdict::undecided).empty() ? kDone : kUndecided;
}

int verify_claims(const Arguments& arguments) {
  const auto claims = verify::select_claims(arguments.operands);
  const verify::Context context = read_context(arguments);
  const auto json = arguments.output_file("json");
  const reports::Ledger ledger = check_claims(claims, context);
  if (json) reports::write_ledger_json(*json, ledger);
  fmt::print("{}", reports::ledger_text(ledger, arguments.has("verbose")));
  return ledger_exit_code(ledger);
}

int show_claims(const Arguments& arguments) {
  const auto claims = verify::select_claims(arguments.operands);
  const verify::Context context = read_context(arguments);
  if (arguments.has("tsv")) {
    for (const verify::Claim* claim : claims) {
      fmt::print("{}\t{}\t{}\t{}\t{}\t{}\n", claim->id, name(claim->verdict), name(claim->evidence),
                 claim->slow ? "slow" : "fast", claim->ref, claim->title);
    }
    return kDone;
  }
  if (arguments.operands.empty()) {
    fmt::print(
        "{}\nThese verdicts are on record. `quadlaw verify` checks them, and "
        "`quadlaw claims ID` explains one.\n",
        reports::claim_list(claims));
    return kDone;
  }
  const reports::Ledger ledger = check_claims(claims, context);
  for (const verify::Result& result : ledger.results) {
    fmt::print("{}{}\n{}\n", reports::claim_heading(*result.claim),
               reports::record_text(*result.claim), reports::findings_text(result, context));
  }
  return ledger_exit_code(ledger);
}

}  // namespace

Command verify_command() {
  using enum Flag::Kind;
  return {"verify",
          "Check the paper's claims, and print the ledger",
          "quadlaw verify prop6 lemma7 --seed 2 --verbose",
          {{"ID-PREFIX", operands, "", "check only the claims whose ids start so [all]"},
           tier_flag(),
           check_seed_flag(),
           {"json", path, "FILE", "also write the ledger here"},
           {"verbose", toggle, "", "show what each check and each wrong variant found"}},
          verify_claims};
}

Command claims_command() {
  using enum Flag::Kind;
  return {"claims",
          "List the claims, or explain and check one",
          "quadlaw claims lemma7",
          {{"ID", operands, "", "the claim to explain; a prefix explains all that start with it"},
           tier_flag(),
           check_seed_flag(),
           {"tsv", toggle, "", "only list: id, verdict, evidence, speed, label and title"}},
          show_claims};
}

}  // namespace quadlaw::cli
