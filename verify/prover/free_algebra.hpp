// Matrices of every size at once. Two expressions with the same normal form are equal for all
// values of their symbols and all dimensions. FreeMatrix meets the needs of quadlaw/algebra.hpp, so
// the library's formulas run on it. See docs/prover.md.
//
// Sizes that do not fit, and whatever else the algebra cannot express, throw std::invalid_argument.
#pragma once

#include <memory>
#include <string>

#include "verify/core/outcome.hpp"
#include "verify/prover/word.hpp"

namespace quadlaw::verify {

namespace prover {
struct Terms;
}

/// A polynomial in named scalars, their reciprocals, and traces.
class FreeScalar {
 public:
  FreeScalar(int value = 0);
  FreeScalar(double) = delete;
  explicit FreeScalar(prover::Terms terms);
  static FreeScalar symbol(const std::string& name);

  const prover::Terms& terms() const { return *terms_; }

 private:
  std::shared_ptr<const prover::Terms> terms_;
};

FreeScalar operator+(const FreeScalar& a, const FreeScalar& b);
FreeScalar operator-(const FreeScalar& a, const FreeScalar& b);
FreeScalar operator-(const FreeScalar& a);
FreeScalar operator*(const FreeScalar& a, const FreeScalar& b);
/// The divisor must be a number times named scalars, which are thereby assumed not to be zero.
FreeScalar operator/(const FreeScalar& a, const FreeScalar& b);
bool operator==(const FreeScalar& a, const FreeScalar& b);

class FreeMatrix {
 public:
  using Scalar = FreeScalar;

  FreeMatrix(Size rows, Size columns, prover::Terms terms);
  static FreeMatrix symbol(const std::string& name, const Size& rows, const Size& columns,
                           Kind kind = Kind::general);
  static FreeMatrix identity(const Size& size);
  static FreeMatrix zero(const Size& rows, const Size& columns);

  FreeMatrix transpose() const;
  FreeScalar trace() const;

  const Size& rows() const { return rows_; }
  const Size& cols() const { return columns_; }
  const prover::Terms& terms() const { return *terms_; }

 private:
  Size rows_;
  Size columns_;
  std::shared_ptr<const prover::Terms> terms_;
};

FreeMatrix operator+(const FreeMatrix& a, const FreeMatrix& b);
FreeMatrix operator-(const FreeMatrix& a, const FreeMatrix& b);
FreeMatrix operator*(const FreeMatrix& a, const FreeMatrix& b);
FreeMatrix operator*(const FreeScalar& a, const FreeMatrix& b);
bool operator==(const FreeMatrix& a, const FreeMatrix& b);

std::string to_string(const FreeScalar& a);
std::string to_string(const FreeMatrix& a);

/// True if the normal forms agree. If not, the detail shows a term of the difference.
Outcome prove_equal(const FreeScalar& left, const FreeScalar& right);
Outcome prove_equal(const FreeMatrix& left, const FreeMatrix& right);

}  // namespace quadlaw::verify
