// Phase 2 at one penalty, with b eliminated: minimise ‖ρ‖² + μ‖U‖², where ρ is the centred
// y − diag(ZUUᵀZᵀ). Factors are in the axes of the features.
#pragma once

#include "alignment/features.hpp"
#include "quadlaw/sampled_alignment.hpp"

namespace quadlaw::phase2 {

/// v less its mean. Equal entries give exact zeros.
Vector<double> centred(const Vector<double>& v);

struct Problem {
  const Features& features;
  Vector<double> labels;  ///< of the leading rows of the features, which are the ones fitted
  double mu;              ///< λ r_s
};

struct Iterate {
  Iterate(const Problem& problem, Matrix<double> u);

  double objective(double mu) const { return residual.squaredNorm() + mu * factor.squaredNorm(); }

  Matrix<double> factor;    ///< U
  Matrix<double> outputs;   ///< ZU
  Vector<double> residual;  ///< ρ
};

struct Certificate {
  double gap;
  Eigensystem pull;  ///< of 2Zᵀdiag(ρ)Z, which at the optimum is ⪯ μI, and equals it on U
};

Certificate certify(const Problem& problem, const Iterate& at);

/// Lowers the objective at a fixed number of columns, until about accuracy² of it is left to gain
/// or the preconditioner is due for renewal. Returns false if it was stopped.
bool descend(const Problem& problem, Iterate& at, double accuracy,
             const std::function<bool()>& keep_going);

/// The same B, with columns whose outputs are orthogonal, less those that it is better without.
Iterate pruned(const Problem& problem, const Iterate& at);

/// Solves from this start. The answer's factor is in the axes of the features too.
Alignment solve(const Problem& problem, Matrix<double> start, const AlignmentControl& control);

}  // namespace quadlaw::phase2
