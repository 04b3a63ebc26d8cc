#include "quadlaw/eigensystem.hpp"

#include <Eigen/Eigenvalues>
#include <stdexcept>

namespace quadlaw {

Eigensystem eigensystem(const Matrix<double>& symmetric) {
  if (symmetric.size() == 0) return {};
  const Eigen::SelfAdjointEigenSolver<Matrix<double>> solver(symmetric);
  if (solver.info() != Eigen::Success || !solver.eigenvalues().allFinite()) {
    throw std::domain_error("no eigendecomposition: the matrix is not finite in float64");
  }
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

}  // namespace quadlaw
