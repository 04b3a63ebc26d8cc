// The few operations that the polynomial formulas may use.
//
// A formula is a template over a matrix type `Mat`, with vectors as one-column matrices. `Mat`
// needs `Mat::Scalar`, + - *, a scalar factor on the left, transpose() and trace(); its scalar
// needs + - * / and construction from int. Eigen's matrices qualify over any such scalar, and so
// does a symbolic algebra, which is how a proof comes to be about this very code.
#pragma once

namespace quadlaw {

template <class Mat>
using ScalarOf = typename Mat::Scalar;

/// tr A. Eigen's diagonal matrices have no trace() of their own.
template <class Mat>
ScalarOf<Mat> trace(const Mat& a) {
  if constexpr (requires { a.trace(); }) {
    return a.trace();
  } else {
    return a.diagonal().sum();
  }
}

/// ⟨A, B⟩ = tr AᵀB.
template <class Left, class Right>
ScalarOf<Left> inner(const Left& a, const Right& b) {
  return (a.transpose() * b).trace();
}

/// ‖A‖², in the Frobenius norm.
template <class Mat>
ScalarOf<Mat> squared_norm(const Mat& a) {
  if constexpr (requires { a.trace(); }) {
    return inner(a, a);
  } else {
    return inner(a.diagonal(), a.diagonal());
  }
}

template <class T>
T square(const T& value) {
  return value * value;
}

}  // namespace quadlaw
