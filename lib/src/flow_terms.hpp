// The population flow's drift and risk, on the kernel's products.
#pragma once

#include "kernel/tall.hpp"
#include "quadlaw/flow.hpp"
#include "quadlaw/risk.hpp"

namespace quadlaw {

inline Matrix<double> flow_drift(const Teacher<Diagonal<double>>& teacher,
                                 const Matrix<double>& weights) {
  const Matrix<double> v = teacher.root * weights;
  Matrix<double> cubed = v;
  kernel::multiply_right(cubed, kernel::gram(v));
  return drift_from_products(teacher, v, cubed, static_cast<double>(weights.cols()));
}

/// ‖S* − M‖².
inline double flow_error(const Spectrum<double>& spectrum, const Matrix<double>& weights) {
  const Vector<double> rates = spectrum.sigma.cwiseProduct(spectrum.signal);
  const Overlaps<Matrix<double>> summary{spectrum.signal.squaredNorm(),
                                         kernel::gram(weights, spectrum.sigma),
                                         kernel::gram(weights, rates)};
  return matrix_error(summary, static_cast<double>(weights.cols()));
}

}  // namespace quadlaw
