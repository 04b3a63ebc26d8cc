#include "verify/support/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <initializer_list>
#include <limits>

namespace quadlaw::verify::statistics_test {

SampleMean sample_of(std::initializer_list<double> draws) {
  SampleMean sample;
  for (const double draw : draws) sample.add(draw);
  return sample;
}

TEST(Statistics, TheStandardErrorSurvivesALargeOffset) {
  const SampleMean sample = sample_of({1e9 + 1, 1e9 + 2, 1e9 + 6});
  EXPECT_DOUBLE_EQ(sample.mean(), 1e9 + 3);
  EXPECT_NEAR(sample.standard_error(), std::sqrt(7.0 / 3), 1e-9);
}

TEST(Statistics, AMeanPassesOnlyWithinItsStandardErrors) {
  const SampleMean sample = sample_of({1, 3});  // 2 ± 1
  EXPECT_EQ(mean_is(sample, 7.9, 6, "x").truth, Truth::yes);
  EXPECT_EQ(mean_is(sample, 8.1, 6, "x").truth, Truth::no);
  EXPECT_EQ(mean_is(sample, -4.1, 6, "x").truth, Truth::no);
}

TEST(Statistics, AMeanWithoutAFiniteStandardErrorFails) {
  const double huge = std::numeric_limits<double>::max() / 4;
  for (const SampleMean& sample :
       {sample_of({}), sample_of({0}), sample_of({0, std::nan("")}), sample_of({huge, -huge})}) {
    EXPECT_EQ(mean_is(sample, 0, 6, "x").truth, Truth::no);
  }
}

TEST(Statistics, TheNominalFalseAlarmIsTwoSidedAndAddsUp) {
  EXPECT_NEAR(nominal_false_alarm(1.959964), 0.05, 1e-7);
  EXPECT_NEAR(nominal_false_alarm(6, 10), 1.9732e-8, 1e-12);
}

TEST(Statistics, ACountFailsExactlyWhereItsBinomialTailIsRare) {
  // Ten fair coins show nine heads or more with chance 11/1024.
  EXPECT_EQ(probability_at_most({9, 10}, 0.5, 11.1 / 1024, "heads").truth, Truth::no);
  EXPECT_EQ(probability_at_most({8, 10}, 0.5, 11.1 / 1024, "heads").truth, Truth::yes);
  EXPECT_EQ(probability_at_most({9, 10}, 0.5, 10.9 / 1024, "heads").truth, Truth::yes);
  EXPECT_EQ(probability_at_most({10, 10}, 0.5, 10.9 / 1024, "heads").truth, Truth::no);
}

TEST(Statistics, OneEventRefutesAZeroOrTinyBound) {
  for (const double bound : {0.0, 1e-30}) {
    EXPECT_EQ(probability_at_most({0, 1000}, bound, 1e-6, "x").truth, Truth::yes);
    EXPECT_EQ(probability_at_most({1, 1000}, bound, 1e-6, "x").truth, Truth::no);
  }
}

TEST(Statistics, ABoundThatNoCountCouldRefuteIsUndecided) {
  EXPECT_EQ(probability_at_most({0, 1000}, 1.5, 1e-6, "x").truth, Truth::undecided);
  EXPECT_EQ(probability_at_most({0, 10}, 0.5, 1e-6, "x").truth, Truth::undecided);
  EXPECT_EQ(probability_at_most({0, 0}, 0, 1e-6, "x").truth, Truth::undecided);
}

TEST(Statistics, ABoundThatIsNoProbabilityFails) {
  EXPECT_EQ(probability_at_most({0, 1000}, std::nan(""), 1e-6, "x").truth, Truth::no);
  EXPECT_EQ(probability_at_most({0, 1000}, -0.1, 1e-6, "x").truth, Truth::no);
}

TEST(Statistics, APowerLawPassesWithItsOwnExponentOnly) {
  EXPECT_EQ(scales_as({1, 4, 16}, {8, 4, 2}, -0.5, 0.01, "y").truth, Truth::yes);
  EXPECT_EQ(scales_as({1, 4, 16}, {8, 4, 2}, -0.52, 0.01, "y").truth, Truth::no);
  EXPECT_EQ(scales_as({1, 4, 16}, {8, 4, 0}, -0.5, 100, "y").truth, Truth::no);
}

}  // namespace quadlaw::verify::statistics_test
