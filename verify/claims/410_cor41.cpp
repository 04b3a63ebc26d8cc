// Corollary 41: the moments of ‖Aᵀx‖², which is the library's prediction at r_s = 1 and b = 0.
#include "verify/core/claim.hpp"
#include "verify/prover/wick.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/hypercontractive.hpp"

namespace quadlaw::verify::cor41 {
namespace {

/// E‖Aᵀx‖⁴ = (tr S)² + `cross` · ‖S‖² ≤ `total` · (tr S)², for S = AAᵀ.
struct Fourth {
  int cross = 2;
  int total = 3;
};

Outcome fourth_moment(const Fourth& form) {
  const auto x = FreeMatrix::symbol("x", "d", kOne);
  const auto a = FreeMatrix::symbol("A", "d", "r");
  const FreeMatrix s = a * a.transpose();
  // ‖S‖² ≤ (tr S)² is kept as each eigenvalue is added.
  const Term sum = Term::variable("tr S");
  const Term squares = Term::variable("‖S‖²");
  const Term lambda = Term::variable("λ");
  const Term new_squares = squares + square(lambda);
  const Term new_total = square(sum + lambda);
  return each_of({prove_equal(gaussian_mean(square(prediction(Student<FreeMatrix>{a, 0, 1}, x)), x),
                              square(trace(s)) + form.cross * squared_norm(s)),
                  prove({sum >= 0, lambda >= 0, squares <= square(sum)},
                        new_squares <= new_total &&
                            new_total + form.cross * new_squares <= form.total * new_total)});
}

Findings reduction(const Context&) {
  return examine(fourth_moment, Fourth{},
                 {{"the 2 is lost", {.cross = 1}}, {"2 for 3", {.total = 2}}});
}

ScaledQuadratic random_activity(Instances& draw, const PolynomialMatrix& x) {
  const PolynomialMatrix a = as_polynomials(draw.matrix(x.rows(), draw.integer(1, 3)));
  return {prediction(Student<PolynomialMatrix>{a, 0, 1}, x), square(squared_norm(a).constant())};
}

Findings moments(const Context& context) {
  return examine_hypercontractive({.squared_constant = 3,
                                   .order_step = 1,
                                   .last_order = context.by_tier(7, 12),
                                   .instance = random_activity},
                                  context);
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "cor41.fourth_moment",
           .ref = "Corollary 41",
           .title = "the fourth moment that reduces it to Lemma 38",
           .statement = "With S = AAᵀ, E‖Aᵀx‖⁴ = (tr S)² + 2‖S‖² ≤ 3(tr S)², so that Lemma 38 at "
                        "degree 2 gives the corollary.",
           .hypotheses = "Any A, and a standard normal x.",
           .method = "Wick's rule in the free algebra, on the library's prediction. Z3 proves the "
                     "inequality as a step of an induction over the eigenvalues of S.",
           .sizes = "every dimension",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Lemma 38"},
           .run = reduction},
          {.id = "cor41.moments",
           .ref = "Corollary 41",
           .title = "moments of ‖Aᵀx‖²",
           .statement = "The L^p norm of ‖Aᵀx‖² is at most √3 (p − 1) tr AᵀA, with equality at "
                        "p = 2 and rank 1.",
           .hypotheses = "x is standard normal, and p is whole.",
           .method = "Exact Gaussian moments of the library's prediction, for random rational A.",
           .sizes = "d = 1 to 3 and p = 2 to 7 (paper tier: d to 4, p to 12); r = 1 to 3",
           .evidence = Evidence::exact,
           .verdict = Verdict::holds,
           .rests_on = {"Lemma 38"},
           .run = moments}};
}

}  // namespace quadlaw::verify::cor41
