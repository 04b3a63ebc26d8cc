#include "reports/baseline.hpp"

#include <cmath>

#include "quadlaw/vector_target.hpp"
#include "reports/files.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {
namespace {

using Baseline = Program;

TEST_F(Baseline, TodaysNumbersAreTheCommittedOnes) {
  EXPECT_THAT(succeeds("baseline check"), HasSubstr("within their allowances"));
}

TEST_F(Baseline, EveryVectorTargetAndThreadCountGivesTheSameNumbers) {
  const reports::Baseline reference = reports::accept_changes({}, reports::measure_quantities(1));
  for_each_vector_target([&] {
    EXPECT_THAT(reports::baseline_changes(reference, reports::measure_quantities(4)),
                testing::IsEmpty())
        << vector_target();
  });
}

TEST_F(Baseline, ACheckNamesEachChangeAndAnUpdateRewritesOnlyThose) {
  succeeds("baseline update --file b.json");
  const json fresh = read_json("b.json");
  json edited = fresh;
  json& values = edited["quantities"];
  values["sgd.float64.risk_at_700"] = values["sgd.float64.risk_at_700"].get<double>() * (1 + 1e-8);
  values["flow.ideal"] = values["flow.ideal"].get<double>() * (1 + 1e-12);
  values.erase("theory.rank_floor");
  values["retired"] = 1;
  reports::write_file("b.json", edited.dump());

  const Finished check = quadlaw("baseline check --file b.json");
  EXPECT_EQ(check.status, 1);
  expect_in_order(check.out,
                  {"sgd.float64.risk_at_700 moved by 1.00e-08", "allowed 1e-10",
                   "theory.rank_floor is new", "retired is no longer computed", "Changes: 3"});
  EXPECT_EQ(read_json("b.json"), edited);

  succeeds("baseline update --file b.json");
  json expected = fresh;
  expected["quantities"]["flow.ideal"] = values["flow.ideal"];
  EXPECT_EQ(read_json("b.json"), expected);
}

TEST_F(Baseline, AFileThatIsNoBaselineIsRefusedAndKept) {
  refuses("baseline check --file missing.json", {"cannot read missing.json"});
  refuses("baseline accept", {"accept", "check"});
  reports::write_file("notes.txt", "my notes");
  refuses("baseline update --file notes.txt", {"notes.txt is not a baseline"});
  EXPECT_EQ(read("notes.txt"), "my notes");
  reports::write_file("later.json", R"({"format_version": 2, "quantities": {}})");
  refuses("baseline check --file later.json", {"format_version is 2"});
}

TEST_F(Baseline, NanIsAChangeThatCannotBeAccepted) {
  const std::vector<reports::Quantity> today{{"x", std::nan(""), 1e-4}};
  EXPECT_EQ(reports::baseline_changes({{"x", 1}}, today).size(), 1);
  EXPECT_THROW(reports::accept_changes({{"x", 1}}, today), std::runtime_error);
}

}  // namespace
}  // namespace quadlaw::cli_test
