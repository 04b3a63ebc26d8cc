#include <fmt/format.h>

#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

using Usage = Program;

TEST_F(Usage, HelpListsTheCommandsAndEachHasAnExample) {
  const std::string help = succeeds("--help");
  expect_fits_the_terminal(help);
  for (const std::string command : {"claims", "verify", "predict", "run", "exponent", "sweep"}) {
    EXPECT_THAT(help, HasSubstr(command));
    const std::string own = succeeds(command + " --help");
    EXPECT_THAT(own, HasSubstr("Example: quadlaw " + command));
    expect_fits_the_terminal(own);
  }
}

TEST_F(Usage, TheVersionIsPrinted) {
  EXPECT_THAT(succeeds("--version"), testing::MatchesRegex("quadlaw [0-9.]+\n"));
}

TEST_F(Usage, NoCommandIsBadInput) { refuses("", {"[OPTIONS]", "verify"}); }

TEST_F(Usage, AMisspeltCommandOrFlagNamesTheNearest) {
  refuses("verfy", {"'verfy'", "'verify'"});
  refuses("run --widht 3 --out out", {"'--widht'", "'--width'"});
  refuses("run --init_scale=3 --out out", {"'--init_scale'", "'--init-scale'"});
  refuses("verify --sed 3", {"'--sed'", "'--seed'"});
}

TEST_F(Usage, AMissingFlagOrValueIsNamed) {
  refuses("run", {"--out"});
  refuses("run --out out --alpha", {"--alpha"});
  refuses("predict --alpha 1", {"--beta"});
}

TEST_F(Usage, ABadDecayIsRefusedByEveryCommandThatTakesOne) {
  for (const std::string command : {"run --out out", "predict", "exponent"}) {
    for (const std::string value : {"nan", "inf", "-1", "0,35", "0.35x", "1e999", "0x1p-1"}) {
      refuses(fmt::format("{} --beta 0.6 --alpha {}", command, value), {"--alpha", value, "0.35"});
    }
  }
}

TEST_F(Usage, EachBadSettingOfARunIsNamed) {
  for (const std::string setting : {"--d 0",
                                    "--d 2.5",
                                    "--d 1e16",
                                    "--r 257",
                                    "--r 0",
                                    "--width 0",
                                    "--beta -0.1",
                                    "--eta 0",
                                    "--eta inf",
                                    "--delta -1",
                                    "--noise -1",
                                    "--steps -1",
                                    "--steps 1.5",
                                    "--seed -1",
                                    "--seed 18446744073709551616",
                                    "--init-scale 0",
                                    "--threads -2",
                                    "--algorithm adam",
                                    "--precision float16",
                                    "--activation tanh",
                                    "--align-samples 4",
                                    "--checkpoint-seconds -1"}) {
    refuses("run --out out " + setting, split(setting, ' '));
  }
  refuses("run --out out --eta 1e-30", {"--steps"});
}

TEST_F(Usage, AnUnwritableJsonPathIsFoundBeforeTheWork) {
  for (const std::string command :
       {"verify --tier paper", "predict --alpha 1 --beta 1", "exponent --alpha 0.6 --beta 0.1"}) {
    refuses(command + " --json no/such/folder.json", {"--json", "no/such/folder.json"});
    refuses(command + " --json .", {"--json"});
  }
}

}  // namespace quadlaw::cli_test
