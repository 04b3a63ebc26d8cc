#include "tests/cli/program.hpp"
#include "verify/core/registry.hpp"

namespace quadlaw::cli_test {

class Verify : public Program {
 protected:
  const verify::Claim& sandwich_ = *verify::select_claims({"prop6"}).front();
};

TEST_F(Verify, APrefixThatNamesNothingIsAnError) {
  refuses("verify theorem9", {"theorem9", "quadlaw claims"});
  refuses("verify prop6 theorem9", {"theorem9"});
  refuses("claims theorem9", {"theorem9"});
  refuses("verify --tier long", {"--tier", "quick or paper"});
}

TEST_F(Verify, TheLedgerAndItsJsonAgreeOnAClaim) {
  const std::string evidence(name(sandwich_.evidence));
  const std::string text = succeeds("verify " + sandwich_.id + " --seed 7 --json ledger.json");
  expect_in_order(
      text, {"Proposition 6\n", "holds", evidence, sandwich_.id, "seed 7", "Every claim reached"});
  const json claims = read_json("ledger.json").at("claims");
  ASSERT_EQ(claims.size(), 1);
  const json& claim = claims[0];
  EXPECT_EQ(claim.at("id"), sandwich_.id);
  EXPECT_EQ(claim.at("ref"), "Proposition 6");
  EXPECT_EQ(claim.at("evidence"), evidence);
  EXPECT_EQ(claim.at("verdict"), "holds");
  EXPECT_GT(claim.at("seconds"), 0);
  EXPECT_EQ(claim.at("wrong_variants").at(0).at("rejected"), true);
}

TEST_F(Verify, AnExplainedClaimGivesACommandThatReplaysIt) {
  const std::string text = succeeds("claims " + sandwich_.id + " --seed 3");
  expect_in_order(text, {"statement", "hypotheses", "method", "sizes", "false alarms", "verdict",
                         "margin", "wrong variant", "rejected", "replay", "--seed 3"});
  const std::string replay = split(text.substr(text.rfind("verify ")), '\n').at(0);
  expect_in_order(succeeds(replay), {"wrong variant", "rejected", "seed 3"});
}

TEST_F(Verify, TheListHasEveryClaimInOrderAndFitsTheTerminal) {
  std::vector<std::string> ids;
  for (const verify::Claim& claim : verify::all_claims()) ids.push_back(claim.id);
  const std::string list = succeeds("claims");
  expect_in_order(list, ids);
  expect_fits_the_terminal(list);

  std::vector<std::string> first_column;
  for (const std::string& row : split(succeeds("claims --tsv"), '\n')) {
    first_column.push_back(split(row, '\t').at(0));
  }
  EXPECT_EQ(first_column, ids);
}

}  // namespace quadlaw::cli_test
