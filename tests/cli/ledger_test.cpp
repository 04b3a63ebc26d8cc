// The ledger on made-up claims, since no real one fails or is undecided.
#include "reports/ledger_json.hpp"

#include <cmath>
#include <deque>

#include "reports/claim_text.hpp"
#include "reports/text.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

using verify::Evidence;
using verify::Severity;
using verify::Verdict;

class Ledger : public Program {
 protected:
  Ledger() {
    add("a.typo", Evidence::exact, Verdict::erratum).erratum = {Severity::typo, "slip", "harmless"};
    add("b.gap", Evidence::exact, Verdict::proof_gap).note = "step two";
    add("c.run", Evidence::simulated, Verdict::supported).false_alarm = std::nullopt;
    add("d.result", Evidence::certified, Verdict::erratum).erratum = {Severity::result, "x < 0",
                                                                      "the rest survives"};
    add("e.proof", Evidence::proved, Verdict::holds).false_alarm = 1e-6;
    add("f.with_an_id_too_long_for_its_column", Evidence::sampled, Verdict::holds).false_alarm =
        2e-6;
    add("g.figure", Evidence::simulated, Verdict::not_reproduced);
    verify::Claim& loose = add("h.loose", Evidence::none, Verdict::unchecked);
    loose.note = "no constant is given";
    loose.run = {};
  }

  verify::Claim& add(const std::string& id, Evidence evidence, Verdict verdict,
                     const verify::Outcome& check = verify::at_most(1, 4, "error")) {
    const verify::Outcome refuted = verify::exactly(false, "at x = 3");
    return claims_.emplace_back(
        verify::Claim{.id = id,
                      .ref = "Lemma 1",
                      .title = "a title that takes all the fifty-two columns allowed",
                      .statement = "x ≥ 0",
                      .evidence = evidence,
                      .verdict = verdict,
                      .run = [=](const verify::Context&) {
                        return verify::Findings{check, {{"flipped", refuted}}, refuted};
                      }});
  }

  reports::Ledger judged() const {
    reports::Ledger ledger;
    for (const verify::Claim& claim : claims_) ledger.results.push_back(verify::judge(claim, {}));
    return ledger;
  }

 private:
  std::deque<verify::Claim> claims_;
};

TEST_F(Ledger, TheSummaryLeadsWithWhatHoldsAndRanksErrataBySeverity) {
  expect_in_order(reports::ledger_summary(judged()),
                  {"8 claims", "holds             2", "proved", "sampled", "only simulated",
                   "erratum           2", "d.result", "a.typo", "b.gap", "g.figure", "h.loose",
                   "sum to 3e-06", "1 claim with a tolerance from pilot", "Every claim reached"});
}

TEST_F(Ledger, AnErratumShowsWhatWasPrintedTheWitnessTheCorrectionAndTheConsequence) {
  const std::string text = reports::ledger_text(judged(), false);
  expect_in_order(text, {"Errata", "d.result", "x < 0", "at x = 3", "x ≥ 0", "the rest survives",
                         "a.typo", "step two", "no constant is given", "Summary"});
  expect_fits_the_terminal(text);
}

TEST_F(Ledger, AnExplanationShowsTheRecordAndTheMargin) {
  const reports::Ledger ledger = judged();
  expect_in_order(reports::record_text(*ledger.results[0].claim), {"typo", "slip", "harmless"});
  EXPECT_THAT(reports::record_text(*ledger.results[2].claim), HasSubstr("pilot runs"));
  EXPECT_THAT(reports::record_text(*ledger.results[4].claim), HasSubstr("at most 1e-06"));
  expect_in_order(reports::findings_text(ledger.results[0], {}), {"25%", "flipped: rejected"});
}

TEST_F(Ledger, ANanResidualFailsAndItsErratumIsNotReportedAsOne) {
  add("i.nan", Evidence::exact, Verdict::erratum, verify::at_most(std::nan(""), 1, "residual"))
      .erratum = {Severity::result, "unconfirmed", "none"};
  add("j.open", Evidence::proved, Verdict::holds, {verify::Truth::undecided, "out of time"});
  const std::string text = reports::ledger_text(judged(), false);
  expect_in_order(text, {"Undecided", "out of time", "Failed checks", "i.nan", "residual nan",
                         "holds             2", "erratum           2", "2 claims did NOT"});
  EXPECT_THAT(text, Not(HasSubstr("unconfirmed")));

  reports::write_ledger_json("ledger.json", judged());
  const json claims = read_json("ledger.json").at("claims");
  EXPECT_EQ(claims.at(3).at("erratum").at("witness"), "at x = 3");
  EXPECT_EQ(claims.at(8).at("verdict"), "fails");
  EXPECT_TRUE(claims.at(8).at("erratum").is_null());
  EXPECT_EQ(claims.at(9).at("verdict"), "undecided");
}

TEST(Text, ColumnsCountCharactersButNotAccents) { EXPECT_EQ(reports::columns("‖W\u0302‖ ≤ η"), 7); }

TEST(Text, AmountsComeInUnitsThatSuitThem) {
  EXPECT_EQ(reports::duration_text(2.54), "2.5 s");
  EXPECT_EQ(reports::duration_text(5400), "1.5 h");
  EXPECT_EQ(reports::bytes_text(2.56e11), "256 GB");
}

}  // namespace quadlaw::cli_test
