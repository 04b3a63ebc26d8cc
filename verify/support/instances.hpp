// Random rational instances for exact checks.
#pragma once

#include <cstdint>
#include <random>

#include "quadlaw/model.hpp"
#include "verify/scalars/rational.hpp"

namespace quadlaw::verify {

class Instances {
 public:
  explicit Instances(std::uint64_t seed) : engine_(seed) {}

  /// Uniform on low, …, high, and the same on every platform.
  int integer(int low, int high);
  /// In (0, 1).
  Rational fraction();
  /// In (−2, 2), and never 0.
  Rational number();

  RationalMatrix matrix(Index rows, Index columns);
  RationalMatrix symmetric(Index d);
  /// Diagonal, with entries in (0, 1) that fall strictly.
  RationalMatrix falling_diagonal(Index d);
  /// d × width with exactly orthonormal columns.
  RationalMatrix orthonormal(Index d, Index width);

  /// Diagonal Σ^½ and S*, each falling, with S* of rank r. ‖S*‖ is not normalised.
  Teacher<RationalMatrix> teacher(Index d, Index r);
  Student<RationalMatrix> student(Index d, Index width);

 private:
  std::mt19937_64 engine_;
};

/// Whether a matrix is symmetric and positive semidefinite, decided exactly.
bool is_psd(RationalMatrix a);

}  // namespace quadlaw::verify
