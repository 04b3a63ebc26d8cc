// The teacher (1.1) and the student, in the conventions of Appendix B.
#pragma once

#include "quadlaw/algebra.hpp"

namespace quadlaw {

/// `Sym` is any type of symmetric d × d matrix: diagonal in simulations, general in proofs.
template <class Sym>
struct Teacher {
  Sym root;    ///< Σ^½
  Sym signal;  ///< S* = Σ^½ T Σ^½
};

template <class Mat>
struct Student {
  Mat weights;          ///< W, d × r_s
  ScalarOf<Mat> bias;   ///< b
  ScalarOf<Mat> width;  ///< r_s, as a scalar so that it can be a symbol
};

template <class Mat>
struct Sample {
  Mat x;  ///< d × 1
  ScalarOf<Mat> y;
};

/// (1.1): x = Σ^½ g and y = ⟨S*, ggᵀ − I⟩ + ε, for a standard normal g.
template <class Sym, class Mat>
Sample<Mat> make_sample(const Teacher<Sym>& teacher, const Mat& g, const ScalarOf<Mat>& noise) {
  const Mat signal_g = teacher.signal * g;
  return {teacher.root * g, inner(g, signal_g) - trace(teacher.signal) + noise};
}

/// ŷ = ‖Wᵀx‖²/r_s − b, given the neurons' total output ‖Wᵀx‖².
template <class T>
T prediction(const T& total_output, const T& width, const T& bias) {
  return total_output / width - bias;
}

template <class Mat>
ScalarOf<Mat> prediction(const Student<Mat>& student, const Mat& x) {
  const Mat u = student.weights.transpose() * x;
  return prediction(squared_norm(u), student.width, student.bias);
}

/// M = Σ^½ W Wᵀ Σ^½ / r_s. It is d × d, so it serves checks at small sizes only.
template <class Sym, class Mat>
Mat student_matrix(const Teacher<Sym>& teacher, const Student<Mat>& student) {
  const Mat v = teacher.root * student.weights;
  const Mat outer = v * v.transpose();
  return (ScalarOf<Mat>(1) / student.width) * outer;
}

}  // namespace quadlaw
