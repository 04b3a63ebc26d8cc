#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

using Exponent = Program;
using SlowExponent = Program;

TEST_F(Exponent, TheEdgeOfTheRegimeIsRefusedThoughItsDoublesSumToMore) {
  refuses("exponent --alpha 0.1 --beta 0.4", {"α + β > ½", "--alpha 0.1", "--beta 0.4"});
  refuses("exponent --alpha 0.6 --beta 0.1 --expect -0.5", {"--expect"});
}

TEST_F(Exponent, ARunThatWouldTakeTooLongIsUndecidedAndSaysHowLong) {
  const Finished result =
      quadlaw("exponent --alpha 0.6 --beta 0.1 --max-seconds 1e-3 --json e.json");
  EXPECT_EQ(result.status, 3);
  expect_in_order(result.out, {"adjustments", "undecided", "would take about", "--max-seconds"});
  expect_fits_the_terminal(result.out);
  const json e = read_json("e.json");
  EXPECT_EQ(e.at("verdict"), "undecided");
  EXPECT_EQ(e.at("predicted"), 0.5);
  EXPECT_TRUE(e.at("measured").is_null());
  EXPECT_GT(e.at("estimated_seconds"), 1e-3);
}

TEST_F(Exponent, ASpectrumTooSteepToMeasureIsUndecided) {
  EXPECT_EQ(quadlaw("exponent --alpha 10 --beta 10 --max-seconds 1").status, 3);
}

TEST_F(SlowExponent, ThePapersIsSupported) {
  expect_in_order(succeeds("exponent --alpha 0.6 --beta 0.1 --json e.json"),
                  {"measured", "raw slope", "supported"});
  const json e = read_json("e.json");
  EXPECT_EQ(e.at("verdict"), "supported");
  EXPECT_EQ(e.at("tolerance"), 0.025);
  EXPECT_NEAR(e.at("measured"), 0.5, 0.02);
  EXPECT_LT(e.at("interval").at(0), e.at("measured"));
  EXPECT_GT(e.at("interval").at(1), e.at("measured"));
  EXPECT_GT(e.at("raw_slope"), 0);
}

TEST_F(SlowExponent, OneThatIsOffByFiveHundredthsFails) {
  EXPECT_EQ(quadlaw("exponent --alpha 0.6 --beta 0.1 --expect 0.45 --json e.json").status, 1);
  EXPECT_EQ(read_json("e.json").at("verdict"), "fails");
}

}  // namespace quadlaw::cli_test
