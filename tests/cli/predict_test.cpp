#include <fmt/format.h>

#include <cmath>

#include "reports/files.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

class Predict : public Program {
 protected:
  static json predict(const std::string& flags) {
    expect_fits_the_terminal(succeeds("predict --json p.json " + flags));
    return read_json("p.json");
  }
};

TEST_F(Predict, ASmallModelMatchesArithmeticByHand) {
  // σ = s · Z = (1, 1/2, 1/3), so Z² = 49/36 and s₁ = τ₁ = 6/7. Mode 1 starts at 1/3.
  const json p = predict("--alpha 0 --beta 1 --d 3 --width 2");
  EXPECT_EQ(p.at("time_exponent"), 0.5);
  EXPECT_EQ(p.at("width_exponent"), 1);
  EXPECT_EQ(p.at("rate_exponent"), 2);
  EXPECT_NEAR(p.at("effective_dimension"), 11.0 / 6, 1e-12);
  EXPECT_NEAR(p.at("rank_floor"), 4.0 / 49, 1e-12);
  EXPECT_NEAR(p.at("escape_times").at(0).at("sgd"), std::log(11.0 / 7) * 7 / 12, 1e-12);
  EXPECT_NEAR(p.at("flow").back().at("excess_risk"), 4.0 / 49, 1e-3);
}

TEST_F(Predict, TheLargestSizesGiveAFallingFiniteCurve) {
  const json p = predict("--alpha 0.6 --beta 0.1 --d 1e15 --width 1e9");
  EXPECT_NEAR(p.at("effective_dimension").get<double>() / std::pow(1e15, 0.9), 1 / 0.9, 1e-9);
  double before = 1;
  for (const json& point : p.at("flow")) {
    const double risk = point.at("excess_risk");
    EXPECT_LE(risk, before + 1e-9);
    before = risk;
  }
  EXPECT_LT(before, 1e-3);
}

TEST_F(Predict, TheRegimeIsJudgedOnTheDecimalsAsTyped) {
  for (const std::string pair : {"0.1 --beta 0.4", "1E-1 --beta 040e-2", "0 --beta .5"}) {
    EXPECT_THAT(succeeds("predict --alpha " + pair), HasSubstr("needs α + β > ½"));
    EXPECT_TRUE(predict("--alpha " + pair).at("time_exponent").is_null());
  }
  EXPECT_DOUBLE_EQ(predict("--alpha 0.01e+1 --beta 0.40000000000000000001").at("width_exponent"),
                   2e-20);
}

TEST_F(Predict, ItsSettingsAreTheOnesThatARunTakes) {
  const std::string model = "--alpha 0.5 --beta 0.5 --d 12 --width 3 --noise 0.5";
  const json p = predict(model);
  for (const std::string algorithm : {"sgd", "stiefel"}) {
    succeeds(fmt::format("run {0} --algorithm {1} --out {1}", model, algorithm));
    const json config = read_json(algorithm + "/run.json").at("config");
    for (const char* key : {"eta", "delta", "steps"}) {
      EXPECT_EQ(config.at(key), p.at(algorithm).at(key)) << key;
    }
  }
}

TEST_F(Predict, StiefelSgdIsLeftOutWhereItCannotLearn) {
  EXPECT_TRUE(predict("--alpha 1 --beta 1 --d 4 --width 9").at("stiefel").is_null());
}

TEST_F(Predict, JsonIsWrittenThroughALinkAndLeavesNothingElse) {
  reports::write_file("target.json", "old");
  std::filesystem::create_symlink("target.json", "p.json");
  predict("--alpha 1 --beta 1");
  EXPECT_EQ(read_json("target.json").at("format_version"), 1);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("."), {}), 2);
}

}  // namespace quadlaw::cli_test
