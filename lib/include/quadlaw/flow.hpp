// The deterministic flows that SGD follows as η → 0.
#pragma once

#include <vector>

#include "quadlaw/matrix.hpp"
#include "quadlaw/model.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

/// dW/dt = Σ^½ (S* − M) Σ^½ W: the mean of (B.2) over η when e = 0.
template <class Sym, class Mat>
Mat population_drift(const Teacher<Sym>& teacher, const Mat& weights, const ScalarOf<Mat>& width) {
  const Mat v = teacher.root * weights;
  const Mat covariance = v.transpose() * v;
  const Mat taught = teacher.signal * v;
  const Mat learned = v * covariance;
  const Mat error = taught - (ScalarOf<Mat>(1) / width) * learned;
  return teacher.root * error;
}

/// ‖S* − M‖² along the rank-r_s population flow from these weights, at ascending times.
std::vector<double> population_flow(const Spectrum<double>& spectrum, Matrix<double> weights,
                                    const std::vector<double>& times);

/// The diagonal of L_n after `steps` steps of the ideal flow (B.7) from L₀ = Σ/d.
Vector<double> ideal_flow(const Spectrum<double>& spectrum, double eta, Index steps);

}  // namespace quadlaw
