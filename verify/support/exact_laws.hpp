// Probabilities and moments that are known in closed form, against which tail bounds are checked.
#pragma once

#include <string>
#include <vector>

#include "verify/scalars/ball.hpp"
#include "verify/scalars/polynomial.hpp"

namespace quadlaw::verify {

/// P(|Z| ≥ x) for a standard normal Z and x ≥ 0.
Ball normal_outside(const Ball& x);

/// P(|χ² − k| ≥ deviation) with k degrees of freedom.
Ball chi_squared_outside(long k, const Ball& deviation);

/// P(cos² ≥ x) for the angle between two independent normal vectors of this length.
Ball squared_cosine_tail(long length, const Ball& x);

/// P(|xᵀSx − tr S| ≥ deviation) for a standard normal x, where S has each of these distinct,
/// non-zero eigenvalues twice.
Ball paired_form_outside(const std::vector<Rational>& eigenvalues, const Ball& deviation);

/// Independent steps that are ±1 with probability `move`/2 each, and otherwise 0.
struct LazyWalk {
  long steps;
  Ball move;
};

/// Entry m is P(max_n |S_n| ≥ m), for m up to the number of steps.
std::vector<Ball> maximum_tail(const LazyWalk& walk);

/// Whether (E P^p)^(2/p) ≤ `squared_bound`, decided exactly. P^p must not be negative.
Outcome squared_norm_at_most(const Polynomial& polynomial, const PolynomialMatrix& normals, int p,
                             const Rational& squared_bound, const std::string& what);

}  // namespace quadlaw::verify
