// The logistic laws of Lemmas 7 and 8, in floating point.
#include "properties/generators.hpp"
#include "quadlaw/logistic.hpp"

namespace quadlaw::properties {
namespace {

RC_GTEST_PROP(Logistic, IteratesRiseWithinTheUnitIntervalAndFollowHighPrecision, ()) {
  const double c = pick_up_to(0.5);
  double a = std::pow(10.0, -pick_up_to(12));
  Real reference = a;
  for (Index step = 1; step <= 200; ++step) {
    const double next = logistic_step(a, c);
    RC_ASSERT(next >= a * (1 - 4 * kEpsilon));
    RC_ASSERT(next <= 1 + 4 * kEpsilon);
    a = next;
    reference = reference * pow(1 + c * (1 - reference), 2);
    assert_rounding(std::abs(a - static_cast<double>(reference)), step, a);
  }
}

// From a₀ = 1/d, after t̄κ log(d)/(2c) steps, Lemma 7 gives a ≤ d^(t̄κ − 1) below the threshold.
// Above it, 1 − a is as small to first order in c; half that exponent leaves room for the rest.
RC_GTEST_PROP(Logistic, AModeIsLearnedExactlyWhenItsReducedTimeExceedsOne, ()) {
  const double log_d = 20 + pick_up_to(30);
  const double c = 0.002 + pick_up_to(0.01);
  const double gap = 0.1 + pick_up_to(0.4);
  const auto level_at = [&](double reduced_time) {
    double a = std::exp(-log_d);
    for (auto n = static_cast<Index>(reduced_time * log_d / (2 * c)); n > 0; --n)
      a = logistic_step(a, c);
    return a;
  };
  RC_ASSERT(level_at(1 - gap) <= std::exp(-gap * log_d));
  RC_ASSERT(1 - level_at(1 + gap) <= std::exp(-gap * log_d / 2));
}

RC_GTEST_PROP(Logistic, TheClosedFormSolvesItsEquationAndIsHalfwayAtTheEscapeTime, ()) {
  const Mode<double> mode{pick_up_to(1), pick_up_to(1)};
  const double start = mode.signal * std::pow(10.0, -0.5 - pick_up_to(10));
  const double time = escape_time(mode, start);
  assert_rounding(std::abs(logistic_shortfall(mode, start, time) - mode.signal / 2), 25,
                  mode.signal);

  const Mode<Real> wide{mode.sigma, mode.signal};
  const auto level = [&](const Real& t) {
    return wide.signal - logistic_shortfall<Real>(wide, start, t);
  };
  const Real at = time * pick_up_to(2);
  const Real h = 1e-20;
  const Real rate = (level(at + h) - level(at - h)) / (2 * h);
  RC_ASSERT(abs(rate - 2 * wide.sigma * level(at) * (wide.signal - level(at))) < 1e-30);
  RC_ASSERT(abs(level(0) - start) < 1e-50);
}

}  // namespace
}  // namespace quadlaw::properties
