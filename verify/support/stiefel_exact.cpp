#include "verify/support/stiefel_exact.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <numeric>

#include "verify/support/instances.hpp"

namespace quadlaw::verify::stiefel {

Teacher<RationalMatrix> small_teacher() {
  return {diagonal_of({1, Rational(1) / 2, Rational(1) / 3}),
          diagonal_of({Rational(40) / 41, Rational(9) / 41, 0})};
}

RationalMatrix small_weights() { return column_of({2, 3, 6}) / Rational(7); }

RationalMatrix column_of(const std::vector<Rational>& entries) {
  return Eigen::Map<const RationalMatrix>(entries.data(), std::ssize(entries), 1);
}

RationalMatrix diagonal_of(const std::vector<Rational>& entries) {
  return column_of(entries).col(0).asDiagonal();
}

RationalMatrix inverse_of(const RationalMatrix& a) {
  const RationalMatrix identity = RationalMatrix::Identity(a.rows(), a.cols());
  return a.ldlt().solve(identity);
}

RationalMatrix symmetrised(const RationalMatrix& a) {
  const Index d = a.rows();
  std::vector<Index> order(d);
  std::iota(order.begin(), order.end(), 0);
  RationalMatrix sum = RationalMatrix::Zero(d, d);
  int count = 0;
  do {
    for (Index signs = 0; signs < (Index{1} << d); ++signs, ++count) {
      RationalMatrix q = RationalMatrix::Zero(d, d);
      for (Index i = 0; i < d; ++i) q(i, order[i]) = (signs >> i) % 2 == 0 ? 1 : -1;
      sum += q * a * q.transpose();
    }
  } while (std::next_permutation(order.begin(), order.end()));
  return sum / Rational(count);
}

Sample<PolynomialMatrix> symbolic_sample(const Teacher<RationalMatrix>& teacher,
                                         const PolynomialMatrix& g, const Polynomial& noise) {
  const Teacher<PolynomialMatrix> constants{as_polynomials(teacher.root),
                                            as_polynomials(teacher.signal)};
  return make_sample(constants, g, noise);
}

Outcome agrees(const Rational& value, const Rational& stated, const std::string& what) {
  return exactly(value == stated,
                 what + " is " + value.str() + ", and the statement gives " + stated.str());
}

Outcome ordered(const RationalMatrix& low, const RationalMatrix& high, const std::string& what) {
  const bool holds = is_psd(high - low);
  return exactly(holds, what + (holds ? " holds exactly" : " fails"));
}

}  // namespace quadlaw::verify::stiefel
