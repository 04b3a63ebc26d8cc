// Lemma 10: moments of Gaussian quadratic forms.
#include <cmath>

#include "verify/support/moment_bounds.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::lemma10 {
namespace {

/// (i): E⟨A, ξ⟩² = 2‖A‖².
struct Variance {
  int factor = 2;
  Kind kind = Kind::symmetric;

  Outcome check(const OneStep<FreeMatrix>& step) const {
    const FreeMatrix a = FreeMatrix::symbol("A", "d", "d", kind);
    return same(mean_over(step, square(inner(a, step.xi()))), factor * squared_norm(a));
  }

  static std::vector<Wrong<Variance>> wrong() {
    return {{"the 2 is lost", {.factor = 1}}, {"A is not symmetric", {.kind = Kind::general}}};
  }
};

/// The proof of (iv): tr PΣχMχΣ = gᵀMg · gᵀPΣ²Pg.
struct Factorisation {
  Kind projector = Kind::diagonal_projector;

  Outcome check(const OneStep<FreeMatrix>& step) const {
    const FreeMatrix p = FreeMatrix::symbol("P", "d", "d", projector);
    const FreeMatrix sigma = FreeMatrix::symbol("Σ", "d", "d", Kind::diagonal);
    return same((p * sigma * step.chi() * step.m() * step.chi() * sigma).trace(),
                inner(step.g, step.m() * step.g) * squared_norm(sigma * p * step.g));
  }

  static std::vector<Wrong<Factorisation>> wrong() {
    return {{"P is any projector", {Kind::projector}}};
  }
};

Findings one_form(const Context& context) {
  const auto step = free_step();
  return examine_bounds(context,
                        {{"⟨Δ, ξ⟩", inner(step.delta(), step.xi()), LeftSide::norm,
                          [](auto& at, double p) { return std::sqrt(2) * p * at.error; }}});
}

Findings two_forms(const Context& context) {
  const auto step = free_step();
  const FreeScalar product = inner(step.delta(), step.xi()) * inner(step.m(), step.xi());
  return examine_bounds(context, {{"⟨Δ, ξ⟩⟨M, ξ⟩", product, LeftSide::norm, [](auto& at, double p) {
                                     return 8 * p * p * at.error * at.m;
                                   }}});
}

Findings positive_form(const Context& context) {
  const auto step = free_step();
  return examine_bounds(
      context, {{"gᵀΣg",
                 inner(step.sigma(), step.chi()),
                 LeftSide::norm,
                 [](auto& at, double p) { return 2 * (at.trace_sigma + p * at.top_sigma); },
                 {{"no trace", [](auto& at, double p) { return 2 * p * at.top_sigma; }},
                  {"no operator norm", [](auto& at, double) { return 2 * at.trace_sigma; }}}}});
}

Findings quartic_form(const Context& context) {
  const auto step = free_step();
  const FreeMatrix side = step.sigma() * step.chi();
  return examine_bounds(
      context, {{"tr PΣχMχΣ",
                 inner(Probes{}.p, side * step.m() * side.transpose()),
                 LeftSide::norm,
                 [](auto& at, double p) { return 40 * p * p * at.root_width * at.l_p; },
                 {{"no R_s", [](auto& at, double p) { return 80 * p * p * at.l_p; }},
                  {"no tr PΣ²", [](auto& at, double p) { return 40 * p * p * at.root_width; }}}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "lemma10.variance",
       .ref = "Lemma 10",
       .title = "(i) the variance of a quadratic form",
       .statement = "E⟨A, ξ⟩² = 2‖A‖².",
       .hypotheses = "A is symmetric.",
       .method = "Wick's rule in the free algebra.",
       .sizes = "every d",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .run = along<Variance, route::free_algebra>},
      moment_claim({.id = "lemma10.one_form",
                    .ref = "Lemma 10",
                    .title = "(i) its L^p norm grows like p",
                    .statement = "‖⟨A, ξ⟩‖_p ≤ √2 p ‖A‖.",
                    .hypotheses = "A = Δ, with ",
                    .verdict = Verdict::holds,
                    .note = "The constant comes from the variance and Lemma 38.",
                    .rests_on = {"Lemma 38"},
                    .run = one_form}),
      moment_claim({.id = "lemma10.two_forms",
                    .ref = "Lemma 10",
                    .title = "(ii) a product of two grows like p²",
                    .statement = "‖⟨A, ξ⟩⟨B, ξ⟩‖_p ≤ 8p² ‖A‖ ‖B‖.",
                    .hypotheses = "A = Δ and B = M, with ",
                    .verdict = Verdict::holds,
                    .note = "The constant comes from Hölder's inequality and (i) at 2p.",
                    .rests_on = {"Lemma 38"},
                    .run = two_forms}),
      moment_claim({.id = "lemma10.positive_form",
                    .ref = "Lemma 10",
                    .title = "(iii) a positive quadratic form, (B.14)",
                    .statement = "‖gᵀAg‖_p ≤ 2(tr A + p ‖A‖_op).",
                    .hypotheses = "A = Σ, since g is invariant under rotation, with ",
                    .verdict = Verdict::holds,
                    .note = "For X = gᵀAg, integration by parts gives "
                            "EX^p ≤ (tr A + 2(p − 1)‖A‖_op) EX^(p − 1), and so the constant.",
                    .run = positive_form}),
      {.id = "lemma10.factorisation",
       .ref = "Lemma 10",
       .title = "(iv) the quartic form is a product of two",
       .statement = "tr PΣχMχΣ = gᵀMg · gᵀPΣ²Pg.",
       .hypotheses = "Σ is diagonal and P is a diagonal projector.",
       .method = "Both sides have one normal form in the free algebra.",
       .sizes = route::kEverySize,
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .run = along<Factorisation, route::free_algebra>},
      moment_claim({.id = "lemma10.quartic_form",
                    .ref = "Lemma 10",
                    .title = "(iv) the quartic form, (B.15)",
                    .statement = "‖tr PΣχMχΣ‖_p ≤ 40p² R_s tr PΣ², which implies (B.15).",
                    .verdict = Verdict::holds,
                    .note = "By (iii) at 2p and tr M ≤ 5√r_s, the two factors are at most 10pR_s "
                            "and 4p tr PΣ².",
                    .run = quartic_form})};
}

}  // namespace quadlaw::verify::lemma10
