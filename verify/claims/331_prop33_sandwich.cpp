// Proposition 33: one step of the induction behind its sandwich.
//
// A step adds the same noise to M and to ν, so it cancels. What is left is to carry M − ν from the
// edge of the sandwich to inside the next one.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::prop33_sandwich {
namespace {

using stiefel::inverse_of;
using stiefel::outer;

struct Sandwich {
  int margin = 2;             ///< the bounding systems have 1 ± margin · κ
  int constant = 4;           ///< their C
  bool over_kappa = true;     ///< R's quadratic term has (3κ + 1)/κ, and not 3κ + 1
  bool linear_twice = false;  ///< that term has Λ_u1, and not Λ_u2
};

/// With V = 2B^½MB^½ − A/k, the step V' = V(I + aV)⁻¹ + F. A, B and F are diagonal.
struct Recursion {
  RationalMatrix linear;     ///< A/k
  RationalMatrix quadratic;  ///< B
  Rational gain;             ///< a
  RationalMatrix forcing;    ///< F

  /// M', by way of U = B^−½VB^−½, which needs no root.
  RationalMatrix step(const RationalMatrix& m) const {
    const RationalMatrix inverse = inverse_of(quadratic);
    const RationalMatrix u = Rational(2) * m - linear * inverse;
    return m + (forcing * inverse - gain * u * inverse_of(inverse + gain * u) * u) / Rational(2);
  }
};

/// Here r = r_u, so nothing lies beyond the leading block.
struct State {
  RationalMatrix lambda;
  RationalMatrix sigma;
  RationalMatrix bound;  ///< the bounding system's M
  RationalMatrix r;
  RationalMatrix nu;
};

Rational kappa() { return Rational(1) / 50; }

/// `side` is −1 for the lower half of the sandwich, and 1 for the upper.
Outcome keeps_side(const Sandwich& form, const State& at, int side) {
  const Index n = at.r.rows();
  const Rational eta = Rational(1) / 100'000;
  const Rational spread = eta * at.sigma.trace();  // Cη tr Σ, with Proposition 31's C = 1
  const RationalMatrix u2 = at.lambda - spread * RationalMatrix::Identity(n, n);
  const RationalMatrix u1 = u2 * at.sigma;
  const RationalMatrix l1 = at.lambda * at.sigma;
  const RationalMatrix& a = side > 0 ? u1 : l1;
  const RationalMatrix& b = side > 0 ? u2 : at.lambda;
  const RationalMatrix second_order = (side > 0 ? spread : Rational(0)) * b * outer(at.sigma);
  const Recursion actual{a, b, eta / (1 + side * 11 * eta / 10), eta * (outer(a) + second_order)};

  const Rational k = 1 - side * form.margin * kappa();
  const Rational gain = eta * k / (1 + side * 12 * eta / 10);
  const RationalMatrix& sized = side > 0 ? b : a;
  const RationalMatrix error = second_order + eta * outer(sized) + square(eta) * sized;
  const Recursion system{a / k, b, gain,
                         gain * (outer(a) / square(k) + Rational(side * form.constant) * error)};

  const Rational pull = (3 * kappa() + 1) / (form.over_kappa ? kappa() : Rational(1));
  const RationalMatrix next_r =
      at.r +
      2 * eta * ((1 - 2 * kappa()) * l1 - pull * (form.linear_twice ? u1 : u2) * at.r) * at.r;
  const Rational sign = side;
  const RationalMatrix next = actual.step(at.bound - sign * at.r + at.nu) - at.nu;
  return stiefel::ordered(sign * next, sign * system.step(at.bound) - next_r,
                          fmt::format("the {} half at r_u = {}, σ₂ = {}",
                                      side > 0 ? "upper" : "lower", n, at.sigma(1, 1).str()));
}

/// λ_i = i⁻², with σ_i = 1 or i⁻². The noise is on the edge of ℰ_t, which it meets as κ ≤ 4λ_iσ_i.
std::vector<State> states_at(Instances& draw, Index n, bool isotropic) {
  const RationalMatrix identity = RationalMatrix::Identity(n, n);
  RationalMatrix falling = identity;
  for (Index i = 0; i < n; ++i) falling(i, i) /= i + 1;
  const RationalMatrix& root = isotropic ? identity : falling;  // Σ₁₁^½
  const RationalMatrix lift = inverse_of(falling * root);
  const Rational edge = square(kappa()) / (4 * (isotropic ? n : n * n));
  const RationalMatrix mirror = identity - Rational(2) * outer(draw.orthonormal(n, 1));
  const RationalMatrix dense =
      outer(RationalMatrix(draw.orthonormal(n, n) * draw.falling_diagonal(n)));

  std::vector<State> states;
  for (const RationalMatrix& share : std::vector<RationalMatrix>{
           identity / Rational(10'000'000), identity / Rational(2),
           identity * Rational(3) / Rational(2), dense * Rational(3) / Rational(2)}) {
    for (const Rational& level : {Rational(1) / 100'000'000, 6 * kappa() / 5}) {
      for (const RationalMatrix& shape : std::vector<RationalMatrix>{identity, -identity, mirror}) {
        states.push_back({outer(falling), outer(root), root * share * root, level * outer(root),
                          level * edge * root * lift * shape * lift * root});
      }
    }
  }
  return states;
}

Findings sandwich(const Context& context) {
  const auto check = [&](const Sandwich& form) {
    Instances draw(context.seed);
    std::vector<Outcome> parts;
    for (Index n = 2; n <= context.by_tier(2, 3); ++n) {
      for (const bool isotropic : {true, false}) {
        for (const State& state : states_at(draw, n, isotropic)) {
          for (const int side : {-1, 1}) parts.push_back(keeps_side(form, state, side));
        }
      }
    }
    return all_of(parts);
  };
  return examine(check, Sandwich{},
                 {{"the bounding systems have no κ", {.margin = 0}},
                  {"C = 0", {.constant = 0}},
                  {"3κ + 1 for (3κ + 1)/κ", {.over_kappa = false}},
                  {"Λ_u1 in R's quadratic term serves for β > 0 too", {.linear_twice = true}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop33.sandwich",
       .ref = "Proposition 33",
       .title = "with R and D.1 mended, one step keeps the sandwich",
       .statement =
           "If M₁₁ equals the lower system plus R + ν, or the upper one minus R plus ν, then after "
           "one step of Proposition 31's bounds it lies on the stated side of that sum.",
       .hypotheses =
           "r = r_u, λ_i = i⁻², κ = 1/50, η = 10⁻⁵, and C = 4 in D.1. Either Σ₁₁ = I, which meets "
           "the proposition's hypothesis, or σ_i = i⁻², which does not. The noise is on the edge "
           "of ℰ_t, R is 10⁻⁸Σ₁₁ or 1.2κΣ₁₁, and the bounding system is at most 1.5Σ₁₁.",
       .method = "Take the step of Proposition 31, of D.1's systems and of R on rationals, and "
                 "decide the order exactly.",
       .sizes = "r_u = 2 (also 3 in the paper tier); 48 states for each, and both halves",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "These are instances, and no proof. appendixD.monotone carries the step from the "
               "edge to the inside, and induction to all t. We read the systems as "
               "appendixD.systems does, and R as prop36.ratio does. A teacher with r > r_u is not "
               "covered, and there the hypothesis fails; see prop33.hypothesis.",
       .rests_on = {"Proposition 31", "Lemma 32"},
       .run = sandwich}};
}

}  // namespace quadlaw::verify::prop33_sandwich
