// Two-time-scale online SGD, (B.2)-(B.3), one sample at a time.
#pragma once

#include "quadlaw/model.hpp"

namespace quadlaw {

template <class T>
struct Rates {
  T eta;    ///< η, the step of Appendix B
  T delta;  ///< δ; the bias moves at η/(4δ)
};

/// The scalar part of a step, which the blocked kernel shares: W += gain · x uᵀ with u = Wᵀx.
template <class T>
struct SgdCoefficients {
  T gain;  ///< (B.2): ηρ/2
  T bias;  ///< (B.3): b − ηρ/(4δ)
};

template <class T>
SgdCoefficients<T> sgd_coefficients(const T& residual, const T& bias, const Rates<T>& rates) {
  return {rates.eta / T(2) * residual, bias - rates.eta / (T(4) * rates.delta) * residual};
}

/// ρ = y − ŷ, the left side of (B.1).
template <class Mat>
ScalarOf<Mat> residual(const Student<Mat>& student, const Sample<Mat>& sample) {
  return sample.y - prediction(student, sample.x);
}

template <class Mat>
Student<Mat> sgd_step(const Student<Mat>& student, const Sample<Mat>& sample,
                      const Rates<ScalarOf<Mat>>& rates) {
  const auto step = sgd_coefficients(residual(student, sample), student.bias, rates);
  const Mat u = student.weights.transpose() * sample.x;
  const Mat direction = sample.x * u.transpose();
  return {student.weights + step.gain * direction, step.bias, student.width};
}

}  // namespace quadlaw
