#include "quadlaw/activation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernel/tall.hpp"

namespace quadlaw {
namespace {

using std::numbers::pi;

constexpr ActivationLaws kQuadratic{.name = "quadratic",
                                    .value = [](double u) { return u * u; },
                                    .slope = [](double u) { return 2 * u; },
                                    .mean = [](double variance) { return variance; },
                                    .product_mean =
                                        [](const GaussianPair& p) {
                                          return p.first_variance * p.second_variance +
                                                 2 * square(p.covariance);
                                        }};

// The product mean is the arc-cosine kernel of degree 2, at the angle θ between a and b.
constexpr ActivationLaws kRelu2{
    .name = "relu2",
    .value = [](double u) { return u > 0 ? u * u : 0; },
    .slope = [](double u) { return u > 0 ? 2 * u : 0; },
    .mean = [](double variance) { return variance / 2; },
    .product_mean =
        [](const GaussianPair& p) {
          const double scale = p.first_variance * p.second_variance;
          if (scale == 0) return 0.0;
          const double cosine = std::clamp(p.covariance / std::sqrt(scale), -1.0, 1.0);
          const double sine = std::sqrt(1 - square(cosine));
          return scale * (3 * sine * cosine + std::acos(-cosine) * (1 + 2 * square(cosine))) /
                 (2 * pi);
        }};

double normal_cdf(double u) { return std::erfc(-u / std::numbers::sqrt2) / 2; }

// φ(u) = uΦ(u). Integrating by parts twice turns E ab Φ(a)Φ(b) into the orthant probability
// E Φ(a)Φ(b) and its derivatives in the variances and the covariance.
constexpr ActivationLaws kGelu{
    .name = "gelu",
    .value = [](double u) { return u * normal_cdf(u); },
    .slope = [](double u) { return normal_cdf(u) + u * std::exp(-u * u / 2) / std::sqrt(2 * pi); },
    .mean = [](double variance) { return variance / std::sqrt(2 * pi * (1 + variance)); },
    .product_mean =
        [](const GaussianPair& p) {
          const double a = 1 + p.first_variance;
          const double b = 1 + p.second_variance;
          const double c = p.covariance;
          const double orthant = 0.25 + std::asin(c / std::sqrt(a * b)) / (2 * pi);
          const double rest = p.first_variance * p.second_variance + c * c * (1 / a + 1 / b - 1);
          return c * orthant + rest / (2 * pi * std::sqrt(a * b - c * c));
        }};

}  // namespace

const ActivationLaws& laws(Activation activation) {
  static constexpr std::array kLaws{kQuadratic, kRelu2, kGelu};
  return kLaws.at(static_cast<std::size_t>(activation));
}

Vector<double> teacher_coefficients(const Spectrum<double>& spectrum, Activation activation) {
  Vector<double> lambda = Vector<double>::Zero(spectrum.dimension());
  double variance = 0;
  for (Index i = 0; i < lambda.size(); ++i) {
    const double sigma = spectrum.sigma[i];
    if (spectrum.signal[i] == 0 || sigma == 0) continue;
    lambda[i] = spectrum.signal[i] / sigma;
    variance += square(lambda[i]) * laws(activation).covariance({sigma, sigma, sigma});
  }
  if (variance > 0) lambda *= std::sqrt(2 * spectrum.signal.squaredNorm() / variance);
  return lambda;
}

Student<Matrix<double>> activated_step(Activation activation,
                                       const Student<Matrix<double>>& student,
                                       const Sample<Matrix<double>>& sample,
                                       const Rates<double>& rates) {
  const ActivationLaws& phi = laws(activation);
  const Matrix<double> u = student.weights.transpose() * sample.x;
  const double rho =
      sample.y - prediction(u.unaryExpr(phi.value).sum(), student.width, student.bias);
  const auto step = sgd_coefficients(rho, student.bias, rates);
  const Matrix<double> half_slope = u.unaryExpr(phi.slope) / 2;
  return {student.weights + step.gain * sample.x * half_slope.transpose(), step.bias,
          student.width};
}

RiskParts activated_risk(Activation activation, const Spectrum<double>& spectrum,
                         const Student<Matrix<double>>& student) {
  const ActivationLaws& phi = laws(activation);
  const Matrix<double>& w = student.weights;
  const Vector<double> c = teacher_coefficients(spectrum, activation);
  const Matrix<double> overlap = kernel::gram(w, spectrum.sigma);

  double mean = 0;
  double with_teacher = 0;
  double with_itself = 0;
  for (Index j = 0; j < w.cols(); ++j) {
    const double variance = overlap(j, j);
    mean += phi.mean(variance);
    for (Index k = 0; k <= j; ++k) {
      with_itself += (k == j ? 1 : 2) * phi.covariance({variance, overlap(k, k), overlap(k, j)});
    }
    for (Index i = 0; i < w.rows(); ++i) {
      const double sigma = spectrum.sigma[i];
      if (c[i] != 0) with_teacher += c[i] * phi.covariance({variance, sigma, sigma * w(i, j)});
    }
  }
  return {spectrum.signal.squaredNorm() - with_teacher / student.width +
              with_itself / (2 * square(student.width)),
          student.bias - mean / student.width};
}

}  // namespace quadlaw
