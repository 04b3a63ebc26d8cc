#include "verify/scalars/ball.hpp"

#include <gtest/gtest.h>

#include <cstdio>
#include <type_traits>

#include "quadlaw/logistic.hpp"

namespace quadlaw::verify {
namespace {

static_assert(!std::is_constructible_v<Ball, double>);

bool balls_agree(const Ball& a, const Ball& b) {
  return certainly_at_most(abs(a - b), pow(Ball(10), -60), "gap").truth == Truth::yes;
}

TEST(Ball, PrintsAnIntervalThatHoldsOneThird) {
  EXPECT_EQ(to_string(Ball(Rational(1) / 3)), "[0.333333, 0.333334]");
  EXPECT_EQ(to_string(-Ball(2) / 3, 3), "[-0.667, -0.666]");
}

TEST(Ball, PrintsAnIntervalThatHoldsAPowerOfAWideBall) {
  double low = 0;
  double high = 0;
  const std::string text = to_string(pow(hull(2, 3), Ball(-35) / 100), 3);
  ASSERT_EQ(std::sscanf(text.c_str(), "[%lf, %lf]", &low, &high), 2);
  EXPECT_LE(low, std::pow(3, -0.35));
  EXPECT_GE(high, std::pow(2, -0.35));
  EXPECT_LT(high - low, 0.2);
}

TEST(Ball, PrintsValuesBeyondTheRangeOfMpfr) {
  EXPECT_EQ(to_string(exp(-pow(Ball(10), 30))).substr(0, 4), "[0, ");
  EXPECT_NE(to_string(exp(-pow(Ball(10), 30))), "[0, 0]");
}

TEST(Ball, RunsTheShippedTemplates) {
  const Mode<Ball> mode{Ball(1) / 3, Ball(1) / 7};
  const Ball start = Ball(1) / 1000;
  EXPECT_TRUE(balls_agree(logistic_shortfall(mode, start, escape_time(mode, start)), Ball(1) / 14));
}

TEST(Ball, KnowsClosedFormsOfItsSpecialFunctions) {
  EXPECT_TRUE(balls_agree(hurwitz_zeta(3, 2) - hurwitz_zeta(3, 3), Ball(1) / 8));
  EXPECT_TRUE(balls_agree(gamma_tail(2, 3), 4 * exp(Ball(-3))));
  EXPECT_TRUE(balls_agree(gamma_cdf(2, 3), 1 - 4 * exp(Ball(-3))));
  EXPECT_TRUE(balls_agree(beta_cdf(Ball(1) / 2, 1, Ball(1) / 3), sqrt(Ball(1) / 3)));
  EXPECT_TRUE(balls_agree(max(2, 5) - min(2, 5), 3));
}

TEST(Ball, GivesGammaTailsAsPoissonSumsAtALargeShape) {
  for (const long x : {0, 1400, 2000, 2600, 4500}) {
    Ball sum = 0;
    Ball term = exp(Ball(-x));
    for (long n = 1; n <= 2000; ++n) {
      sum = sum + term;
      term = term * x / n;
    }
    EXPECT_TRUE(balls_agree(gamma_tail(2000, x), sum)) << x;
    EXPECT_TRUE(balls_agree(gamma_cdf(2000, x), 1 - sum)) << x;
  }
}

TEST(Ball, ComparesInThreeValues) {
  const Ball third = Ball(1) / 3;
  EXPECT_EQ(certainly_at_most(third, 1, "x").truth, Truth::yes);
  EXPECT_EQ(certainly_at_least(third, 1, "x").truth, Truth::no);
  EXPECT_EQ(certainly_at_most(third, third, "x").truth, Truth::undecided);
  EXPECT_EQ(certainly_between(third, 0, 1, "x").truth, Truth::yes);
  EXPECT_EQ(certainly_between(third, 1, 2, "x").truth, Truth::no);
  EXPECT_EQ(certainly_between(third, -1, 0, "x").truth, Truth::no);
}

TEST(Ball, DecidesNothingFromAWideEnclosure) {
  EXPECT_EQ(certainly_at_most(hull(0, 1), 2, "x").truth, Truth::undecided);
  EXPECT_EQ(certainly_at_most(hull(0, 1), 2, "x", 0.6).truth, Truth::yes);
}

TEST(Ball, DecidesNothingOutsideADomain) {
  for (const Ball& bad : {log(Ball(-1)), Ball(1) / 0, hurwitz_zeta(Ball(1) / 2, 1)}) {
    EXPECT_EQ(certainly_at_most(bad, 2, "x").truth, Truth::undecided);
    EXPECT_EQ(to_string(bad), "[-inf, inf]");
  }
}

}  // namespace
}  // namespace quadlaw::verify
