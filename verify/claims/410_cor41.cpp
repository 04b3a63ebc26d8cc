// Corollary 41: the moments of ‖Aᵀx‖², which is the library's prediction at r_s = 1 and b = 0.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/prover/wick.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/exact_laws.hpp"
#include "verify/support/instances.hpp"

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

Findings moments(const Context& context) {
  // The square of the constant in front of tr AᵀA.
  using Constant = int (*)(int p);
  const auto check = [&](Constant constant) {
    Instances draw(context.seed);
    std::vector<Outcome> parts;
    for (Index d = 1; d <= context.by_tier(3, 4); ++d) {
      Symbols symbols;
      const PolynomialMatrix x = symbols.matrix(d, 1);
      const PolynomialMatrix a = as_polynomials(draw.matrix(d, draw.integer(1, 3)));
      const Polynomial activity = prediction(Student<PolynomialMatrix>{a, 0, 1}, x);
      const Rational scale = square(squared_norm(a).constant());
      for (int p = 2; p <= context.by_tier(7, 12); ++p) {
        parts.push_back(
            squared_norm_at_most(activity, x, p, constant(p) * scale, fmt::format("d = {}", d)));
      }
    }
    return all_of(parts);
  };
  return examine<Constant>(check, [](int p) { return 3 * square(p - 1); },
                           {{"√3 is dropped", [](int p) { return square(p - 1); }},
                            {"√(p − 1) for p − 1", [](int p) { return 3 * (p - 1); }}});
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
