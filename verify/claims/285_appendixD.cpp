// Appendix D: the displayed identities for one step of W. Here h is its η/r_s.
#include "verify/core/claim.hpp"
#include "verify/prover/wick.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_identity.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::appendixD {
namespace {

using stiefel::outer;

/// The form of most identities here: one number that a slip would change.
struct Factor {
  FreeScalar value = 1;
};

/// ∇L = −(factor/r_s) y xxᵀW.
struct Gradient {
  int factor = 2;
};

Outcome check_gradient(const Gradient& form) {
  const RationalMatrix one = stiefel::column_of({1});
  const Rational slope =
      stiefel::loss_slope<RationalMatrix>({one, {stiefel::column_of({2}), 3}, 0}, 1, one);
  const auto step = stiefel::free_step();
  const FreeScalar width = FreeScalar::symbol("r_s");
  const FreeMatrix direction = FreeMatrix::symbol("D", "d", "r_s");
  const FreeMatrix stated =
      (-form.factor * step.sample.y / width) * outer(step.sample.x) * step.weights;
  return each_of(
      {stiefel::agrees(slope, -form.factor * 3 * 2 * 2, "at d = 1, W = 1, x = 2 and y = 3, ∇L"),
       prove_equal(stiefel::loss_slope(step, width, direction), inner(stated, direction))});
}

Findings gradient(const Context&) {
  return examine_erratum(check_gradient, Gradient{}, {.factor = 1},
                         {{"the sign is flipped", {.factor = -2}}});
}

Findings gram_of_step(const Context&) {
  const auto check = [](const Factor& form) {
    const auto step = stiefel::free_step();
    const FreeMatrix across = FreeMatrix::identity("d") - step.projector();
    return all_of(
        {prove_equal(step.gradient(), step.sample.y * across * outer(step.sample.x) * step.weights),
         prove_equal(step.moved().transpose() * step.moved(),
                     FreeMatrix::identity("r_s") + form.value * step.scale() * step.gram())});
  };
  return examine(check, Factor{}, {{"h²/2 for h²/4", {2}}, {"Ŵ is already orthonormal", {0}}});
}

/// 𝒫 = first · y² WᵀxxᵀQxxᵀW = y² ‖Qx‖² WᵀxxᵀW, where Q is I − G, or I if it is not projected.
struct RankOne {
  int first = 1;
  bool projected = true;
};

Findings rank_one(const Context&) {
  const auto check = [](const RankOne& form) {
    const auto step = stiefel::free_step();
    const FreeMatrix& x = step.sample.x;
    const FreeMatrix q =
        FreeMatrix::identity("d") - FreeScalar(form.projected ? 1 : 0) * step.projector();
    const FreeMatrix z = step.weights.transpose() * x;
    const FreeScalar y2 = square(step.sample.y);
    return all_of(
        {prove_equal(step.gram(), form.first * y2 * z * x.transpose() * q * x * z.transpose()),
         prove_equal(step.gram(), y2 * squared_norm(q * x) * outer(z))});
  };
  return examine(check, RankOne{},
                 {{"η²/r_s² for η²/(4r_s²) in the first line", {.first = 4}},
                  {"x for (I − G)x", {.projected = false}}});
}

// 𝒫 is a Gram matrix, so 𝒫² = t𝒫 with t = tr 𝒫 makes t its norm.
Findings norm_of_gram(const Context&) {
  const auto check = [](const Factor& form) {
    const auto step = stiefel::free_step();
    const FreeScalar stated = form.value * step.scale() * square(step.sample.y) *
                              squared_norm(step.outside()) *
                              squared_norm(step.weights.transpose() * step.sample.x);
    return all_of({prove_equal(step.scale() * step.gram() * step.gram(), stated * step.gram()),
                   prove_equal(step.c_squared(), stated)});
  };
  return examine(check, Factor{}, {{"the ¼ is lost", {4}}});
}

/// The denominator is 1 + value · c².
Findings inverse_of_gram(const Context&) {
  const auto check = [](const Factor& form) {
    const auto step = stiefel::free_step();
    const FreeMatrix denominator =
        (1 + form.value * step.c_squared()) * FreeMatrix::identity("r_s");
    return prove_equal(
        step.moved().transpose() * step.moved() * (denominator - step.scale() * step.gram()),
        denominator);
  };
  return examine(check, Factor{}, {{"no 1 + c²", {0}}, {"1 − c²", {-1}}});
}

/// N = value · ½ y xxᵀ − T*.
Findings centred_noise(const Context&) {
  const auto check = [](const Factor& form) {
    const FreeMatrix root = FreeMatrix::symbol("Σ^½", "d", "d", Kind::symmetric);
    const FreeMatrix t = FreeMatrix::symbol("T", "d", "d", Kind::symmetric);
    const FreeMatrix g = FreeMatrix::symbol("g", "d", kOne);
    const FreeNoise noise{FreeScalar::symbol("ε"), FreeScalar::symbol("Eε²")};
    const auto sample = make_sample(Teacher<FreeMatrix>{root, root * t * root}, g, noise.symbol);
    const FreeMatrix n =
        form.value * sample.y / 2 * outer(sample.x) - root * root * t * root * root;
    return prove_equal(noise_mean(gaussian_mean(n, g), noise), FreeMatrix::zero("d", "d"));
  };
  return examine(check, Factor{}, {{"the ½ is lost", {2}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "appendixD.gradient",
       .ref = "Appendix D",
       .title = "the gradient of −yŷ has a factor 2",
       .statement = "The Euclidean gradient of −yŷ is −(2/r_s) y xxᵀW.",
       .hypotheses = "WᵀW = I, and any sample.",
       .method = "Differentiate the library's prediction along any direction, in the free algebra.",
       .sizes = "every d and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::typo, "The gradient is −(1/r_s) y xxᵀW.",
                          "It only rescales η. The rest of the appendix works from the displayed "
                          "update, and is not affected."},
       .run = gradient},
      stiefel::step_identity(
          "appendixD.gram", "ŴᵀŴ = I + (h²/4)𝒫",
          "For Ŵ = W + (h/2)∇L with ∇L = (I − G) y xxᵀW, ŴᵀŴ = I + (h²/4)𝒫, where 𝒫 = ∇Lᵀ∇L.",
          gram_of_step),
      stiefel::step_identity(
          "appendixD.rank_one", "𝒫 has rank one",
          "𝒫 = y² Wᵀxxᵀ(I − G)xxᵀW = y² ‖(I − G)x‖² WᵀxxᵀW.", rank_one,
          "In our copy the first line of this display lacks the 4 that both its neighbours "
          "have, which may be damage from conversion."),
      stiefel::step_identity("appendixD.c_squared", "the norm of 𝒫",
                             "c² = (h²/4)‖𝒫‖₂ equals (h²/4) y² ‖(I − G)x‖² ‖Wᵀx‖².", norm_of_gram),
      stiefel::step_identity("appendixD.inverse", "P² is a rank-one change of I",
                             "The inverse of ŴᵀŴ is P² = I − (h²/4)𝒫/(1 + c²).", inverse_of_gram),
      {.id = "appendixD.centred_noise",
       .ref = "Appendix D",
       .title = "N has mean zero",
       .statement = "N = ½ y xxᵀ − ΣTΣ has mean zero.",
       .hypotheses = "Any Σ, any symmetric T, and centred independent noise.",
       .method = "Wick's rule in the free algebra, on the library's sample.",
       .sizes = "every d and r",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .run = centred_noise}};
}

}  // namespace quadlaw::verify::appendixD
