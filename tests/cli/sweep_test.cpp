#include <csignal>

#include "reports/files.hpp"
#include "reports/table.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

namespace fs = std::filesystem;

class Sweep : public Program {
 protected:
  static void write_grid(const std::string& toml) { reports::write_file("g.toml", toml); }

  static std::vector<fs::path> run_folders() {
    if (!fs::exists("a/runs")) return {};
    return {fs::directory_iterator("a/runs"), fs::directory_iterator()};
  }

  static void refuses_grid(const std::string& toml, const std::vector<std::string>& pieces) {
    write_grid(toml);
    refuses("sweep g.toml --out out", pieces);
  }
};

TEST_F(Sweep, EachRowIsTheRunOfItsSettingsAndADivergedOneStopsNoOther) {
  write_grid("seed = [1, 2]\neta = [1e6, 0.01]\nd = 7\nsteps = 200");
  const Finished result = quadlaw("sweep g.toml --out a");
  EXPECT_EQ(result.status, 1);
  expect_in_order(result.out, {"4 runs", "Estimate", "Diverged", "seed = 2", "a/sweep.csv"});
  const std::string table = read("a/sweep.csv");
  expect_in_order(table, {"run,algorithm,", "diverged", "diverged", "finished", "finished"});
  EXPECT_THAT(reports::Table("a/sweep.csv").numbers("seed"), testing::ElementsAre(1, 2, 1, 2));

  succeeds("run --d 7 --steps 200 --eta 0.01 --seed 2 --out one");
  const std::string last = split(table, '\n').back();
  EXPECT_THAT(last, HasSubstr(",200," + read_json("one/run.json").at("excess_risk").dump() + ","));
  EXPECT_TRUE(read("a/runs/" + split(last, '"').at(1) + "/weights.npy") == read("one/weights.npy"));
}

TEST_F(Sweep, ShardsAtTheSameTimeGiveTheTableOfAnUnshardedSweep) {
  write_grid(
      "algorithm = ['sgd', 'stiefel']\nalign_samples = [20, 30]\nd = 7\nwidth = 2\nsteps = 300\n"
      "seed = [1, 2]");
  expect_in_order(quadlaw("sweep g.toml --out whole").err, {"no effect", "6 distinct runs"});
  EXPECT_THAT(succeeds("sweep g.toml --out a --shard 4/4"), HasSubstr("No table yet: 5 runs"));
  EXPECT_FALSE(fs::exists("a/sweep.csv"));
  std::vector<reports::Process> shards;
  for (const std::string shard : {"1/4", "2/4", "3/4", "9/9"}) {
    shards.push_back(start("sweep g.toml --out a --threads 1 --shard " + shard));
  }
  for (reports::Process& shard : shards) EXPECT_EQ(shard.wait().status, 0);
  EXPECT_EQ(read("a/sweep.csv"), read("whole/sweep.csv"));
}

TEST_F(Sweep, FinishedRunsAreSkippedAndOthersResumed) {
  write_grid("seed = [1, 2, 3]\nd = 7\nsteps = 200");
  succeeds("sweep g.toml --out a");
  const std::string table = read("a/sweep.csv");
  const std::vector<fs::path> runs = run_folders();
  const std::string finished = read(runs.at(0) / "run.json");
  for (const std::size_t i : {1, 2}) fs::remove(runs.at(i) / "run.json");
  reports::write_file(runs.at(2) / "checkpoint.bin", "cut");

  const Finished result = quadlaw("sweep g.toml --out a");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("corrupt"));
  expect_in_order(result.out, {"1 done, and 2 to do", "No table yet: 1 run"});
  EXPECT_FALSE(fs::exists("a/sweep.csv"));
  fs::remove_all(runs.at(2));
  succeeds("sweep g.toml --out a");
  EXPECT_EQ(read("a/sweep.csv"), table);
  EXPECT_EQ(read(runs.at(0) / "run.json"), finished);
}

TEST_F(Sweep, AnInterruptSavesTheRunAtWorkAndStartsNoOther) {
  write_grid("seed = [1, 2]\nd = 7\nsteps = 1e14");
  reports::Process sweep = start("sweep g.toml --out a --threads 1");
  wait_until([] { return !run_folders().empty() && !fs::is_empty(run_folders()[0]); });
  expect_in_order(quadlaw("sweep g.toml --out a --shard 1/2").err, {"seed = 1", "locked"});
  kill(sweep.id(), SIGINT);
  EXPECT_EQ(sweep.wait().status, 128 + SIGINT);
  ASSERT_EQ(run_folders().size(), 1);
  EXPECT_EQ(read_json(run_folders()[0] / "run.json").at("status"), "interrupted");
  EXPECT_FALSE(fs::exists("a/sweep.csv"));
}

TEST_F(Sweep, AGridMayGrowButNotChange) {
  write_grid("seed = [1]\nd = 7\nsteps = 20");
  succeeds("sweep g.toml --out a");
  write_grid("steps = 2e1 # as before\nseed = [2, 1]\nd = 7");
  EXPECT_THAT(succeeds("sweep g.toml --out a"), HasSubstr("1 done, and 1 to do"));
  succeeds("run --resume --steps 30 --out " + run_folders().at(0).string());
  refuses("sweep g.toml --out a", {"a/runs/run-", "other settings"});
  write_grid("seed = [1, 2]\nd = 8\nsteps = 20");
  refuses("sweep g.toml --out a", {"--out", "another grid", "seed = 2"});
  refuses("sweep g.toml --out a/runs", {"--out", "not a sweep"});
  reports::write_file("a/sweep.json", R"({"format_version": 2})");
  refuses("sweep g.toml --out a", {"a/sweep.json", "format version 2"});
}

TEST_F(Sweep, AUsersTextStaysTextInTheTable) {
  reports::write_file("=1+1,\"x\".csv", "sigma,lambda\n1,1\n");
  write_grid("spectrum = '=1+1,\"x\".csv'\nsteps = 5");
  succeeds("sweep g.toml --out a");
  EXPECT_THAT(read("a/sweep.csv"), HasSubstr(R"(,"'=1+1,""x"".csv",)"));
  reports::write_file("=1+1,\"x\".csv", "sigma,lambda\n2,1\n");
  refuses("sweep g.toml --out a", {"another grid"});
}

TEST_F(Sweep, ADryRunEstimatesWithinTheMemoryAndWritesNothing) {
  write_grid("seed = [1, 2]\nsteps = 1e15");
  expect_in_order(succeeds("sweep g.toml --out a --dry-run --memory-mb 0.01"),
                  {"2 to do", "years", "1 at a time"});
  EXPECT_FALSE(fs::exists("a"));
}

TEST_F(Sweep, EveryPointIsCheckedBeforeAnyWork) {
  refuses_grid("d = [8, 4]\nr = 6", {"g.toml line 2", "r", "d = 4"});
  refuses_grid("seeds = [1]", {"seeds", "nearest is 'seed'"});
  refuses_grid("d = []", {"line 1", "empty"});
  refuses_grid("d = [[1]]", {"line 1", "one number"});
  const std::string ten = " = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\n";
  refuses_grid("d" + ten + "r" + ten + "seed" + ten + "width" + ten + "steps" + ten,
               {"100000 points", "at most 10000"});
  succeeds("run --d 4 --width 2 --steps 0 --out w");
  refuses_grid("initial_weights = 'w/weights.npy'\nalgorithm = ['sgd', 'stiefel']",
               {"weights.npy", "orthonormal"});
  write_grid("steps = 1");
  for (const std::string shard : {"0/2", "3/2", "1", "1/2x", "-1/2"}) {
    refuses("sweep g.toml --out out --shard=" + shard, {"--shard", "from 1 to N"});
  }
  refuses("sweep g.toml", {"--out"});
  refuses("sweep g.toml --out g.toml/inside", {"--out"});
  refuses("sweep none.toml --out out", {"none.toml"});
}

}  // namespace quadlaw::cli_test
