#include "quadlaw/activation.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "quadlaw/random.hpp"
#include "quadlaw/risk.hpp"

namespace quadlaw {
namespace {

/// E f(g) for a standard normal g, by the midpoint rule.
template <class Function>
double gaussian_mean(const Function& f) {
  constexpr int kHalfPoints = 600;
  constexpr double kSpacing = 9.0 / kHalfPoints;
  double sum = 0;
  for (int k = -kHalfPoints; k < kHalfPoints; ++k) {
    const double g = (k + 0.5) * kSpacing;
    sum += f(g) * std::exp(-g * g / 2);
  }
  return sum * kSpacing / std::sqrt(2 * std::numbers::pi);
}

TEST(Activation, ItsClosedFormsAgreeWithQuadratureAndDifferences) {
  for (const Activation kind : kActivations) {
    const ActivationLaws& phi = laws(kind);
    SCOPED_TRACE(phi.name);
    for (const double u : {-2.0, -0.3, 0.4, 3.0}) {
      EXPECT_NEAR(phi.slope(u), (phi.value(u + 1e-6) - phi.value(u - 1e-6)) / 2e-6, 1e-8);
    }
    EXPECT_NEAR(phi.mean(2.25), gaussian_mean([&](double g) { return phi.value(1.5 * g); }), 1e-7);
    for (const double shared : {-0.9, 0.3}) {  // a = 1.5 g and b = shared · g + 0.5 h
      const double product = gaussian_mean([&](double g) {
        return phi.value(1.5 * g) *
               gaussian_mean([&](double h) { return phi.value(shared * g + 0.5 * h); });
      });
      EXPECT_NEAR(phi.product_mean({2.25, shared * shared + 0.25, 1.5 * shared}), product, 1e-7);
    }
    EXPECT_EQ(phi.product_mean({0, 1, 0}), 0);
  }
}

TEST(Activation, TheGeneralRiskIsEquation21ForTheSquare) {
  const auto spectrum = power_law_spectrum({0.6, 0.3, 9, 4});
  const Student<Matrix<double>> student{gaussian_weights(9, 5, 1, 2), 0.7, 5};
  const RiskParts parts = activated_risk(Activation::quadratic, spectrum, student);
  EXPECT_NEAR(parts.centred + square(parts.bias_error) / 2,
              excess_risk(spectrum.teacher(), student), 1e-13);
}

TEST(Activation, LabelsAndRiskAgreeWithTheSampler) {
  constexpr Index kSamples = 400000;
  const auto spectrum = power_law_spectrum({0.6, 0.3, 6, 4});
  const Student<Matrix<double>> student{gaussian_weights(6, 3, 1, 2), 0.7, 3};
  const auto expect_mean = [&](const Eigen::ArrayXd& values, double expected) {
    const double error = std::sqrt((values - values.mean()).square().mean() / kSamples);
    EXPECT_NEAR(values.mean(), expected, 6 * error);
  };
  for (const Activation kind : kActivations) {
    SCOPED_TRACE(laws(kind).name);
    const Matrix<double> samples = draw_samples(spectrum, 0, 5, {0, kSamples}, kind);
    const Eigen::ArrayXd y = samples.row(6);
    const Matrix<double> u = samples.topRows(6).transpose() * student.weights;
    const Eigen::ArrayXd rho =
        y - u.unaryExpr(laws(kind).value).rowwise().mean().array() + student.bias;
    const RiskParts parts = activated_risk(kind, spectrum, student);
    expect_mean(y, 0);
    expect_mean(y.square(), 2);
    expect_mean(rho, parts.bias_error);
    expect_mean(rho.square() / 2, parts.centred + square(parts.bias_error) / 2);
  }
}

}  // namespace
}  // namespace quadlaw
