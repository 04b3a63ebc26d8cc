#include "quadlaw/theory.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "quadlaw/exponents.hpp"
#include "quadlaw/flow.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/trajectory.hpp"

namespace quadlaw {
namespace {

TEST(PowerSum, EqualsTheSumTermByTerm) {
  for (const double q : {0.0, 0.35, 1.0, 1 + 1e-12, 1.4, 6.0}) {
    long double sum = 0;
    for (int last = 3; last <= 5000; ++last) {
      sum += std::pow(static_cast<long double>(last), -q);
      const auto expected = static_cast<double>(sum);
      ASSERT_NEAR(power_sum(q, 3, last), expected, 1e-13 * expected) << q << ' ' << last;
    }
  }
  EXPECT_EQ(power_sum(2, 5, 4), 0);
  EXPECT_NEAR(power_sum(2, 1, HUGE_VAL), square(std::numbers::pi) / 6, 1e-14);
}

TEST(Theory, AgreesWithTheSpectrumItDescribes) {
  const PowerLaw law{0.6, 0.25, 300, 200};
  const auto spectrum = power_law_spectrum(law);
  const Theory theory(law);
  EXPECT_NEAR(spectrum.signal.squaredNorm(), 1, 1e-14);
  EXPECT_NEAR(spectrum.sigma[15], 0.5, 1e-15);
  EXPECT_NEAR(spectrum.signal[1] / spectrum.signal[0], std::pow(2, -0.85), 1e-15);
  EXPECT_GT(spectrum.signal[199], 0);
  EXPECT_EQ(spectrum.signal[200], 0);
  EXPECT_NEAR(theory.mode(7).signal, spectrum.signal[6], 1e-14);
  EXPECT_NEAR(theory.effective_dimension(), spectrum.sigma.sum(), 1e-11);
  EXPECT_NEAR(theory.rank_floor(20), spectrum.signal.tail(280).squaredNorm(), 1e-14);
  EXPECT_EQ(theory.rank_floor(200), 0);
  EXPECT_NEAR(theory.step_size(0.1, 5), 0.1 / spectrum.sigma.sum() / spectrum.signal.head(5).sum(),
              1e-15);
}

TEST(Theory, ItsCurveIsTheLimitOfTheDiscreteIdealFlow) {
  for (const PowerLaw law : {PowerLaw{0.35, 0.35, 40, 10}, PowerLaw{0.3, 0.1, 3000, 2000}}) {
    const auto spectrum = power_law_spectrum(law);
    const double discrete = (spectrum.signal - ideal_flow(spectrum, 0.004, 3000)).squaredNorm();
    EXPECT_NEAR(Theory(law).flow_risk(12, law.d), discrete, 1e-3 * discrete);
  }
}

TEST(Theory, ItsCurveOverManyModesIsTheSumOverThem) {
  const Theory theory({0.3, 0.1, 100000, 50000});
  double sum = theory.rank_floor(40000);
  for (int i = 1; i <= 40000; ++i)
    sum += square(logistic_shortfall(theory.mode(i), theory.start(i), 4000.0));
  EXPECT_NEAR(theory.flow_risk(4000, 40000), sum, 1e-5 * sum);
}

TEST(Theory, ItsCurveIsFiniteWhereTheSignalIsFarBelowTheStart) {
  EXPECT_NEAR(Theory({3, 0, 1000000000, 1000000000}).flow_risk(0, 1000000000), 1, 1e-6);
}

TEST(Theory, AModeIsHalfLearnedAtItsEscapeTime) {
  const PowerLaw law{0.5, 0.5, 50, 50};
  const Theory theory(law);
  const auto levels = ideal_flow(power_law_spectrum(law), theory.escape_time(4) / 20000, 20000);
  EXPECT_NEAR(levels[3] / theory.mode(4).signal, 0.5, 1e-3);
  EXPECT_EQ(Theory({2, 0.5, 50, 50}).escape_time(50), 0);
  EXPECT_NEAR(theory.stiefel_escape_time(2, 10), std::log(4.0) / (2 * theory.mode(2).rate()),
              1e-12);
  EXPECT_EQ(theory.stiefel_escape_time(2, 30), 0);
  EXPECT_NEAR(Theory(law, 0.1).start(4), 0.01 * 0.5 / 50, 1e-18);
}

TEST(Theory, ItsScheduleLearnsTheModesItAimsAt) {
  for (const Algorithm algorithm : {Algorithm::sgd, Algorithm::stiefel}) {
    for (const PowerLaw law :
         {PowerLaw{0.35, 0.35, 64, 32}, PowerLaw{0, 2, 9, 9}, PowerLaw{1, 0, 30, 1}}) {
      const Theory theory(law);
      const Schedule plan = theory.schedule(algorithm, 6, 1);
      Trainer trainer(
          power_law_spectrum(law), {.algorithm = algorithm, .rates = plan.rates, .noise = 1},
          algorithm == Algorithm::sgd ? gaussian_weights(law.d, 6, 1) : haar_weights(law.d, 6, 1));
      ASSERT_TRUE(trainer.advance_to(std::llround(plan.time / plan.rates.eta)));
      EXPECT_LT(trainer.observe().excess_risk, theory.rank_floor(plan.modes) + 0.1);
    }
  }
}

TEST(Theory, ItsScheduleAimsAtFewerModesWhenTheyAreSlow) {
  const Schedule plan = Theory({3, 1, 1000, 1000}).schedule(Algorithm::sgd, 512, 0);
  EXPECT_LT(plan.modes, 16);
  EXPECT_LT(plan.time / plan.rates.eta, 1e7);
}

TEST(Exponents, AreThoseOfTheorem1) {
  EXPECT_DOUBLE_EQ(time_exponent(0.35, 0.35), 8.0 / 21);
  EXPECT_DOUBLE_EQ(width_exponent(1.0, 0.25), 1.5);
  EXPECT_DOUBLE_EQ(rate_exponent(0.25, 1.0), 2.25);
}

TEST(PopulationFlow, FromADiagonalStartIsTheLogisticCurve) {
  const PowerLaw law{0.5, 0.4, 12, 8};
  const std::vector<double> times{0, 0.3, 5, 20, 80};
  const auto risks =
      population_flow(power_law_spectrum(law), Matrix<double>::Identity(12, 12), times);
  for (std::size_t k = 0; k < times.size(); ++k) {
    EXPECT_NEAR(risks[k], Theory(law).flow_risk(times[k], 12), 1e-4 * risks[k]) << times[k];
  }
}

TEST(PopulationFlow, EndsOnTheRankFloorEvenFromAHugeStart) {
  const PowerLaw law{0.5, 0.4, 12, 8};
  const auto risks =
      population_flow(power_law_spectrum(law), gaussian_weights(12, 2, 1, 100), {500});
  EXPECT_NEAR(risks[0], Theory(law).rank_floor(2), 1e-9);
}

TEST(Theory, AModeThatStartsHalfLearnedEscapesAtTimeZero) {
  const PowerLaw one_mode{1, 1, 1, 1};  // s = 1, and ℓ₀ is the square of the scale
  EXPECT_EQ(Theory(one_mode, 0.8).escape_time(1), 0);
  EXPECT_NEAR(Theory(one_mode, 0.5).escape_time(1), std::log(3.0) / 2, 1e-15);
}

TEST(Regression, RecoversAPowerAndRefusesWhatHasNone) {
  const auto x = log_spaced(2, 32, 5);
  EXPECT_NEAR(x[3], 16, 1e-13);
  EXPECT_NEAR(log_log_slope(x, log_spaced(3, 0.75, 5)), -0.5, 1e-14);
  EXPECT_TRUE(std::isnan(log_log_slope({1}, {1})));
  EXPECT_TRUE(std::isnan(log_log_slope({1, 2}, {1, -1})));
  EXPECT_THROW(log_log_slope({1, 2}, {1}), std::invalid_argument);
}

}  // namespace
}  // namespace quadlaw
