// Activations beyond the paper's square, for its closing conjecture.
//
// The student is ŷ = Σ_j φ(w_j·x)/r_s − b. The teacher is Σ_i c_i (φ(x_i) − E φ(x_i)), with c ∝ λ
// scaled so that its variance is 2‖S*‖², as for the square. SGD puts φ′(u)/2 in place of u.
#pragma once

#include <string_view>

#include "quadlaw/activation_kind.hpp"
#include "quadlaw/matrix.hpp"
#include "quadlaw/sgd.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

/// Of two centred, jointly Gaussian numbers a and b.
struct GaussianPair {
  double first_variance;
  double second_variance;
  double covariance;
};

/// An activation with its Gaussian moments, all in closed form.
struct ActivationLaws {
  std::string_view name;
  double (*value)(const double& u);
  double (*slope)(const double& u);
  double (*mean)(const double& variance);       ///< E φ(a)
  double (*product_mean)(const GaussianPair&);  ///< E φ(a) φ(b)

  double covariance(const GaussianPair& pair) const {
    return product_mean(pair) - mean(pair.first_variance) * mean(pair.second_variance);
  }
};

const ActivationLaws& laws(Activation activation);

/// The teacher's c_i.
Vector<double> teacher_coefficients(const Spectrum<double>& spectrum, Activation activation);

/// The literal step, given φ and φ′. For the square it is sgd_step.
template <class T>
Student<Matrix<T>> activated_step(T (*value)(const T&), T (*slope)(const T&),
                                  const Student<Matrix<T>>& student,
                                  const Sample<Matrix<T>>& sample, const Rates<T>& rates) {
  const Matrix<T> u = student.weights.transpose() * sample.x;
  const T rho = sample.y - prediction<T>(u.unaryExpr(value).sum(), student.width, student.bias);
  const auto step = sgd_coefficients(rho, student.bias, rates);
  const Matrix<T> half_slope = u.unaryExpr(slope) / T(2);
  const Matrix<T> direction = sample.x * half_slope.transpose();
  return {student.weights + step.gain * direction, step.bias, student.width};
}

Student<Matrix<double>> activated_step(Activation activation,
                                       const Student<Matrix<double>>& student,
                                       const Sample<Matrix<double>>& sample,
                                       const Rates<double>& rates);

/// The two parts of the excess risk, which is centred + bias_error²/2.
struct RiskParts {
  double centred;     ///< ½ Var(y − ŷ) without the noise; for the square, ‖S* − M‖²
  double bias_error;  ///< E(y − ŷ)
};

/// Exact, in O(d r_s²) work.
RiskParts activated_risk(Activation activation, const Spectrum<double>& spectrum,
                         const Student<Matrix<double>>& student);

}  // namespace quadlaw
