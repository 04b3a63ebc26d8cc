// The eigendecomposition of a symmetric matrix, compiled once.
#pragma once

#include "quadlaw/matrix.hpp"

namespace quadlaw {

struct Eigensystem {
  Vector<double> values;   ///< in descending order
  Matrix<double> vectors;  ///< orthonormal, a column for each value
};

/// Reads the lower triangle. Throws std::domain_error if the iteration fails, as it does on a NaN.
Eigensystem eigensystem(const Matrix<double>& symmetric);

}  // namespace quadlaw
