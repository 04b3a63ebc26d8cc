#include "quadlaw/stiefel_flow.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

#include "quadlaw/random.hpp"
#include "quadlaw/trainer.hpp"

namespace quadlaw {
namespace {

TEST(StiefelFlow, AgreesWithRungeKuttaOnTheMeanStep) {
  auto spectrum = power_law_spectrum({0.35, 0.6, 23, 9});
  spectrum.sigma.head(12).reverseInPlace();  // so that the order of the rows changes with time
  const Vector<double> rates = spectrum.sigma.cwiseProduct(spectrum.signal);
  const auto drift = [&](const Matrix<double>& w) -> Matrix<double> {
    const Matrix<double> pulled = rates.asDiagonal() * w;
    return pulled - w * (w.transpose() * pulled);
  };
  const Matrix<double> start = haar_weights(23, 5, 1);
  Matrix<double> w = start;
  constexpr double kStep = 0.05;
  for (int n = 0; n <= 8000; ++n) {  // exp(tτ) reaches 10²⁸
    if (n == 0 || n == 100 || n % 2000 == 500 || n == 8000) {
      const Trainer observer(spectrum, {.algorithm = Algorithm::stiefel, .rates = {1, 1}}, w);
      EXPECT_NEAR(stiefel_flow(spectrum, start, {n * kStep})[0], observer.observe().excess_risk,
                  1e-8);
    }
    const Matrix<double> k1 = drift(w);
    const Matrix<double> k2 = drift(w + kStep / 2 * k1);
    const Matrix<double> k3 = drift(w + kStep / 2 * k2);
    w += kStep / 6 * (k1 + 2 * k2 + 2 * k3 + drift(w + kStep * k3));
  }
}

TEST(StiefelFlow, EndsAtTheRankFloorHoweverLateItIsAsked) {
  for (const Index r : {3, 40}) {
    const auto spectrum = power_law_spectrum({0.35, 0.35, 90, r});
    for (const double risk : stiefel_flow(spectrum, haar_weights(90, 9, 1), {1e5, 1e300})) {
      EXPECT_NEAR(risk, spectrum.signal.tail(81).squaredNorm(), 1e-13);
    }
  }
}

TEST(StiefelFlow, NeverFindsAModeThatTheStartLacks) {
  const auto spectrum = power_law_spectrum({0.35, 0.35, 20, 20});
  Matrix<double> start = gaussian_weights(20, 3, 1);
  start.row(1).setZero();
  EXPECT_NEAR(stiefel_flow(spectrum, start, {1e6})[0],
              square(spectrum.signal[1]) + spectrum.signal.tail(16).squaredNorm(), 1e-13);
}

TEST(StiefelFlow, DependsOnTheSpanAlone) {
  const auto spectrum = power_law_spectrum({0.35, 0.35, 20, 10});
  const Matrix<double> start = haar_weights(20, 3, 1);
  Matrix<double> skewed = start;
  skewed.col(2) = start.col(0) + 1e-5 * start.col(2);
  EXPECT_NEAR(stiefel_flow(spectrum, skewed, {2})[0], stiefel_flow(spectrum, start, {2})[0], 1e-9);
  EXPECT_NEAR(stiefel_flow(spectrum, haar_weights(20, 20, 1), {0})[0], 0, 1e-11);
}

TEST(StiefelFlow, RefusesBadInput) {
  auto spectrum = power_law_spectrum({0.35, 0.35, 6, 3});
  const Matrix<double> start = haar_weights(6, 2, 1);
  EXPECT_THROW(stiefel_flow(spectrum, start, {-1}), std::invalid_argument);
  EXPECT_THROW(stiefel_flow(spectrum, start.topRows(5), {1}), std::invalid_argument);
  EXPECT_THROW(stiefel_flow(spectrum, Matrix<double>::Ones(6, 2), {1}), std::invalid_argument);
  spectrum.sigma[5] = 0;
  EXPECT_THROW(stiefel_flow(spectrum, start, {1}), std::invalid_argument);
}

}  // namespace
}  // namespace quadlaw
