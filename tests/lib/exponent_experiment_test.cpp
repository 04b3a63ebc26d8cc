#include "quadlaw/exponent_experiment.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace quadlaw {
namespace {

/// Small enough for a unit test, so too small to decide within 0.025.
ExponentDesign toy_design() {
  return {{0.5, 0.5, 12, 12}, 12, 1e-3, 2, 6, 0.004, 0.05, 6, 9 * 45000};
}

TEST(ExponentExperiment, JudgesAnIntervalByWhereAllOfItLies) {
  EXPECT_EQ(judge_exponent({0.48, 0.52}, 0.5), Agreement::agrees);
  EXPECT_EQ(judge_exponent({0.47, 0.52}, 0.5), Agreement::undecided);
  EXPECT_EQ(judge_exponent({0.48, 0.53}, 0.5), Agreement::undecided);
  EXPECT_EQ(judge_exponent({0.53, 0.55}, 0.5), Agreement::disagrees);
  EXPECT_EQ(judge_exponent({0.40, 0.47}, 0.5), Agreement::disagrees);
  EXPECT_EQ(judge_exponent({std::nan(""), std::nan("")}, 0.5), Agreement::undecided);
}

TEST(ExponentExperiment, ShrinksForSteepSpectraAndRefusesFlatOnes) {
  EXPECT_EQ(design_exponent_experiment(1, 0.25).last_mode, 16);
  EXPECT_LT(design_exponent_experiment(2, 1).last_mode, 16);
  EXPECT_EQ(design_exponent_experiment(500, 500).total_steps, HUGE_VAL);
  EXPECT_THROW(design_exponent_experiment(0.25, 0.25), std::invalid_argument);
  EXPECT_THROW(design_exponent_experiment(2, -1), std::invalid_argument);
  EXPECT_GT(estimate_seconds(design_exponent_experiment(8, 3)), 1e6);
}

TEST(ExponentExperiment, ItsIntervalHoldsItsEstimateAndTheTrueExponent) {
  const auto result = measure_exponent(toy_design(), 1);
  ASSERT_EQ(result.status, ExponentMeasurement::Status::finished);
  for (const double inside : {result.measured, 2.0 / 3}) {
    EXPECT_LT(result.interval.low, inside);
    EXPECT_GT(result.interval.high, inside);
  }
  EXPECT_LT(result.interval.high - result.interval.low, 0.2);
  EXPECT_NEAR(result.rate_exponent, 1.5, 0.1);
  EXPECT_GT(result.raw_slope, result.measured);
}

TEST(ExponentExperiment, SaysWhenItWasStoppedOrDiverged) {
  ExponentDesign design = toy_design();
  EXPECT_EQ(measure_exponent(design, 1, [](double done) { return done < 0.01; }).status,
            ExponentMeasurement::Status::interrupted);
  design.eta = 5;
  EXPECT_EQ(measure_exponent(design, 1).status, ExponentMeasurement::Status::diverged);
  EXPECT_TRUE(std::isnan(measure_slopes(design, 1).adjusted));
}

}  // namespace
}  // namespace quadlaw
