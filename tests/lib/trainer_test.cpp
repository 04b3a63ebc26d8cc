#include "quadlaw/trainer.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "quadlaw/stiefel_flow.hpp"
#include "quadlaw/trajectory.hpp"

namespace quadlaw {
namespace {

const PowerLaw kSmallLaw{0.35, 0.35, 7, 5};

Trainer small_trainer(const Training& training) {
  return {power_law_spectrum(kSmallLaw), training, haar_weights(7, 3, 1)};
}

auto refuses(const char* cause) {
  return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause));
}

TEST(Trainer, NamesWhatIsWrongWithItsSettings) {
  const auto with = [](const Training& training) { return [=] { small_trainer(training); }; };
  EXPECT_THAT(with({.rates = {0, 1}}), refuses("η"));
  EXPECT_THAT(with({.rates = {std::nan(""), 1}}), refuses("η"));
  EXPECT_THAT(with({.rates = {1, 0}}), refuses("δ"));
  EXPECT_THAT(with({.rates = {1, 1}, .noise = -1}), refuses("noise"));
  EXPECT_THAT(with({.rates = {1, 1}, .threads = -1}), refuses("thread"));
  EXPECT_THAT(
      with({.algorithm = Algorithm::stiefel, .rates = {1, 1}, .activation = Activation::gelu}),
      refuses("quadratic"));
}

TEST(Trainer, NamesWhatIsWrongWithItsWeights) {
  const auto from = [](const Matrix<double>& weights) {
    return [=] {
      Trainer(power_law_spectrum(kSmallLaw), {.algorithm = Algorithm::stiefel, .rates = {1, 1}},
              weights);
    };
  };
  EXPECT_THAT(from(haar_weights(8, 3, 1)), refuses("each row"));
  EXPECT_THAT(from(Matrix<double>(7, 0)), refuses("at least one"));
  EXPECT_THAT(from(gaussian_weights(7, 8, 1)), refuses("width ≤ d"));
  EXPECT_THAT(from(gaussian_weights(7, 3, 1)), refuses("orthonormal"));
  EXPECT_THAT([] { haar_weights(2, 3, 1); }, refuses("width ≤ d"));
  EXPECT_NO_THROW(from(haar_weights(7, 3, 1).cast<float>().cast<double>())());
}

TEST(Trainer, DoesNotRunPastTheGivenSamples) {
  const auto ones = [](const Steps& steps) -> Matrix<double> {
    return Matrix<double>::Ones(8, steps.count);
  };
  Trainer trainer = small_trainer({.rates = {1e-3, 1}, .replay = {32, ones}});
  EXPECT_TRUE(trainer.advance_to(32));
  EXPECT_THAT([&] { trainer.advance_to(33); }, refuses("32 samples"));
}

TEST(Trainer, StiefelAtFullWidthDoesNotMove) {
  const Matrix<double> start = haar_weights(7, 7, 1);
  Trainer trainer(power_law_spectrum(kSmallLaw),
                  {.algorithm = Algorithm::stiefel, .rates = {1e6, 1}}, start);
  ASSERT_TRUE(trainer.advance_to(500));
  EXPECT_LT((trainer.weights() - start).norm(), 1e-14);
  EXPECT_LT(trainer.observe().excess_risk, 1e-14);
}

TEST(Trainer, AlignedRiskSurvivesASpectrumTooSteepForTheNormalEquations) {
  // The span holds coordinates 2 to 9 exactly, in a basis that mixes them.
  const auto spectrum = power_law_spectrum({-11.5, 12, 10, 10});
  Matrix<double> weights = Matrix<double>::Zero(10, 8);
  weights.middleRows(1, 8) = haar_weights(8, 8, 1);
  const Trainer trainer(spectrum, {.algorithm = Algorithm::stiefel, .rates = {1, 1}}, weights);
  EXPECT_NEAR(trainer.observe().excess_risk,
              square(spectrum.signal[0]) + square(spectrum.signal[9]), 1e-12);
}

TEST(Trainer, ReportsHowMuchOfEachModeItHas) {
  const auto spectrum = power_law_spectrum(kSmallLaw);
  Matrix<double> weights = Matrix<double>::Zero(7, 2);
  weights(1, 0) = std::sqrt(2 * spectrum.signal[1] / spectrum.sigma[1]);
  EXPECT_THAT(Trainer(spectrum, {.rates = {1, 1}}, weights).observe().overlaps,
              testing::ElementsAre(0, testing::DoubleEq(1), 0, 0, 0));
  const Training stiefel{.algorithm = Algorithm::stiefel, .rates = {1, 1}};
  EXPECT_THAT(Trainer(spectrum, stiefel, Matrix<double>::Identity(7, 2)).mode_overlaps(),
              testing::ElementsAre(1, 1, 0, 0, 0));
}

TEST(Trainer, ItsMemoryEstimateCoversTheWeightsAndLittleMore) {
  const double weights = 8.0 * 163840 * 512;
  EXPECT_GT(training_bytes({}, 163840, 512), 2 * weights);
  EXPECT_LT(training_bytes({}, 163840, 512), 2.5 * weights);
}

TEST(InitialWeights, HaveVarianceScaleSquaredOverD) {
  EXPECT_NEAR(gaussian_weights(400, 400, 3, 0.5).squaredNorm() / 400, 0.25,
              6 * 0.25 * std::sqrt(2.0) / 400);
}

TEST(Trajectory, TheGridOfALongerRunExtendsThatOfAShorterOne) {
  const auto shorter = logarithmic_grid(333);
  const auto longer = logarithmic_grid(1000);
  EXPECT_EQ(shorter.front(), 0);
  EXPECT_EQ(shorter.back(), 333);
  EXPECT_TRUE(std::equal(shorter.begin(), shorter.end() - 1, longer.begin()));
  EXPECT_EQ(std::adjacent_find(longer.begin(), longer.end(), std::greater_equal<>()), longer.end());
  EXPECT_THAT(logarithmic_grid(0), testing::ElementsAre(0));
}

TEST(Trajectory, CostlyObservationsAreKeptApart) {
  EXPECT_EQ(observation_gap(256, 32), 1);
  EXPECT_EQ(observation_gap(16384, 512), 2048);
  EXPECT_THAT(logarithmic_grid(260, 100), testing::ElementsAre(0, 100, 200, 260));
}

TEST(Trajectory, ADivergedRunKeepsItsFiniteCurve) {
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    for (const auto& grid : {logarithmic_grid(1000), std::vector<Index>{0, 1000}}) {
      Trainer trainer = small_trainer({.precision = precision, .rates = {1e6, 1}});
      const Trajectory curve = train(trainer, grid);
      EXPECT_EQ(curve.status, RunStatus::diverged);
      EXPECT_LE(curve.steps, 2);
      ASSERT_FALSE(curve.points.empty());
      EXPECT_TRUE(std::isfinite(curve.points.back().excess_risk));
    }
  }
}

TEST(Trainer, PolishesAStiefelStartThatWasSavedRoughly) {
  const Matrix<double> rough = haar_weights(7, 3, 1) + gaussian_weights(7, 3, 2, 2e-5);
  const Matrix<double> w =
      Trainer(power_law_spectrum(kSmallLaw), {Algorithm::stiefel, {}, {1, 1}}, rough).weights();
  EXPECT_LT((w.transpose() * w - Matrix<double>::Identity(3, 3)).norm(), 1e-14);
  EXPECT_LT((w - rough).norm(), 1e-4);
}

TEST(Trainer, TheAlignedRiskIsTheFlowsAtTimeZeroEvenForAnIllConditionedCovariance) {
  const auto spectrum = power_law_spectrum({0.1, 6, 30, 30});
  const Matrix<double> w = haar_weights(30, 2, 1);
  const double expected = stiefel_flow(spectrum, w, {0}).front();
  ASSERT_GT(expected, 1e-5);
  EXPECT_NEAR(Trainer(spectrum, {Algorithm::stiefel, {}, {1, 1}}, w).observe().excess_risk,
              expected, 1e-12);
}

TEST(Trajectory, AnInterruptedRunEndsWithWhereItStopped) {
  Trainer trainer = small_trainer({.rates = {1e-3, 0.1}});
  const Trajectory curve = train(trainer, {0, 1000000}, [](Index step) { return step < 100; });
  EXPECT_EQ(curve.status, RunStatus::interrupted);
  EXPECT_THAT(curve.steps, testing::AllOf(testing::Ge(100), testing::Lt(1000)));
  EXPECT_EQ(curve.points.back().step, curve.steps);
}

}  // namespace
}  // namespace quadlaw
