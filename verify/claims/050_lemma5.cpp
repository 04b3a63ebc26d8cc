// Lemma 5: the rank floor (A.3).
#include <fmt/format.h>

#include "quadlaw/risk.hpp"
#include "verify/core/claim.hpp"
#include "verify/prover/free_algebra.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/instances.hpp"

namespace quadlaw::verify::lemma5 {
namespace {

struct Argument {
  Kind range = Kind::projector;  ///< what is known of P, where M = PX
  bool keeps_largest = true;     ///< the floor leaves out the r_s largest s_i
};

Outcome eckart_young(const Argument& form) {
  const auto s = FreeMatrix::symbol("S", "d", "d", Kind::diagonal);
  const auto p = FreeMatrix::symbol("P", "d", "d", form.range);
  const FreeMatrix m = p * FreeMatrix::symbol("X", "d", "d");
  const Outcome split =
      prove_equal(squared_norm(s - m),
                  trace(s * s * (FreeMatrix::identity("d") - p)) + squared_norm(p * s - m));

  // Summed over i, this gives Σ s_i²(1 − P_ii) ≥ floor + μ(r_s − tr P), with μ = s²_{r_s}.
  const Term energy = Term::variable("s_i²");
  const Term mu = Term::variable("μ");
  const Term share = Term::variable("P_ii");
  const Term kept = Term::variable("[i ≤ r_s]");
  const Term excess = form.keeps_largest ? energy - mu : mu - energy;
  return each_of({split, prove({energy >= 0, mu >= 0, share >= 0, share <= 1,
                                (kept == 1 && excess >= 0) || (kept == 0 && excess <= 0)},
                               energy * (1 - share) >= (1 - kept) * energy + mu * (kept - share))});
}

Findings every_dimension(const Context&) {
  return examine(eckart_young, Argument{},
                 {{"P is only symmetric", {.range = Kind::symmetric}},
                  {"the floor leaves out the smallest s_i", {.keeps_largest = false}}});
}

/// The floor is the sum of s_i² over i > r_s + shift.
Findings attained(const Context& context) {
  const auto check = [&](Index shift) {
    Instances draw(context.seed);
    for (Index d = 2; d <= context.by_tier(5, 10); ++d) {
      for (Index width = 1; width < d; ++width) {
        // S* is built from d neurons, so that the first r_s of them give its truncation.
        const RationalMatrix neurons = draw.falling_diagonal(d);
        Teacher<RationalMatrix> teacher{draw.falling_diagonal(d), {}};
        teacher.signal = student_matrix(teacher, Student<RationalMatrix>{neurons, 0, width});
        const auto error = [&](const RationalMatrix& weights) {
          return matrix_error(overlaps(teacher, weights), Rational(width));
        };
        Rational floor = 0;
        for (Index i = width + shift; i < d; ++i) floor += square(teacher.signal(i, i));

        const RationalMatrix best = neurons.leftCols(width);
        const RationalMatrix nudge = draw.matrix(d, width);
        if (error(best) != floor || error(nudge) < floor ||
            error(best + Rational(1) / 1000 * nudge) < floor) {
          return exactly(false,
                         fmt::format("it is not the least error at d = {}, r_s = {}", d, width));
        }
      }
    }
    return exactly(true, "the truncation meets the floor, and no other student goes below it");
  };
  return examine(check, Index{0}, {{"the sum starts at r_s", -1}, {"it starts at r_s + 2", 1}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "lemma5.rank_floor",
           .ref = "Lemma 5",
           .title = "the rank floor (A.3)",
           .statement = "A matrix M of rank at most r_s has ‖S* − M‖² ≥ Σ_{i > r_s} s_i².",
           .hypotheses = "S* is diagonal, with s₁ ≥ s₂ ≥ … ≥ 0.",
           .method = "Let P project onto the range of M. The free algebra shows that ‖S* − M‖² is "
                     "Σ s_i²(1 − P_ii) plus a square. Z3 bounds each term of that sum from below.",
           .sizes = "every dimension",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "Left to the reader: adding the terms up, with 0 ≤ P_ii ≤ 1 and tr P ≤ r_s.",
           .run = every_dimension},
          {.id = "lemma5.attained",
           .ref = "Lemma 5",
           .title = "the truncation of S* attains the floor",
           .statement = "The student that learns the first r_s modes has exactly the error "
                        "(A.3). Random students, near it or not, have no less.",
           .hypotheses = "Diagonal Σ and S*, with falling entries.",
           .method = "The library's risk against the tail sum, in exact rationals.",
           .sizes = "d = 2 to 5 (paper tier: 10), every r_s < d",
           .evidence = Evidence::exact,
           .verdict = Verdict::holds,
           .run = attained}};
}

}  // namespace quadlaw::verify::lemma5
