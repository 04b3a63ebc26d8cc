// `quadlaw verify`, `quadlaw report` and `quadlaw claims`.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/command.hpp"
#include "cli/output_folder.hpp"
#include "cli/progress.hpp"
#include "reports/claim_text.hpp"
#include "reports/ledger_json.hpp"
#include "reports/ledger_markdown.hpp"
#include "reports/report_page.hpp"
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

/// Where the page goes. An earlier report is replaced, and nothing else is.
std::filesystem::path report_path(const Arguments& arguments) {
  std::filesystem::path page = arguments.path("out").value() / "index.html";
  try {
    create_directories(page.parent_path());
    if (exists(page) && !reports::is_report_page(page)) {
      arguments.refuse("out", "its index.html is not a report, and is kept; name another folder");
    }
    reports::require_writable(page);
  } catch (const std::system_error& error) {
    refuse_folder(arguments, error);
  }
  return page;
}

/// Returns whether every floating-point routine is as accurate as it should be.
bool write_report(const std::filesystem::path& path, const reports::Ledger& ledger) {
  const std::vector<verify::Accuracy> accuracy = verify::measure_accuracy(ledger.context.seed);
  const reports::ReportPage page = reports::report_page(ledger, accuracy);
  reports::write_file(path, page.html);
  for (const std::string& why : page.missing) notice(why);
  for (const verify::Accuracy& row : accuracy) {
    if (row.passes()) continue;
    fmt::print("{} is off by {:.2g} at {}\n", row.routine, row.peak, row.worst_input);
  }
  fmt::print("The report is {}\n", path.string());
  return std::ranges::all_of(accuracy, &verify::Accuracy::passes);
}

/// With --out, which only `report` has, it writes the page too.
int verify_claims(const Arguments& arguments) {
  const auto claims = verify::select_claims(arguments.operands);
  const verify::Context context = read_context(arguments);
  const auto json = arguments.output_file("json");
  const auto page = arguments.has("out") ? std::optional(report_path(arguments)) : std::nullopt;
  const reports::Ledger ledger = check_claims(claims, context);
  if (json) reports::write_ledger_json(*json, ledger);
  fmt::print("{}", reports::ledger_text(ledger, arguments.has("verbose")));
  if (page && !write_report(*page, ledger)) return kFailed;
  return ledger_exit_code(ledger);
}

int show_claims(const Arguments& arguments) {
  const auto claims = verify::select_claims(arguments.operands);
  const verify::Context context = read_context(arguments);
  if (arguments.has("markdown")) {
    fmt::print("{}", reports::ledger_markdown(claims));
    return kDone;
  }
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

Command report_command() {
  Command command = verify_command();
  command.name = "report";
  command.summary = "Do as verify does, and write the result as one HTML page";
  command.example = "quadlaw report --out report";
  command.flags.push_back({"out", Flag::Kind::path, "DIR", "the folder for index.html", true});
  return command;
}

Command claims_command() {
  using enum Flag::Kind;
  return {"claims",
          "List the claims, or explain and check one",
          "quadlaw claims lemma7",
          {{"ID", operands, "", "the claim to explain; a prefix explains all that start with it"},
           tier_flag(),
           check_seed_flag(),
           {"tsv", toggle, "", "only list: id, verdict, evidence, speed, label and title"},
           {"markdown", toggle, "", "only list, with the errata, as Markdown"}},
          show_claims};
}

}  // namespace quadlaw::cli
