#include "verify/scalars/term.hpp"

#include <gmock/gmock.h>

#include <future>
#include <type_traits>

#include "quadlaw/logistic.hpp"

namespace quadlaw::verify {
namespace {

static_assert(!std::is_constructible_v<Term, double>);
static_assert(!std::is_constructible_v<bool, Formula>);

Outcome logistic_stays_below_one(const Term& largest_c) {
  const Term a = Term::variable("a");
  const Term c = Term::variable("c");
  return prove({a >= 0, a <= 1, c > 0, c <= largest_c}, logistic_step(a, c) <= 1);
}

TEST(Term, ProvesAnInequalityAboutAShippedTemplate) {
  EXPECT_EQ(logistic_stays_below_one(Term(1) / 2).truth, Truth::yes);
  EXPECT_EQ(logistic_stays_below_one(Term(3) / 5).truth, Truth::no);
}

TEST(Term, GivesTheCounterexample) {
  const Term x = Term::variable("x");
  EXPECT_EQ(prove({}, !(3 * x == -Term(1))).detail, "false at x = -1/3");
  EXPECT_THAT(prove({x > 0}, x * x < 2 || x * x > 2).detail, testing::HasSubstr("x ≈ 1.414213"));
}

TEST(Term, TellsAnImplicationFromAnEquivalence) {
  const Term x = Term::variable("x");
  EXPECT_EQ(prove({}, implies(x > 1, x * x > 1)).truth, Truth::yes);
  EXPECT_EQ(prove({}, iff(x > 1, x * x > 1)).truth, Truth::no);
  EXPECT_EQ(prove({x >= 0}, iff(x > 1, x * x > 1)).truth, Truth::yes);
}

TEST(Term, ProvesNothingFromHypothesesThatCannotBeMet) {
  const Term x = Term::variable("x");
  EXPECT_EQ(prove({x * x < 0}, x == 1).truth, Truth::undecided);
}

TEST(Term, NeedsEveryDenominatorToBeNonzero) {
  const Term x = Term::variable("x");
  EXPECT_EQ(prove({x > 0}, x / x == 1).truth, Truth::yes);
  EXPECT_EQ(prove({x > 0}, 1 / x < 1).truth, Truth::no);
  EXPECT_EQ(prove({x >= 0}, 1 / x == 1 / x).detail, "a denominator may vanish at x = 0");
  EXPECT_EQ(prove({1 / x > 0}, x >= 0).truth, Truth::undecided);
  EXPECT_EQ(prove({}, x / 0 == x / 0).truth, Truth::undecided);
}

TEST(Term, GivesUpAtItsTimeLimit) {
  const Term c = Term::variable("c");
  const std::vector<Term> starts{Term::variable("a"), Term::variable("b")};
  std::vector<Term> ends = starts;
  for (Term& end : ends) end = logistic_step(logistic_step(logistic_step(end, c), c), c);
  const Outcome outcome =
      prove({starts[0] > 0, starts[0] < starts[1], starts[1]<1, c> 0, 2 * c < 1}, ends[0] < ends[1],
            std::chrono::milliseconds(50));
  EXPECT_EQ(outcome.truth, Truth::undecided);
  EXPECT_THAT(outcome.detail, testing::HasSubstr("50 ms"));
}

TEST(Term, ProvesOnSeveralThreadsAtOnce) {
  const Term half = Term(1) / 2;
  std::vector<std::future<Outcome>> outcomes(8);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    outcomes[i] = std::async(std::launch::async, logistic_stays_below_one, i % 2 == 0 ? half : 1);
  }
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    EXPECT_EQ(outcomes[i].get().truth, i % 2 == 0 ? Truth::yes : Truth::no);
  }
}

}  // namespace
}  // namespace quadlaw::verify
