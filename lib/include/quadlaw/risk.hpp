// The risk (2.1), from r_s × r_s matrices alone: O(d r_s²) work and nothing of size d × d.
#pragma once

#include "quadlaw/model.hpp"

namespace quadlaw {

/// All that the risk needs to know of the teacher and the weights.
template <class Mat>
struct Overlaps {
  ScalarOf<Mat> signal_energy;  ///< ‖S*‖²
  Mat covariance;               ///< C = WᵀΣW
  Mat signal;                   ///< H = WᵀΣ^½ S* Σ^½W
};

template <class Sym, class Mat>
Overlaps<Mat> overlaps(const Teacher<Sym>& teacher, const Mat& weights) {
  const Mat v = teacher.root * weights;
  const Mat signal_v = teacher.signal * v;
  return {squared_norm(teacher.signal), v.transpose() * v, v.transpose() * signal_v};
}

/// ‖S* − M‖² = ‖S*‖² − 2 tr H / r_s + ‖C‖² / r_s². Only the diagonal of H is read.
template <class Mat>
ScalarOf<Mat> matrix_error(const Overlaps<Mat>& o, const ScalarOf<Mat>& width) {
  return o.signal_energy - ScalarOf<Mat>(2) * trace(o.signal) / width +
         squared_norm(o.covariance) / square(width);
}

/// e = b − tr M.
template <class Mat>
ScalarOf<Mat> bias_error(const Overlaps<Mat>& o, const ScalarOf<Mat>& width,
                         const ScalarOf<Mat>& bias) {
  return bias - trace(o.covariance) / width;
}

/// (2.1) without its noise floor: ‖S* − M‖² + e²/2.
template <class Mat>
ScalarOf<Mat> excess_risk(const Overlaps<Mat>& o, const ScalarOf<Mat>& width,
                          const ScalarOf<Mat>& bias) {
  return matrix_error(o, width) + square(bias_error(o, width, bias)) / ScalarOf<Mat>(2);
}

template <class Sym, class Mat>
ScalarOf<Mat> excess_risk(const Teacher<Sym>& teacher, const Student<Mat>& student) {
  return excess_risk(overlaps(teacher, student.weights), student.width, student.bias);
}

}  // namespace quadlaw
