// Corollary 40: the moments of y = xᵀSx − tr S, which is the library's noiseless label.
#include "verify/core/claim.hpp"
#include "verify/prover/wick.hpp"
#include "verify/support/hypercontractive.hpp"

namespace quadlaw::verify::cor40 {
namespace {

Findings variance(const Context&) {
  struct Variance {
    int factor = 2;
    Kind kind = Kind::symmetric;
  };
  const auto check = [](const Variance& form) {
    const auto x = FreeMatrix::symbol("x", "d", kOne);
    const auto s = FreeMatrix::symbol("S", "d", "d", form.kind);
    const FreeScalar y = make_sample(Teacher<FreeMatrix>{FreeMatrix::identity("d"), s}, x, 0).y;
    return prove_equal(gaussian_mean(y * y, x), form.factor * squared_norm(s));
  };
  return examine(
      check, Variance{},
      {{"the 2 is lost", {.factor = 1}}, {"S is not symmetric", {.kind = Kind::general}}});
}

ScaledQuadratic random_label(Instances& draw, const PolynomialMatrix& x) {
  const Index d = x.rows();
  const PolynomialMatrix s = as_polynomials(draw.symmetric(d));
  const Teacher<PolynomialMatrix> teacher{PolynomialMatrix::Identity(d, d), s};
  return {make_sample(teacher, x, 0).y, squared_norm(s).constant()};
}

Findings moments(const Context& context) {
  return examine_hypercontractive({.squared_constant = 2,
                                   .order_step = 2,
                                   .last_order = context.by_tier(8, 12),
                                   .instance = random_label},
                                  context);
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "cor40.variance",
           .ref = "Corollary 40",
           .title = "the variance that reduces it to Lemma 38",
           .statement = "E y² = 2‖S‖², so that Lemma 38 at degree 2 gives the corollary.",
           .hypotheses = "S is symmetric, as in Lemma 39, and x is standard normal.",
           .method = "Wick's rule in the free algebra, on the library's label.",
           .sizes = "every dimension",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Lemma 38"},
           .run = variance},
          {.id = "cor40.moments",
           .ref = "Corollary 40",
           .title = "moments of a centred quadratic form",
           .statement = "‖y‖_p ≤ √2 (p − 1)‖S‖, with equality at p = 2.",
           .hypotheses = "S is symmetric, x is standard normal, and p is even.",
           .method = "Exact Gaussian moments of the library's label, for random rational S.",
           .sizes = "d = 1 to 3 and p = 2 to 8 (paper tier: d to 4, p to 12)",
           .evidence = Evidence::exact,
           .verdict = Verdict::holds,
           .rests_on = {"Lemma 38"},
           .run = moments}};
}

}  // namespace quadlaw::verify::cor40
