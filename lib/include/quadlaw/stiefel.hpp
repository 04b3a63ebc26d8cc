// Stiefel SGD (Section 3.2 and Appendix D), one sample at a time. Here η is Appendix D's η/r_s.
#pragma once

#include <cmath>

#include "quadlaw/model.hpp"

namespace quadlaw {

/// a = ηy/2, the length of the step along the Riemannian gradient.
template <class T>
T stiefel_gain(const T& eta, const T& label) {
  return eta / T(2) * label;
}

/// Ŵ = W + a (I − WWᵀ) x xᵀW, the step before its retraction.
template <class Mat>
Mat tangent_step(const Mat& weights, const Sample<Mat>& sample, const ScalarOf<Mat>& eta) {
  const Mat u = weights.transpose() * sample.x;
  const Mat outside = sample.x - weights * u;
  const Mat gradient = outside * u.transpose();
  return weights + stiefel_gain(eta, sample.y) * gradient;
}

/// The polar factor of Ŵ is W + (μ Wu + ν x) uᵀ, with u = Wᵀx.
template <class T>
struct PolarCoefficients {
  T mu;
  T nu;
};

/// `inside` is ‖u‖² and `outside` is ‖x‖² − ‖u‖². ŴᵀŴ = I + a² · outside · uuᵀ, whose inverse root
/// scales u by γ. μ is arranged so that nothing cancels as a → 0 and nothing divides by ‖u‖.
template <class T>
PolarCoefficients<T> polar_coefficients(const T& a, const T& inside, const T& outside) {
  using std::sqrt;
  const T gamma = T(1) / sqrt(T(1) + square(a) * outside * inside);
  const T nu = gamma * a;
  return {T(0) - square(nu) * outside / (T(1) + gamma) - nu, nu};
}

/// Ŵ (ŴᵀŴ)^−½ as a rank-one update, for W with orthonormal columns.
template <class Mat>
Mat stiefel_step(const Mat& weights, const Sample<Mat>& sample, const ScalarOf<Mat>& eta) {
  using T = ScalarOf<Mat>;
  const Mat u = weights.transpose() * sample.x;
  const Mat projected = weights * u;
  const Mat outside = sample.x - projected;
  const auto step =
      polar_coefficients<T>(stiefel_gain(eta, sample.y), squared_norm(u), squared_norm(outside));
  const Mat direction = step.mu * projected + step.nu * sample.x;
  return weights + direction * u.transpose();
}

}  // namespace quadlaw
