// Exact arithmetic that the claims of Section 3.2 and Appendices C and D share.
#pragma once

#include <string>
#include <vector>

#include "quadlaw/model.hpp"
#include "verify/core/outcome.hpp"
#include "verify/scalars/polynomial.hpp"

namespace quadlaw::verify::stiefel {

/// The teacher of the small witnesses: σ = (1, 1/4, 1/9) and λ = (40/41, 36/41), so ‖S*‖ = 1.
Teacher<RationalMatrix> small_teacher();
/// Their student: the one column (2, 3, 6)/7.
RationalMatrix small_weights();

RationalMatrix diagonal_of(const std::vector<Rational>& entries);
RationalMatrix column_of(const std::vector<Rational>& entries);

/// Of a positive definite matrix.
RationalMatrix inverse_of(const RationalMatrix& a);

/// The mean of QAQᵀ over all signed permutation matrices Q. It leaves the mean of a random matrix
/// alone if rotations do not change that matrix's law.
RationalMatrix symmetrised(const RationalMatrix& a);

/// The teacher's sample at the symbols g.
Sample<PolynomialMatrix> symbolic_sample(const Teacher<RationalMatrix>& teacher,
                                         const PolynomialMatrix& g, const Polynomial& noise = 0);

/// "`what` is 1/2, and the statement gives 1".
Outcome agrees(const Rational& value, const Rational& stated, const std::string& what);

/// Whether low ⪯ high.
Outcome ordered(const RationalMatrix& low, const RationalMatrix& high, const std::string& what);

}  // namespace quadlaw::verify::stiefel
