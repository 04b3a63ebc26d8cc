// The deterministic flows that SGD follows as η → 0.
#pragma once

#include <vector>

#include "quadlaw/matrix.hpp"
#include "quadlaw/model.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

/// population_drift, given V = Σ^½W and its one costly product, V VᵀV.
template <class Sym, class Mat>
Mat drift_from_products(const Teacher<Sym>& teacher, const Mat& v, const Mat& cubed,
                        const ScalarOf<Mat>& width) {
  const Mat taught = teacher.signal * v;
  const Mat error = taught - (ScalarOf<Mat>(1) / width) * cubed;
  return teacher.root * error;
}

/// dW/dt = Σ^½ (S* − M) Σ^½ W: the mean of (B.2) over η when e = 0.
template <class Sym, class Mat>
Mat population_drift(const Teacher<Sym>& teacher, const Mat& weights, const ScalarOf<Mat>& width) {
  const Mat v = teacher.root * weights;
  const Mat covariance = v.transpose() * v;
  return drift_from_products(teacher, v, Mat(v * covariance), width);
}

/// ‖S* − M‖² along the rank-r_s population flow from these weights, at ascending times.
std::vector<double> population_flow(const Spectrum<double>& spectrum, Matrix<double> weights,
                                    const std::vector<double>& times);

/// The diagonal of L_n after `steps` steps of the ideal flow (B.7) from L₀ = Σ/d.
Vector<double> ideal_flow(const Spectrum<double>& spectrum, double eta, Index steps);

}  // namespace quadlaw
