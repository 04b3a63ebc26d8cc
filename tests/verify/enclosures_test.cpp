// The closed forms that certified claims rest on, each against a slower route.
#include <gtest/gtest.h>

#include "verify/support/certified_law.hpp"
#include "verify/support/exact_laws.hpp"

namespace quadlaw::verify {
namespace {

/// A wide ball contains a narrow one if neither is certainly on one side of the other.
bool encloses_point(const Ball& wide, const Ball& point) {
  return certainly_at_most(wide, point, "", 0.1).detail.ends_with("overlap");
}

TEST(CertifiedLaw, HasTheTailOfItsModes) {
  const CertifiedLaw law({60, 10}, 9);
  Ball sum = 0;
  for (long i = 9; i > 0; --i) {
    sum = sum + square(law.mode(i).signal);
    EXPECT_TRUE(encloses_point(law.tail(i - 1), sum)) << i;
  }
  EXPECT_TRUE(encloses_point(sum, 1));
}

TEST(CertifiedLaw, EnclosesTheRiskOfModesThatHaveBegunToMove) {
  const CertifiedLaw law({10, 60}, 200);
  const Ball time = 50;
  Ball sum = 0;
  for (long i = 21; i <= 200; ++i) {
    const Mode<Ball> mode = law.mode(i);
    sum = sum + square(logistic_shortfall(mode, mode.sigma / 200, time));
  }
  EXPECT_TRUE(encloses_point(law.unlearned_risk(20, 200, time), sum));
  EXPECT_FALSE(encloses_point(law.tail(20), sum));
}

TEST(DiscreteShortfall, EnclosesTheIteratedRecursion) {
  for (const long steps : {1, 100, 700, 2000}) {
    const Ball start = Ball(1) / 1000;
    const Ball c = Ball(1) / 200;
    const Ball count = steps + Ball(1) / 2;
    EXPECT_TRUE(
        encloses_point(discrete_shortfall(start, c, count), iterated_shortfall(start, c, count)))
        << steps;
  }
}

TEST(ExactLaws, AgreeWhereTheyOverlap) {
  EXPECT_NEAR(midpoint(normal_outside(2)), std::erfc(std::sqrt(2.0)), 1e-15);
  EXPECT_TRUE(encloses_point(chi_squared_outside(1, 3), normal_outside(2)));
  for (const long t : {1, 5}) {
    EXPECT_TRUE(encloses_point(paired_form_outside({1}, t), chi_squared_outside(2, t)));
    EXPECT_TRUE(encloses_point(paired_form_outside({-1}, t), chi_squared_outside(2, t)));
    EXPECT_TRUE(encloses_point(paired_form_outside({1, -1}, t), exp(Ball(-t) / 2)));
  }
  // In three dimensions the cosine is uniform.
  EXPECT_TRUE(encloses_point(squared_cosine_tail(3, Ball(1) / 9), Ball(2) / 3));
}

TEST(ExactLaws, GiveTheMaximumOfAWalkAsEnumerationDoes) {
  constexpr int kSteps = 7;
  constexpr int kPaths = 2187;  // three equally likely moves at each step
  std::vector<long> reaching(kSteps + 1);
  for (int path = 0; path < kPaths; ++path) {
    int farthest = 0;
    for (int n = 0, moves = path, position = 0; n < kSteps; ++n, moves /= 3) {
      position += moves % 3 - 1;
      farthest = std::max(farthest, std::abs(position));
    }
    for (int m = 0; m <= farthest; ++m) ++reaching[m];
  }
  const std::vector<Ball> tail = maximum_tail({kSteps, Ball(2) / 3});
  for (int m = 1; m <= kSteps; ++m) {
    EXPECT_TRUE(encloses_point(tail[m], Ball(reaching[m]) / kPaths)) << m;
  }
}

}  // namespace
}  // namespace quadlaw::verify
