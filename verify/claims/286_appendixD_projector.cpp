// Appendix D: the recursion for G = WWᵀ. Here h is its η/r_s, and the symbol ω stands for
// 1/(1 + c²). These identities hold for every ω; appendixD.inverse shows that it is the right one.
#include "verify/core/claim.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_identity.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::appendixD_projector {
namespace {

using stiefel::outer;

/// Multiples of the two terms that a slip is most likely to touch.
struct Multiples {
  FreeScalar first = 1;
  FreeScalar second = 1;
};

/// W'W'ᵀ = Ŵ P² Ŵᵀ.
FreeMatrix retracted(const stiefel::Step<FreeMatrix>& step) {
  const FreeMatrix p_squared =
      FreeMatrix::identity("r_s") - step.scale() * FreeScalar::symbol("ω") * step.gram();
  return step.moved() * p_squared * step.moved().transpose();
}

FreeMatrix correction(const stiefel::Step<FreeMatrix>& step) {
  return step.scale() * FreeScalar::symbol("ω") * step.moved() * step.gram() *
         step.moved().transpose();
}

Findings in_samples(const Context&) {
  const auto check = [](const Multiples& form) {
    const auto step = stiefel::free_step();
    const FreeMatrix g = step.projector();
    const FreeMatrix across = FreeMatrix::identity("d") - g;
    const FreeMatrix data = step.sample.y * outer(step.sample.x);
    return prove_equal(retracted(step),
                       g + form.first * step.h / 2 * (across * data * g + g * data * across) +
                           step.scale() * across * data * g * data * across -
                           form.second * correction(step));
  };
  return examine(check, Multiples{},
                 {{"h for h/2", {.first = 2}}, {"the retraction's term is added", {.second = -1}}});
}

Findings in_signal_and_noise(const Context&) {
  const auto check = [](const Multiples& form) {
    const auto step = stiefel::free_step();
    const FreeMatrix g = step.projector();
    const FreeMatrix across = FreeMatrix::identity("d") - g;
    const FreeMatrix target = FreeMatrix::symbol("T*", "d", "d", Kind::symmetric);
    const FreeMatrix n = form.first * step.sample.y / 2 * outer(step.sample.x) - target;
    return prove_equal(retracted(step),
                       g + step.h * (across * (target + n) * g + g * (target + n) * across) +
                           form.second * step.scale() * outer(step.gradient()) - correction(step));
  };
  return examine(check, Multiples{},
                 {{"N without its ½", {.first = 2}}, {"no ∇L∇Lᵀ", {.second = 0}}});
}

Findings conjugated_gram(const Context&) {
  const auto check = [](const Multiples& form) {
    const auto step = stiefel::free_step();
    const FreeMatrix& w = step.weights;
    const FreeMatrix l = step.gradient();
    const FreeMatrix p = step.gram();
    return prove_equal(step.moved() * p * step.moved().transpose(),
                       w * p * w.transpose() +
                           form.first * step.h * stiefel::sym(l * p * w.transpose()) +
                           form.second * step.scale() * l * p * l.transpose());
  };
  return examine(check, Multiples{},
                 {{"sym A = A + Aᵀ", {.first = 2}}, {"h²/2 for h²/4", {.second = 2}}});
}

Findings second_order(const Context&) {
  const auto check = [](const Multiples& form) {
    const auto step = stiefel::free_step();
    const FreeScalar omega = FreeScalar::symbol("ω");
    const FreeScalar h2 = square(step.h);
    const FreeMatrix& w = step.weights;
    const FreeMatrix l = step.gradient();
    const FreeMatrix p = omega * step.gram();
    const FreeMatrix stated = h2 / 4 * outer(l) - h2 / 4 * w * p * w.transpose() -
                              form.first * h2 * step.h / 4 * stiefel::sym(l * p * w.transpose()) -
                              form.second * h2 * h2 / 16 * l * p * l.transpose();
    return all_of({prove_equal(retracted(step) - step.projector() - step.first_order(), stated),
                   prove_equal(step.second_order(omega), stated)});
  };
  return examine(check, Multiples{},
                 {{"h³/2 for h³/4", {.first = 2}},
                  {"h³/8 for h³/4", {.first = FreeScalar(1) / 2}},
                  {"h⁴/4 for h⁴/16", {.second = 4}}});
}

/// The recursion ends in hξ/divisor.
struct Noise {
  int divisor = 1;
};

/// G' and hξ + R_so for one sample of the small witness, with h = 1.
struct Realised {
  RationalMatrix next;
  RationalMatrix noise;
};

Realised realised(const RationalMatrix& g) {
  const auto teacher = stiefel::small_teacher();
  const stiefel::Step<RationalMatrix> step{stiefel::small_weights(), make_sample(teacher, g, 0), 1};
  const RationalMatrix moved = step.moved();
  const RationalMatrix n = step.sample.y / 2 * outer(step.sample.x) - stiefel::target(teacher);
  return {moved * stiefel::inverse_of(moved.transpose() * moved) * moved.transpose(),
          step.tangential(n) + step.second_order(1 / (1 + step.c_squared()))};
}

Outcome check_noise(const Noise& form) {
  // Between two samples every mean cancels, R_so included.
  const Realised one = realised(stiefel::column_of({1, 0, 0}));
  const Realised other = realised(stiefel::column_of({0, 0, 0}));
  const Outcome witness = stiefel::agrees(
      one.next(0, 0) - other.next(0, 0), (one.noise(0, 0) - other.noise(0, 0)) / form.divisor,
      "at σ = (1, 1/4, 1/9), λ = (40/41, 36/41), W = (2, 3, 6)/7 and h = 1, G'₁₁ after x = e₁ less "
      "G'₁₁ after x = 0");

  const auto step = stiefel::free_step();
  const FreeMatrix g = step.projector();
  const FreeMatrix across = FreeMatrix::identity("d") - g;
  const FreeMatrix target = FreeMatrix::symbol("T*", "d", "d", Kind::symmetric);
  const FreeMatrix mean = FreeMatrix::symbol("R_so", "d", "d", Kind::symmetric);
  const FreeMatrix n = step.sample.y / 2 * outer(step.sample.x) - target;
  const FreeMatrix h_xi = step.h * (across * n * g + g * n * across) +
                          step.second_order(FreeScalar::symbol("ω")) - mean;
  return each_of(
      {witness, prove_equal(retracted(step), g + step.h * step.tangential(target) + mean +
                                                 FreeScalar(1) / form.divisor * h_xi)});
}

Findings noise(const Context&) { return examine_erratum(check_noise, Noise{}, {.divisor = 2}); }

}  // namespace

std::vector<Claim> claims() {
  Claim remainder = stiefel::step_identity(
      "eqD_2.second_order", "R_so collects every term beyond the first order",
      "The four terms that (D.2) takes the mean of add up to G' − G − (h/2) y ((I − G)xxᵀG + "
      "Gxxᵀ(I − G)).",
      second_order, "sym A is (A + Aᵀ)/2.");
  remainder.ref = "Equation (D.2)";
  return {
      stiefel::step_identity("appendixD.projector", "the recursion for G, in the sample",
                             "With X = y xxᵀ, G' = G + (h/2)((I − G)XG + GX(I − G)) + (h²/4)(I − "
                             "G)XGX(I − G) − (h²/4)Ŵ𝒫Ŵᵀ/(1 + c²).",
                             in_samples),
      stiefel::step_identity("appendixD.projector_split",
                             "the recursion for G, in signal and noise",
                             "G' = G + h((I − G)(T* + N)G + G(T* + N)(I − G)) + (h²/4)∇L∇Lᵀ − "
                             "(h²/4)Ŵ𝒫Ŵᵀ/(1 + c²), where N = ½ y xxᵀ − T*.",
                             in_signal_and_noise),
      stiefel::step_identity("appendixD.conjugated_gram", "the expansion of Ŵ𝒫Ŵᵀ",
                             "Ŵ𝒫Ŵᵀ = W𝒫Wᵀ + h sym(∇L𝒫Wᵀ) + (h²/4)∇L𝒫∇Lᵀ.", conjugated_gram,
                             "sym A is (A + Aᵀ)/2."),
      remainder,
      {.id = "appendixD.noise",
       .ref = "Appendix D",
       .title = "the recursion for G ends in hξ",
       .statement = "With ξ as the appendix defines it, G' = G + h(T*G + GT* − 2GT*G) + R_so + hξ.",
       .hypotheses = "WᵀW = I, and any sample. Here h is η/r_s.",
       .method =
           "Normal forms in the free algebra, with R_so as a symbol. The witness compares two "
           "samples, so that every mean cancels, and finds G' by inverting ŴᵀŴ exactly.",
       .sizes = "every d and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::typo, "The last term is hξ/2.",
                          "(D.3) and all that follows use hξ, so nothing changes."},
       .rests_on = {"Equation (D.2)"},
       .run = noise}};
}

}  // namespace quadlaw::verify::appendixD_projector
