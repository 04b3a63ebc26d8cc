// Proposition 35: the five noise matrices and their variances. Here v = Gx and u = x − v.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_moments.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::prop35 {
namespace {

using stiefel::NoiseTerm;
using stiefel::outer;

/// Whether the powers of ‖u‖² and ‖v‖² are exchanged.
struct Shape {
  bool exchanged = false;
};

Outcome check_shapes(const Shape& form) {
  const auto step = stiefel::free_step();
  const FreeMatrix u = step.outside();
  const FreeMatrix v = step.inside();
  const FreeMatrix& w = step.weights;
  const FreeMatrix l = step.gradient();
  const FreeMatrix p = step.gram();
  const std::vector<FreeMatrix> matrices{l * w.transpose(), w * p * w.transpose(), outer(l),
                                         l * p * w.transpose(), l * p * l.transpose()};
  std::vector<Outcome> parts;
  for (std::size_t k = 0; k < matrices.size(); ++k) {
    const NoiseTerm& term = stiefel::noise_terms()[k];
    FreeMatrix stated = (term.left_outside ? u : v) * (term.right_outside ? u : v).transpose();
    const auto scale = [&](const FreeScalar& factor, unsigned power) {
      for (unsigned i = 0; i < power; ++i) stated = factor * stated;
    };
    scale(step.sample.y, term.weight.label);
    scale(squared_norm(form.exchanged ? v : u), term.weight.outside);
    scale(squared_norm(form.exchanged ? u : v), term.weight.inside);
    parts.push_back(prove_equal(matrices[k], stated));
  }
  return all_of(parts);
}

Findings shapes(const Context&) {
  return examine(check_shapes, Shape{}, {{"‖u‖ and ‖v‖ are exchanged", {.exchanged = true}}});
}

struct Variance {
  int second = 1;  ///< the multiple of the bound's second term
  unsigned fewer_traces = 0;
  bool counts_noise = true;
};

/// One state with K₁ and K₂: the left side, and the parts of the right.
struct Sides {
  stiefel::State state;
  Rational trace;
  RationalMatrix moment;
  RationalMatrix left_covariance;
  RationalMatrix right_covariance;
};

std::vector<Sides> all_sides(const NoiseTerm& term, const Context& context) {
  std::vector<stiefel::State> states = stiefel::states(context);
  states.push_back(
      {"d = 3, with noise", stiefel::small_teacher(), stiefel::small_weights(), 0, 0, 100'000});
  Instances draw(context.seed);
  std::vector<Sides> all;
  for (const stiefel::State& state : states) {
    const stiefel::Moments m(state);
    RationalMatrix left = draw.matrix(state.weights.rows(), 2);
    RationalMatrix right = draw.matrix(state.weights.rows(), 2);
    if (all.empty()) {  // the two terms of the bound then have no direction in common
      left = stiefel::diagonal_of({1, 0, 0});
      right = stiefel::diagonal_of({0, 1, 0});
    }
    const auto covariance = [&](const RationalMatrix& k, bool outside) -> RationalMatrix {
      return k.transpose() * (outside ? m.outside_covariance : m.inside_covariance) * k;
    };
    all.push_back({state, m.trace, second_moment(m, term, left, right),
                   covariance(left, term.left_outside), covariance(right, term.right_outside)});
  }
  return all;
}

Findings variance(const NoiseTerm& term, const Context& context) {
  const std::vector<Sides> all = all_sides(term, context);
  const auto check = [&](const Variance& form) {
    std::vector<Outcome> parts;
    for (const Sides& sides : all) {
      Rational factor = variance_constant(term, form.counts_noise ? sides.state.noise : 0);
      for (unsigned k = form.fewer_traces; k < 2 * term.norms(); ++k) factor *= sides.trace;
      const RationalMatrix bound =
          sides.right_covariance.trace() * sides.left_covariance +
          form.second * sides.left_covariance.trace() * sides.right_covariance;
      parts.push_back(
          stiefel::ordered(sides.moment, factor * bound, "the bound at " + sides.state.name));
    }
    return all_of(parts);
  };
  std::vector<Wrong<Variance>> wrong{{"the first term alone", {.second = 0}},
                                     {"one C for every noise level", {.counts_noise = false}}};
  if (term.norms() > 0) wrong.push_back({"one tr Σ fewer", {.fewer_traces = 1}});
  return examine(check, Variance{}, wrong);
}

Claim variance_claim(std::size_t item, const std::string& matrix) {
  const NoiseTerm& term = stiefel::noise_terms().at(item - 1);
  const auto covariance = [](bool outside) { return outside ? "(I − G)Σ(I − G)" : "GΣG"; };
  return {
      .id = fmt::format("prop35.variance{}", item),
      .ref = "Proposition 35",
      .title = fmt::format("item {}: the variance of {}", item, matrix),
      .statement = fmt::format(
          "For X = {}, E sym(K₁ᵀXK₂)² ⪯ C tr(Σ)^{} (tr(A₂)A₁ + tr(A₁)A₂), where A₁ = K₁ᵀ{}K₁ and "
          "A₂ = K₂ᵀ{}K₂. Here C = ½ E[(g² − 1 + ε)^{} g^{}] for one standard normal g.",
          matrix, 2 * term.norms(), covariance(term.left_outside), covariance(term.right_outside),
          2 * term.weight.label, 4 * term.norms() + 4),
      .hypotheses = "WᵀW = I, ‖S*‖ = 1, and Gaussian label noise ε or none.",
      .method =
          "Exact Gaussian moments of the forms in prop35.shapes, and the order decided on "
          "rationals. C counts Wick pairings, so it does not depend on d.",
      .sizes = stiefel::kStateSizes,
      .evidence = Evidence::exact,
      .verdict = Verdict::holds,
      .note = std::string("The paper calls C universal; it is so for a fixed noise level.") +
              (item == 1 ? " The item is about (I − G)NG = (X − E X)/2, whose square has a "
                           "smaller mean."
                         : ""),
      .rests_on = {"Lemma 38", "Corollary 41"},
      .run = [&term](const Context& context) { return variance(term, context); }};
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop35.shapes",
       .ref = "Proposition 35",
       .title = "each noise matrix has rank one",
       .statement = "With v = Gx and u = x − v: ∇LWᵀ = y uvᵀ, W𝒫Wᵀ = y²‖u‖² vvᵀ, ∇L∇Lᵀ = y²‖v‖² "
                    "uuᵀ, ∇L𝒫Wᵀ = y³‖u‖²‖v‖² uvᵀ and ∇L𝒫∇Lᵀ = y⁴‖u‖²‖v‖⁴ uuᵀ.",
       .hypotheses = "WᵀW = I, and any sample.",
       .method = "Normal forms in the free algebra, with ∇L from the library's step.",
       .sizes = "every d and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "In our copy the last two have a stray K₂ inside ‖u‖.",
       .run = shapes},
      variance_claim(1, "(I − G) y xxᵀG"),
      variance_claim(2, "W𝒫Wᵀ"),
      variance_claim(3, "∇L∇Lᵀ"),
      variance_claim(4, "∇L𝒫Wᵀ"),
      variance_claim(5, "∇L𝒫∇Lᵀ")};
}

}  // namespace quadlaw::verify::prop35
