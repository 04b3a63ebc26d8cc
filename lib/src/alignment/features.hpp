// The features of Phase 2, and the products with them that take nearly all of its time.
#pragma once

#include "kernel/padded.hpp"
#include "quadlaw/eigensystem.hpp"

namespace quadlaw::phase2 {

/// AB on the kernel's instruction set. Any size may be zero.
Matrix<double> product(const Matrix<double>& a, const Matrix<double>& b);

/// Aᵀ diag(w) A likewise.
Matrix<double> weighted_gram(const Matrix<double>& a, const Vector<double>& weights);

/// Z, turned to its principal axes. A rotation keeps tr B, and makes the preconditioner diagonal.
/// Each product reads only the leading rows, so that the others can be held out.
class Features {
 public:
  explicit Features(const Matrix<double>& z);

  Index width() const { return axes_.values.size(); }
  const Vector<double>& variances() const { return axes_.values; }  ///< of ZᵀZ/T, along each axis
  Matrix<double> to_axes(const Matrix<double>& factor) const;
  Matrix<double> from_axes(const Matrix<double>& factor) const;

  Matrix<double> times(const Matrix<double>& u, Index rows) const;  ///< ZU
  Matrix<double> transposed_times(const Matrix<double>& g) const;   ///< ZᵀG
  Matrix<double> gram(const Vector<double>& weights) const;         ///< Zᵀ diag(w) Z

 private:
  Eigensystem axes_;
  kernel::Padded<double> z_;
};

}  // namespace quadlaw::phase2
