// The aligned risk is ‖S*‖² − ‖QᵀS*Q‖², for an orthonormal basis Q of Σ^½ exp(t T*) W₀. The rows of
// that matrix differ by factors far beyond float64. So W₀ is first turned to echelon form, with the
// rows taken from the largest factor down, and each column is divided by its first row's factor.
#include "quadlaw/stiefel_flow.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "kernel/tall.hpp"
#include "quadlaw/eigensystem.hpp"

namespace quadlaw {
namespace {

struct Echelon {
  Matrix<double> turn;        ///< orthogonal; column j of W · turn is zero before its pivot
  std::vector<Index> pivots;  ///< as positions in the order of the rows
};

/// Gram–Schmidt on the rows in this order, passing over those that add nothing to the span.
Echelon echelon_of(const Matrix<double>& weights, const std::vector<Index>& order) {
  constexpr double kDependent = 1e-12;
  const Index width = weights.cols();
  Echelon echelon{Matrix<double>(width, width), {}};
  for (Index k = 0; k < weights.rows(); ++k) {
    const Index found = std::ssize(echelon.pivots);
    Vector<double> row = weights.row(order[k]);
    const double length = row.norm();
    for (int pass = 0; pass < 2; ++pass) {
      for (Index j = 0; j < found; ++j) row -= echelon.turn.col(j).dot(row) * echelon.turn.col(j);
    }
    if (!(row.norm() > kDependent * length)) continue;
    echelon.turn.col(found) = row.normalized();
    echelon.pivots.push_back(k);
    if (found + 1 == width) return echelon;
  }
  throw std::invalid_argument("the Stiefel flow needs weights with independent columns");
}

/// A round leaves a defect of ε times the Gram matrix's condition number, so a large one repeats.
void orthonormalise(Matrix<double>& basis) {
  for (int round = 0; round < 4; ++round) {
    Eigensystem gram = eigensystem(kernel::gram(basis));
    const double top = gram.values[0];
    for (Index j = 0; j < basis.cols(); ++j) {
      gram.vectors.col(j) /= std::sqrt(std::max(gram.values[j], 1e-15 * top));
    }
    kernel::multiply_right(basis, gram.vectors);
    if (gram.values.minCoeff() > 1e-4 * top) return;
  }
}

double flow_risk_at(const Spectrum<double>& spectrum, Matrix<double> basis, double time) {
  const Vector<double> rates = spectrum.sigma.cwiseProduct(spectrum.signal);
  const Vector<double> log_roots = spectrum.sigma.array().log() / 2;
  const Vector<double> log_factors = time * rates + log_roots;
  std::vector<Index> order(basis.rows());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index i, Index j) { return log_factors[i] > log_factors[j]; });

  const Echelon echelon = echelon_of(basis, order);
  kernel::multiply_right(basis, echelon.turn);
  for (Index j = 0; j < basis.cols(); ++j) {
    const Index pivot = order[echelon.pivots[j]];
    for (Index k = 0; k < basis.rows(); ++k) {
      const Index i = order[k];
      const double exponent = time * (rates[i] - rates[pivot]) + (log_roots[i] - log_roots[pivot]);
      // Factors below e^−150 cannot matter, and their products would be slow denormals.
      basis(i, j) *= k < echelon.pivots[j] || exponent < -150 ? 0 : std::exp(exponent);
    }
    basis.col(j).normalize();
  }
  orthonormalise(basis);
  const double kept = kernel::gram(basis, spectrum.signal).squaredNorm();
  return std::max(spectrum.signal.squaredNorm() - kept, 0.0);
}

}  // namespace

std::vector<double> stiefel_flow(const Spectrum<double>& spectrum, const Matrix<double>& weights,
                                 const std::vector<double>& times) {
  if (weights.size() == 0 || weights.rows() != spectrum.dimension() || !weights.allFinite()) {
    throw std::invalid_argument("the weights must be finite, with a row for each coordinate");
  }
  if (!(spectrum.sigma.array() > 0).all()) throw std::invalid_argument("every σ must be positive");
  std::vector<double> risks;
  risks.reserve(times.size());
  for (const double time : times) {
    if (!(time >= 0 && std::isfinite(time))) {
      throw std::invalid_argument("a time must be finite and not negative");
    }
    risks.push_back(flow_risk_at(spectrum, weights, time));
  }
  return risks;
}

}  // namespace quadlaw
