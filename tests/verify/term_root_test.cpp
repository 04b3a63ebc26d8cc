#include <gtest/gtest.h>

#include "verify/scalars/term.hpp"

namespace quadlaw::verify {
namespace {

TEST(Term, ASquareRootIsTheOneThatIsNotNegative) {
  const Term x = Term::variable("x");
  EXPECT_EQ(prove({x <= 0}, sqrt(x * x) == -x).truth, Truth::yes);
  EXPECT_EQ(prove({}, sqrt(x * x) == x).truth, Truth::no);
}

TEST(Term, ARadicandThatMayBeNegativeProvesNothing) {
  const Term x = Term::variable("x");
  EXPECT_EQ(prove({x >= -1}, sqrt(x) >= 0).truth, Truth::undecided);
}

}  // namespace
}  // namespace quadlaw::verify
