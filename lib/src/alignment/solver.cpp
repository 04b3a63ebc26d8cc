// The certificate, and the rounds that change the rank of U until the certificate passes.
#include <algorithm>
#include <cmath>
#include <utility>

#include "alignment/problem.hpp"

namespace quadlaw::phase2 {
namespace {

/// Orthonormal rows that span the columns of U, but for directions lost in rounding.
Matrix<double> spanning_rows(const Matrix<double>& u) {
  Eigensystem inner = eigensystem(weighted_gram(u, Vector<double>::Ones(u.rows())));
  for (Index j = 0; j < u.cols(); ++j) {
    inner.vectors.col(j) /= std::sqrt(std::max(inner.values[j], 1e-14 * inner.values[0]));
  }
  return product(u, inner.vectors).transpose();
}

/// A stationary U is optimal unless the pull exceeds μ in a direction outside its span. This adds
/// the strongest such directions as columns, at the common scale that is best.
Iterate widened(const Problem& problem, const Iterate& at, const Eigensystem& pull) {
  const Index width = at.factor.rows();
  const Index rank = at.factor.cols();
  const Index room = std::min(width - rank, std::max<Index>(8, rank));
  const Matrix<double> inside = product(spanning_rows(at.factor), pull.vectors);
  Matrix<double> fresh(width, room);
  Index count = 0;
  double slope = 0;
  for (Index i = 0; i < width && count < room && pull.values[i] > problem.mu; ++i) {
    if (rank > 0 && inside.col(i).squaredNorm() > 0.5) continue;
    const double excess = pull.values[i] - problem.mu;
    const double variance = pull.vectors.col(i).cwiseAbs2().dot(problem.features.variances());
    if (!(variance > 0)) continue;
    fresh.col(count++) = std::sqrt(excess) / variance * pull.vectors.col(i);
    slope += square(excess / variance);
  }
  if (count == 0) return at;
  const Matrix<double> outputs = problem.features.times(fresh.leftCols(count), at.outputs.rows());
  const double scale = slope / (2 * centred(outputs.rowwise().squaredNorm()).squaredNorm());
  Matrix<double> factor(width, rank + count);
  factor.leftCols(rank) = at.factor;
  factor.rightCols(count) = std::sqrt(scale) * fresh.leftCols(count);
  return {problem, std::move(factor)};
}

}  // namespace

// Any ν with Σν = 0 and 2Zᵀdiag(ν)Z ⪯ μI gives the lower bound 2ν·y − ‖ν‖². Take the best ν = sρ.
Certificate certify(const Problem& problem, const Iterate& at) {
  Eigensystem pull = eigensystem(problem.features.gram(2 * at.residual));
  const double objective = at.objective(problem.mu);
  if (objective == 0) return {0, std::move(pull)};
  const double energy = at.residual.squaredNorm();
  const double overlap = at.residual.dot(centred(problem.labels));
  double s = overlap > 0 ? overlap / energy : 0;
  if (s * pull.values[0] > problem.mu) s = problem.mu / pull.values[0];
  const double gap = (objective - s * (2 * overlap - s * energy)) / objective;
  return {gap < 0 ? 0 : gap, std::move(pull)};
}

Alignment solve(const Problem& problem, Matrix<double> start, const AlignmentControl& control) {
  Iterate at(problem, std::move(start));
  double accuracy = 3e-3;
  for (int round = 1;; ++round) {
    const bool going = (!control.keep_going || control.keep_going()) &&
                       descend(problem, at, accuracy, control.keep_going);
    at = pruned(problem, at);
    const Certificate certificate = certify(problem, at);
    const bool certified = certificate.gap <= control.tolerance;
    if (!going || certified || round >= control.rounds) {
      const double mean_output = at.outputs.squaredNorm() / static_cast<double>(at.outputs.rows());
      return {.status = !going      ? AlignmentStatus::interrupted
                        : certified ? AlignmentStatus::certified
                                    : AlignmentStatus::uncertified,
              .factor = std::move(at.factor),
              .bias = mean_output - problem.labels.mean(),
              .lambda = problem.mu / static_cast<double>(problem.features.width()),
              .gap = certificate.gap};
    }
    at = widened(problem, at, certificate.pull);
    // The gap is of first order in the error of U, where the objective is of second order.
    accuracy = std::max(1e-15, std::min(accuracy / 3, certificate.gap / 300));
  }
}

}  // namespace quadlaw::phase2
