#include "verify/support/fast_noise.hpp"

#include <cmath>

#include "quadlaw/trainer.hpp"
#include "verify/support/larger.hpp"

namespace quadlaw::verify {
namespace {

using Eigen::Array22d;
using Eigen::Matrix4d;

class RunningNoiseSum {
 public:
  void add(const Array22d& term, const Array22d& mean) {
    centred_ += term - mean;
    uncentred_ += term;
    squares_ += (term - mean).square();
    sup_ = larger(sup_, centred_.abs().maxCoeff<Eigen::PropagateNaN>());
    uncentred_sup_ = larger(uncentred_sup_, uncentred_.abs().maxCoeff<Eigen::PropagateNaN>());
  }
  NoiseSum result() const {
    return {sup_, uncentred_sup_, std::sqrt(squares_.maxCoeff<Eigen::PropagateNaN>()),
            std::sqrt(squares_(0, 1))};
  }

 private:
  Array22d centred_ = Array22d::Zero();
  Array22d uncentred_ = Array22d::Zero();
  Array22d squares_ = Array22d::Zero();
  double sup_ = 0;
  double uncentred_sup_ = 0;
};

}  // namespace

FastNoise follow_fast_noise(double d, double eta, std::uint64_t seed) {
  const Spectrum<double> spectrum =
      power_law_spectrum({.alpha = 0.25, .beta = 0.75, .d = 4, .r = 2});
  const Rates<double> rates{eta, 0.02};
  const double z = 1 / spectrum.signal[0];
  const auto steps = static_cast<Index>(4 * z / (2 * eta) * std::log(d / z));
  const Matrix<double> samples = draw_samples(spectrum, 0, seed, {0, steps});
  const Eigen::Vector4d sigma = spectrum.sigma;
  const Eigen::Vector4d root = sigma.cwiseSqrt();
  const Matrix4d signal = spectrum.signal.asDiagonal();
  const Matrix4d unit = Matrix4d::Identity();
  const Matrix4d both_sides = sigma * sigma.transpose();  // ΣXΣ, entry by entry

  Matrix4d m = (sigma / d).asDiagonal();
  double bias = 0;
  Eigen::Vector2d matched = m.diagonal().head<2>();
  RunningNoiseSum first;
  RunningNoiseSum second;
  for (Index n = 0; n < steps; ++n) {
    const Eigen::Vector4d g = samples.col(n).head<4>().cwiseQuotient(root);
    const Eigen::Vector4d m_g = m * g;
    const Matrix4d error = signal - m;
    const double e = bias - m.trace();
    const double rho = samples(4, n) - (g.dot(m_g) - bias);

    const Matrix4d half = eta / 2 * rho * sigma.cwiseProduct(g) * m_g.transpose();
    const Matrix4d half_drift = eta * sigma.asDiagonal() * (error * m + e / 2 * m);
    const Matrix4d linear = half + half.transpose();  // η(F♯ + Z)
    const Matrix4d gain = square(eta / 2) * both_sides;
    const Matrix4d quadratic = square(rho) * g.dot(m_g) * gain.cwiseProduct(g * g.transpose());

    const Array22d levels = (matched * matched.transpose()).array().sqrt();
    const auto scaled = [&](const Matrix4d& a) -> Array22d {
      return a.topLeftCorner<2, 2>().array() / levels;
    };
    first.add(scaled(linear), scaled(half_drift + half_drift.transpose()));
    second.add(scaled(quadratic), scaled(gain.cwiseProduct(mean_second_order(error, m, e, unit))));

    m += linear + quadratic;
    bias = sgd_coefficients(rho, bias, rates).bias;
    for (Index i = 0; i < 2; ++i) matched[i] = ideal_step(matched[i], spectrum.mode(i), eta);
  }

  Trainer trainer(spectrum, {.rates = rates, .seed = seed},
                  std::sqrt(4 / d) * Matrix<double>::Identity(4, 4));
  trainer.advance_to(steps);
  const Student<Matrix<double>> student{trainer.weights(), trainer.bias(), 4};
  return {d, eta, first.result(), second.result(),
          (student_matrix(spectrum.teacher(), student) - m).norm()};
}

}  // namespace quadlaw::verify
