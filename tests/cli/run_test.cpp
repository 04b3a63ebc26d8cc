#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "reports/files.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

namespace fs = std::filesystem;

class Training : public Program {
 protected:
  /// A run that does not end by itself, once it has made its folder.
  static reports::Process start_endless(const std::string& folder) {
    reports::Process process = start("run --d 8 --width 2 --steps 1e14 --out " + folder);
    wait_until([&] { return fs::exists(folder); });
    return process;
  }
};

TEST_F(Training, TheDefaultsLearnAndEveryFileIsWritten) {
  succeeds("run --out a/b");
  const json run = read_json("a/b/run.json");
  EXPECT_EQ(run.at("format_version"), 1);
  EXPECT_EQ(run.at("status"), "finished");
  EXPECT_GT(run.at("steps_per_second"), 0);
  EXPECT_GT(run.at("bias"), 0);
  EXPECT_EQ(run.at("config").at("d"), 256);
  EXPECT_EQ(run.at("config").at("width"), 32);
  EXPECT_EQ(run.at("config").at("precision"), "float64");
  for (const char* key : {"compiler", "version", "vector_target"}) {
    EXPECT_NE(run.at("build").at(key), "");
  }

  const auto curve = read_curve("a/b");
  EXPECT_EQ(curve.front()[0], 0);
  EXPECT_EQ(curve.back()[0], run.at("steps"));
  EXPECT_EQ(curve.back()[1], curve.back()[0] * run.at("config").at("eta").get<double>());
  EXPECT_EQ(curve.back()[2], run.at("excess_risk"));
  EXPECT_LT(curve.back()[2], curve.front()[2] / 2);

  EXPECT_EQ(fs::file_size("a/b/weights.npy"), 128 + 256 * 32 * 8);
  expect_in_order(read("a/b/risk.svg"), {"<svg", "ideal flow", "rank floor", "</svg>"});
  EXPECT_EQ(std::distance(fs::directory_iterator("a/b"), {}), 6);
}

TEST_F(Training, StiefelSgdLearnsInSinglePrecision) {
  succeeds("run --algorithm stiefel --precision float32 --d 65 --width 5 --out a");
  EXPECT_LT(read_curve("a").back()[2], 0.75 * read_curve("a").front()[2]);
  EXPECT_EQ(fs::file_size("a/weights.npy"), 128 + 65 * 5 * 4);
  EXPECT_THAT(read("a/risk.svg"), Not(HasSubstr("ideal flow")));
}

TEST_F(Training, TheSeedFixesTheResultAndThreadsDoNotChangeIt) {
  const std::string run = "run --d 25 --steps 2e3 --noise 0.1 ";
  succeeds(run + "--seed 18446744073709551615 --threads 1 --out one");
  succeeds(run + "--seed 18446744073709551615 --threads 4 --out four");
  succeeds(run + "--seed 18446744073709551614 --threads 1 --out other");
  EXPECT_NEAR(read_curve("one").back()[2], read_curve("four").back()[2], 1e-12);
  EXPECT_GT(std::abs(read_curve("one").back()[2] - read_curve("other").back()[2]), 1e-6);
}

TEST_F(Training, ADivergedRunSaysWhereAndKeepsItsCurveButNoResult) {
  const Finished result = quadlaw("run --eta 1e6 --out a");
  EXPECT_EQ(result.status, 1);
  const json run = read_json("a/run.json");
  EXPECT_EQ(run.at("status"), "diverged");
  EXPECT_THAT(result.out, HasSubstr("diverged at step " + run.at("steps").dump() + "."));
  EXPECT_TRUE(run.at("excess_risk").is_null());
  EXPECT_TRUE(run.at("bias").is_null());
  EXPECT_FALSE(fs::exists("a/weights.npy"));
  EXPECT_TRUE(fs::exists("a/risk.svg"));
  EXPECT_EQ(read_curve("a").at(0)[0], 0);
  for (const auto& row : read_curve("a")) EXPECT_TRUE(std::isfinite(row[2]));
}

TEST_F(Training, AnInterruptedRunKeepsTheWeightsOfItsLastStep) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const std::string folder = std::to_string(signal);
    reports::Process process = start_endless(folder);
    kill(process.id(), signal);
    EXPECT_EQ(process.wait().status, 128 + signal);
    const json run = read_json(folder + "/run.json");
    EXPECT_EQ(run.at("status"), "interrupted");
    EXPECT_EQ(read_curve(folder).back()[0], run.at("steps"));

    succeeds("run --d 8 --width 2 --out whole --steps " + run.at("steps").dump());
    EXPECT_EQ(read(folder + "/weights.npy"), read("whole/weights.npy"));
    fs::remove_all("whole");
  }
}

TEST_F(Training, StiefelWidthIsRefusedAboveDAndNoticedAtD) {
  refuses("run --algorithm stiefel --d 4 --width 5 --out out", {"--width", "d = 4"});
  const Finished result = quadlaw("run --algorithm stiefel --d 4 --width 4 --delta 1 --out a");
  EXPECT_EQ(result.status, 0);
  expect_in_order(result.err, {"gradient vanishes", "--delta has no effect"});
}

TEST_F(Training, WhatCannotFitInMemoryIsRefusedWithTheAmount) {
  refuses("run --d 1e9 --width 1000 --out out", {"needs", "TB of memory", "--d"});
  refuses("run --width 1e15 --out out", {"needs", "TB of memory", "--width"});
}

TEST_F(Training, AFolderThatHoldsAnythingIsLeftAlone) {
  fs::create_directory("a");
  succeeds("run --d 4 --steps 0 --out a");
  const std::string before = read("a/run.json");
  refuses("run --d 5 --out a", {"--out", "nothing is overwritten"});
  refuses("run --d 5 --out a/run.json", {"--out"});
  refuses("run --steps 1e14 --out a/run.json/inside", {"--out", "can write to"});
  EXPECT_EQ(read("a/run.json"), before);
}

TEST_F(Training, AMissingOrFailingGnuplotCostsOnlyThePlot) {
  fs::create_directory("broken");
  reports::write_file("broken/gnuplot", "#!/bin/sh\nexit 1\n");
  fs::permissions("broken/gnuplot", fs::perms::owner_all);
  for (const std::string path : {"missing", "broken"}) {
    const Finished result = start("run --d 4 --steps 9 --out a", {"env", "PATH=" + path}).wait();
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("risk.svg was not drawn"));
    EXPECT_EQ(read_json("a/run.json").at("status"), "finished");
    EXPECT_FALSE(fs::exists("a/risk.svg"));
    fs::remove_all("a");
  }
}

TEST_F(Training, AWriteThatFailsLeavesNothingThatReadsAsComplete) {
  const Finished result = start("run --steps 9 --out a", {"prlimit", "--fsize=20000"}).wait();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("checkpoint.bin"));
  EXPECT_TRUE(fs::is_empty("a"));
}

TEST_F(Training, OtherActivationsLearnAndGetNoQuadraticTheory) {
  for (const std::string name : {"relu2", "gelu"}) {
    succeeds(fmt::format("run --d 32 --width 8 --activation {0} --out {0}", name));
    EXPECT_EQ(read_json(name + "/run.json").at("config").at("activation"), name);
    EXPECT_LT(read_curve(name).back()[2], read_curve(name).front()[2] / 2);
    EXPECT_THAT(read(name + "/risk.svg"), Not(testing::ContainsRegex("flow|floor")));
    EXPECT_THAT(read(name + "/modes.svg"), HasSubstr("no escape time is predicted"));
    refuses("run --out out --algorithm stiefel --activation " + name, {"--activation", "sgd"});
  }
}

TEST_F(Training, TheFirstModeEscapesNearTheTimeThatThePlotGives) {
  succeeds("run --d 256 --width 16 --alpha 1 --beta 0 --steps 6e4 --out a");
  succeeds("predict --d 256 --width 16 --alpha 1 --beta 0 --json p.json");
  const double escape = read_json("p.json").at("escape_times").at(0).at("sgd");
  EXPECT_THAT(read("a/modes.svg"), HasSubstr(fmt::format("mode 1: predicted at {:.3g}", escape)));
  expect_in_order(read("a/trajectory.csv"), {"bias_error,overlap_1,", ",overlap_16\n"});
  const auto curve = read_curve("a");
  const auto half = std::ranges::find_if(curve, [](const auto& row) { return row.at(5) > 0.5; });
  ASSERT_NE(half, curve.end());
  EXPECT_NEAR(half->at(1) / escape, 1, 0.3);
}

TEST_F(Training, SampledAlignmentIsShownBesideTheIdealAndNearsIt) {
  const auto shortfall = [](const std::string& samples) {
    expect_in_order(succeeds("run --algorithm stiefel --d 24 --width 4 --steps 3e3 --out " +
                             samples + " --align-samples " + samples),
                    {samples + " fresh samples", "ideally aligned", "λ =", "rank", "gap"});
    const json run = read_json(samples + "/run.json");
    const json& alignment = run.at("alignment");
    EXPECT_EQ(alignment.at("certified"), true);
    EXPECT_LE(alignment.at("gap"), 1e-4);
    EXPECT_LE(alignment.at("rank"), 4);
    return alignment.at("excess_risk").get<double>() - run.at("excess_risk").get<double>();
  };
  const double many = shortfall("20000");
  EXPECT_GT(many, 0);
  EXPECT_LT(many, shortfall("50") / 10);
  EXPECT_THAT(quadlaw("run --steps 1 --align-samples 9 --out a").err, HasSubstr("no effect"));
  refuses("run --algorithm stiefel --align-samples 1e14 --out out", {"memory", "--align-samples"});
}

TEST_F(Training, OnlyATerminalGetsTheBar) {
  const std::string run = "run --d 4 --steps 100 --out ";
  EXPECT_THAT(quadlaw(run + "a").err, Not(HasSubstr("\r")));
  if (!std::filesystem::exists("/dev/pts/ptmx")) GTEST_SKIP() << "this system has no terminals";
  const std::string command = "'" QUADLAW_PROGRAM "' " + run + "b";
  expect_in_order(reports::Process({"script", "-qec", command, "typescript"}).wait().out,
                  {"training [", "left", "Finished"});
}

}  // namespace quadlaw::cli_test
