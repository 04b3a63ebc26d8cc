#include "reports/files.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

class Config : public Program {
 protected:
  static void refuses_file(const std::string& toml, const std::vector<std::string>& pieces) {
    reports::write_file("c.toml", toml);
    refuses("run --config c.toml --out out", pieces);
  }
};

TEST_F(Config, KeysActAsFlagsInAnySpellingAndFlagsWin) {
  reports::write_file("c.toml",
                      "\uFEFFD = 9\r\nwidth = 5\r\nAlpha = 1\r\nINIT_SCALE = 0.1 # small\r\n"
                      "steps = 1e2\r\nprecision = 'Float32'\r\nseed = 9007199254740993\r\n");
  succeeds("run --config c.toml --width 2 --out keys");
  succeeds(
      "run --d 9 --width 2 --alpha 1 --init-scale 0.1 --steps 100 --precision float32 "
      "--seed 9007199254740993 --out flags");
  EXPECT_EQ(read_json("keys/run.json").at("config"), read_json("flags/run.json").at("config"));
  EXPECT_EQ(read("keys/weights.npy"), read("flags/weights.npy"));
}

TEST_F(Config, APathIsRelativeToTheFile) {
  succeeds("run --d 3 --steps 10 --out study/first");
  reports::write_file("study/c.toml", "initial-weights = 'first/weights.npy'\nout = 'second'");
  succeeds("run --config study/c.toml --steps 0");
  EXPECT_EQ(read("study/second/weights.npy"), read("study/first/weights.npy"));
}

TEST_F(Config, AnEmptyFileGetsANotice) {
  reports::write_file("c.toml", "");
  EXPECT_THAT(quadlaw("run --config c.toml --steps 1 --out a").err, HasSubstr("sets nothing"));
}

TEST_F(Config, AMisspeltKeyIsNamedWithTheNearest) {
  refuses_file("d = 4\nalhpa = 1", {"c.toml line 2", "alhpa", "nearest is 'alpha'"});
  refuses_file("num_steps = 1", {"num_steps", "nearest is 'steps'"});
}

TEST_F(Config, EachFaultIsNamedWithItsLineAndItsMend) {
  refuses_file("[run]\nd = 4", {"line 1", "run", "top level"});
  refuses_file("d = '4'", {"line 1", "d", "string", "without quotes"});
  refuses_file("d = [4, 8]", {"array", "one number"});
  refuses_file("algorithm = 1", {"algorithm", "in quotes"});
  refuses_file("\nalpha = nan", {"line 2", "alpha", "finite"});
  refuses_file("\n\nalpha = 0,35", {"line 3", "0.35"});
  refuses_file("init_scale = 1\ninit-scale = 2", {"another spelling"});
  refuses_file("samples = ''", {"samples", "give a path"});
  refuses("run --config none.toml --out out", {"--config", "none.toml"});
  refuses("run --config . --out out", {"--config"});
}

}  // namespace quadlaw::cli_test
