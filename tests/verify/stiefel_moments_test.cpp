#include "verify/support/stiefel_moments.hpp"

#include <gtest/gtest.h>

#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::stiefel {
namespace {

TEST(StiefelMoments, ABulkEqualsTheSameCoordinatesWrittenOut) {
  const Rational quarter = Rational(1) / 4;
  const RationalMatrix w = column_of({3, 4}) / Rational(5);
  const Moments folded({"", {diagonal_of({1, Rational(1) / 2}), diagonal_of({1, 0})}, w, 1, 2});

  RationalMatrix wide = RationalMatrix::Zero(5, 2);
  wide.topLeftCorner(2, 1) = w;
  wide(2, 1) = 1;
  const Moments written(
      {"",
       {diagonal_of({1, Rational(1) / 2, quarter, quarter, quarter}), diagonal_of({1, 0, 0, 0, 0})},
       wide});

  const Powers weight{2, 3, 2};
  EXPECT_EQ(folded.mean(weight, outer(folded.u))(0, 1),
            written.mean(weight, outer(written.u))(0, 1));
  EXPECT_EQ(folded.trace, written.trace);
  EXPECT_EQ(folded.inside_trace, written.inside_trace);
}

TEST(StiefelMoments, ThePairingBoundIsTheMomentInOneDimension) {
  EXPECT_EQ(pairing_bound(2, 2), 105 - 2 * 15 + 3);
  EXPECT_EQ(pairing_bound(2, 0, 3), 2 + 9);
}

}  // namespace
}  // namespace quadlaw::verify::stiefel
