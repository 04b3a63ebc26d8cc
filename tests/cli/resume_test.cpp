#include <csignal>

#include "reports/checksum.hpp"
#include "reports/files.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

namespace fs = std::filesystem;

class Resume : public Program {
 protected:
  /// Expects folder `a` to hold what one unbroken run with these settings gives.
  static void expect_unbroken(const std::string& settings) {
    SCOPED_TRACE(settings);
    const json run = read_json("a/run.json");
    succeeds("run --out whole " + settings + " --steps " + run.at("steps").dump());
    for (const std::string file : {"/weights.npy", "/trajectory.csv"}) {
      EXPECT_TRUE(read("a" + file) == read("whole" + file)) << file;
    }
    EXPECT_EQ(run.at("alignment"), read_json("whole/run.json").at("alignment"));
    fs::remove_all("whole");
  }

  /// Returns once the run in `a` has saved steps beyond those that it started from.
  static reports::Process start_and_save(const std::string& arguments) {
    reports::Process process = start("run --out a --checkpoint-seconds 0 " + arguments);
    wait_until([] { return fs::exists("a/checkpoint.bin") && !fs::exists("a/run.json"); });
    const std::uintmax_t first = fs::file_size("a/checkpoint.bin");
    wait_until([&] { return fs::file_size("a/checkpoint.bin") > first + 100; });
    return process;
  }
};

TEST_F(Resume, ARaisedRunHasTheBytesOfAnUnbrokenOne) {
  for (const std::string settings :
       {"--d 7", "--d 7 --precision float32 --noise 0.1 --activation gelu",
        "--d 7 --width 3 --algorithm stiefel --eta 0.05 --align-samples 40",
        "--d 7 --width 6 --algorithm stiefel --eta 0.3 --precision float32"}) {
    succeeds("run --out a --steps 333 " + settings);
    succeeds("run --resume --out a --steps 640 --threads 2");
    EXPECT_THAT(succeeds("run --resume --out a --steps 1000 " + settings), HasSubstr("Resuming"));
    EXPECT_EQ(read_json("a/run.json").at("steps"), 1000);
    expect_unbroken(settings);
    fs::remove_all("a");
  }
}

TEST_F(Resume, AKillAtAnyStageLeavesNoResultAndCostsNoBits) {
  succeeds("run --out a --d 8 --width 2 --steps 50");
  reports::Process killed = start_and_save("--resume --steps 1e14");
  refuses("run --resume --out a", {"a is locked"});
  kill(killed.id(), SIGKILL);
  killed.wait();
  for (const char* file : {"a/run.json", "a/weights.npy", "a/trajectory.csv"}) {
    EXPECT_FALSE(fs::exists(file)) << file;
  }
  reports::write_file("a/weights.npy.77.partial", "half");

  reports::Process stopped = start_and_save("--resume");
  kill(stopped.id(), SIGTERM);
  const Finished result = stopped.wait();
  EXPECT_EQ(result.status, 128 + SIGTERM);
  expect_in_order(result.out, {"Resuming from step", "Interrupted", "--resume"});
  EXPECT_EQ(std::distance(fs::directory_iterator("a"), {}), 6);
  expect_unbroken("--d 8 --width 2");
}

TEST_F(Resume, ARunKilledWhileWritingItsResultsWritesThemAgain) {
  for (const std::string steps : {"0", "64", "70"}) {
    succeeds("run --out a --d 7 --steps " + steps);
    EXPECT_THAT(succeeds("run --resume --out a"), HasSubstr("already finished"));
    for (const char* file : {"a/run.json", "a/weights.npy"}) fs::remove(file);
    succeeds("run --resume --out a");
    expect_unbroken("--d 7");
    fs::remove_all("a");
  }
}

TEST_F(Resume, AFullDiskKeepsTheLastCheckpoint) {
  succeeds("run --out a --d 7 --steps 10");
  const std::string before = read("a/run.json");
  const auto resume_within = [](std::uintmax_t bytes) {
    const Finished result = start("run --resume --out a --steps 1000 --checkpoint-seconds 0",
                                  {"prlimit", "--fsize=" + std::to_string(bytes)})
                                .wait();
    EXPECT_EQ(result.status, 1);
    expect_in_order(result.err, {"checkpoint.bin", "resume"});
  };
  resume_within(500);
  EXPECT_EQ(read("a/run.json"), before);
  resume_within(fs::file_size("a/checkpoint.bin") + 2500);
  EXPECT_EQ(std::distance(fs::directory_iterator("a"), {}), 1);
  EXPECT_THAT(succeeds("run --resume --out a"), HasSubstr("Resuming from step"));
  EXPECT_EQ(read_json("a/run.json").at("steps"), 1000);
  expect_unbroken("--d 7");
}

TEST_F(Resume, AChangedSettingIsRefusedByName) {
  succeeds("run --out a --d 7 --width 3 --algorithm stiefel --steps 100");
  const std::string before = read("a/checkpoint.bin");
  for (const std::string change :
       {"--d 6", "--seed 2", "--eta 0.1", "--algorithm sgd", "--precision float32", "--steps 99",
        "--align-samples 50", "--initial-weights a/weights.npy"}) {
    refuses("run --resume --out a " + change, {split(change, ' ')[0], "the run was started"});
  }
  refuses("run --out a", {"nothing is overwritten", "--resume"});
  refuses("run --resume --out out", {"--out", "no checkpoint.bin"});
  refuses("run --resume", {"--out"});
  EXPECT_TRUE(read("a/checkpoint.bin") == before);
}

TEST_F(Resume, AnInputFileMayMoveButNotChange) {
  reports::write_file("s.csv", "sigma,lambda\n1,1\n0.5,0.5\n");
  succeeds("run --out data --d 100 --width 3 --steps 0");
  fs::rename("data/weights.npy", "s.npy");
  succeeds("run --out a --spectrum s.csv --samples s.npy --steps 37");
  fs::rename("s.csv", "moved.csv");
  refuses("run --resume --out a --steps 100", {"spectrum", "s.csv", "has gone"});
  succeeds("run --resume --out a --steps 100 --spectrum moved.csv");
  expect_unbroken("--spectrum moved.csv --samples s.npy");

  reports::write_file("moved.csv", "sigma,lambda\n1,1\n0.5,0.4\n");
  refuses("run --resume --out a", {"moved.csv", "has changed"});
  reports::write_file("s.npy", read("s.npy").replace(200, 1, "x"));
  refuses("run --resume --out a", {"s.npy", "has changed"});
}

TEST_F(Resume, ADamagedOrLaterFileIsRefusedByName) {
  succeeds("run --out a --d 7 --steps 100");
  const std::string good = read("a/checkpoint.bin");
  std::string flipped = good;
  flipped[good.size() - 40] ^= 1;
  for (const std::string& bytes :
       {std::string(), good.substr(0, 25), good.substr(0, good.size() - 1), flipped}) {
    reports::write_file("a/checkpoint.bin", bytes);
    refuses("run --resume --out a", {"a/checkpoint.bin", "truncated or corrupt"});
  }
  reports::write_file("a/checkpoint.bin", "quadlaw checkpoint 2\n");
  refuses("run --resume --out a", {"a/checkpoint.bin", "format version 2"});
  reports::write_file("a/run.json", R"({"format_version": 3})");
  refuses("run --resume --out a", {"a/run.json", "format version 3"});
  reports::write_file("a/run.json", "{");
  refuses("run --resume --out a", {"a/run.json", "damaged"});
}

TEST_F(Resume, AnotherInstructionSetGetsANotice) {
  succeeds("run --out a --d 7 --steps 100");
  const std::string target = read_json("a/run.json").at("build").at("vector_target");
  std::string bytes = read("a/checkpoint.bin");
  bytes.resize(bytes.size() - reports::kChecksumDigits);
  bytes[bytes.find(target, bytes.find("vector_target"))] = '?';
  reports::write_file("a/checkpoint.bin", bytes + reports::checksum({bytes}));
  const Finished result = quadlaw("run --resume --out a --steps 200");
  EXPECT_EQ(result.status, 0);
  expect_in_order(result.err, {"vector_target", target, "rounding"});
}

}  // namespace quadlaw::cli_test
