#include "verify/support/instances.hpp"

namespace quadlaw::verify {

int Instances::integer(int low, int high) {
  return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
}

Rational Instances::fraction() {
  const int denominator = integer(17, 97);
  return Rational(integer(1, denominator - 1)) / denominator;
}

Rational Instances::number() {
  const int factor = integer(0, 1) == 0 ? 2 : -2;
  return factor * fraction();
}

RationalMatrix Instances::matrix(Index rows, Index columns) {
  RationalMatrix a(rows, columns);
  for (Rational& entry : a.reshaped()) entry = number();
  return a;
}

RationalMatrix Instances::symmetric(Index d) {
  const RationalMatrix a = matrix(d, d);
  return a.selfadjointView<Eigen::Lower>();
}

RationalMatrix Instances::falling_diagonal(Index d) {
  RationalMatrix a = RationalMatrix::Zero(d, d);
  for (Index i = 0; i < d; ++i) a(i, i) = (Rational(d - 1 - i) + fraction()) / d;
  return a;
}

RationalMatrix Instances::orthonormal(Index d, Index width) {
  RationalMatrix q = RationalMatrix::Identity(d, width);
  for (Index k = 0; k < width; ++k) {  // a product of Householder reflections
    RationalMatrix v(d, 1);
    for (Rational& entry : v.reshaped()) entry = 2 * integer(-10, 9) + 1;
    const RationalMatrix along = v.transpose() * q;
    const RationalMatrix scaled = (2 / squared_norm(v)) * v;
    q -= scaled * along;
  }
  return q;
}

Teacher<RationalMatrix> Instances::teacher(Index d, Index r) {
  Teacher<RationalMatrix> result{falling_diagonal(d), falling_diagonal(d)};
  result.signal.diagonal().tail(d - r).setZero();
  return result;
}

Student<RationalMatrix> Instances::student(Index d, Index width) {
  return {matrix(d, width), number(), Rational(width)};
}

// Symmetric elimination. Eigen's LDLT is no test of this: it accepts [[0, 1], [1, 0]].
bool is_psd(RationalMatrix a) {
  if (a.rows() != a.cols() || a != a.transpose()) return false;
  for (Index k = 0; k < a.rows(); ++k) {
    if (a(k, k) < 0) return false;
    for (Index i = k + 1; i < a.rows(); ++i) {
      if (a(i, k) == 0) continue;
      if (a(k, k) == 0) return false;  // a zero pivot needs a zero column
      const Rational factor = a(i, k) / a(k, k);
      for (Index j = k + 1; j < a.cols(); ++j) a(i, j) -= factor * a(k, j);
    }
  }
  return true;
}

}  // namespace quadlaw::verify
