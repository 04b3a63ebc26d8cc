// Proposition 31: the leading block of M, and the change of variable to V. Here η is η/r_s.
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::prop31 {
namespace {

using stiefel::outer;
using stiefel::riccati;

/// k M₁₁ − M₁₂AM₁₂ᵀ = X(kI − Σ₁₂^½AΣ₁₂^½)Xᵀ + rest · k YYᵀ.
struct Blocks {
  int rest = 1;
};

Outcome check_blocks(const Blocks& form) {
  const FreeMatrix lead = FreeMatrix::symbol("Θ₁", "d", "r_u", Kind::block) *
                          FreeMatrix::symbol("Σ₁₁^½", "r_u", "r_u", Kind::diagonal);
  const FreeMatrix theta = FreeMatrix::symbol("Θ₂", "d", "r − r_u", Kind::block);
  const FreeMatrix root = FreeMatrix::symbol("Σ₁₂^½", "r − r_u", "r − r_u", Kind::diagonal);
  const FreeMatrix a = FreeMatrix::symbol("A", "r − r_u", "r − r_u", Kind::diagonal);
  const FreeScalar k = FreeScalar::symbol("k");
  const FreeMatrix rows = lead.transpose() * stiefel::free_step().projector();
  const FreeMatrix x = rows * theta;
  const FreeMatrix m12 = x * root;
  return prove_equal(k * rows * lead - m12 * a * m12.transpose(),
                     x * (k * FreeMatrix::identity("r − r_u") - root * a * root) * x.transpose() +
                         form.rest * k * outer(rows - x * theta.transpose()));
}

Findings blocks(const Context&) {
  return examine(check_blocks, Blocks{}, {{"G₁₂G₁₂ᵀ = G₁₁", {.rest = 0}}});
}

struct Coefficients {
  Index tail = 2;  ///< the index whose σ stands for ‖Σ₁₂‖
  int upper = 1;   ///< the multiples of ‖Σ₁₂‖ in Λ_u1 and in Λ_ℓ1
  int lower = 1;
};

/// r = 4 and r_u = 2. `k` is Cη tr Σ.
Outcome bounds_on_block(const Coefficients& form, const RationalMatrix& root,
                        const RationalMatrix& lambda, const RationalMatrix& w, const Rational& k) {
  const auto lead = [](const RationalMatrix& a) -> RationalMatrix { return a.topLeftCorner(2, 2); };
  const RationalMatrix sigma = outer(root);
  const RationalMatrix m = outer(RationalMatrix(root * w.topRows(4)));
  const RationalMatrix rate = lambda * sigma;
  const RationalMatrix drift = lead(riccati(rate, lambda, m));
  const RationalMatrix spread = k * lead(outer(RationalMatrix(sigma - m)));

  const RationalMatrix identity = RationalMatrix::Identity(2, 2);
  const RationalMatrix tail = sigma(form.tail, form.tail) * identity;
  const RationalMatrix u1 = lead(rate) - k * (lead(sigma) - Rational(form.upper) * tail);
  const RationalMatrix u2 = lead(lambda) - k * identity;
  const RationalMatrix l1 = lead(rate) - form.lower * lambda(2, 2) * tail;
  return each_of(
      {stiefel::ordered(drift + spread, riccati(u1, u2, lead(m)) + k * outer(lead(sigma)),
                        "the upper bound"),
       stiefel::ordered(riccati(l1, lead(lambda), lead(m)), drift, "the lower bound")});
}

Findings coefficients(const Context& context) {
  const auto check = [&](const Coefficients& form) {
    const Rational half = Rational(1) / 2;
    std::vector<Outcome> parts{
        bounds_on_block(form, stiefel::diagonal_of({1, Rational(4) / 5, half, half / 2}),
                        stiefel::diagonal_of({1, half, half / 50, half / 100}),
                        stiefel::column_of({7, 0, 24, 0}) / Rational(25), half / 5)};
    Instances draw(context.seed);
    for (int k = 0; k < context.by_tier(10, 200); ++k) {
      const auto falling = draw.teacher(4, 4);
      const RationalMatrix w = draw.orthonormal(4 + k % 3, 1 + k % 4);
      parts.push_back(bounds_on_block(form, falling.root, falling.signal, w, draw.fraction()));
    }
    return all_of(parts);
  };
  return examine(check, Coefficients{},
                 {{"the smallest σ for ‖Σ₁₂‖", {.tail = 3}},
                  {"no ‖Σ₁₂‖ in Λ_u1", {.upper = 0}},
                  {"no ‖Σ₁₂‖‖Λ₂‖ in Λ_ℓ1", {.lower = 0}}});
}

/// For −below ≤ v ≤ above, in tenths.
struct Range {
  int below = 11;
  int above = 11;
};

Outcome check_resolvent(const Range& form) {
  const Term v = Term::variable("v");
  const Term eta = Term::variable("η");
  const auto resolvent = [&](int sign) { return v / (1 + eta / (1 + sign * 11 * eta / 10) * v); };
  const Term euler = v - eta * v * v;
  return prove({eta > 0, 5 * eta <= 2, 10 * v >= -form.below, 10 * v <= form.above},
               resolvent(-1) <= euler && euler <= resolvent(1));
}

Findings resolvent(const Context&) {
  return examine(check_resolvent, Range{},
                 {{"down to v = −1.2", {.below = 12}}, {"up to v = 1.2", {.above = 12}}});
}

/// V' = V − ηV² + ηF², where F is the linear coefficient or the quadratic one.
struct Forcing {
  bool quadratic = false;
};

Outcome check_forcing(const Forcing& form) {
  // r = r_u = 1, λ = 4 and σ = 1/4, so Λ_ℓ1 = 1, Λ_ℓ2 = 4 and V⁻ = 2G₁₁ − 1.
  const Rational eta = Rational(1) / 100;
  const Rational demanded =
      1 / (1 + eta / (1 - 11 * eta / 10)) + eta * square(Rational(form.quadratic ? 4 : 1));
  const Outcome possible = exactly(demanded <= 1,
                                   "at r = 1, λ = 4, σ = 1/4, η = 1/100 and G₁₁ = 1, V⁻ is at its "
                                   "maximum, 1, and its next mean must be at least " +
                                       demanded.str());

  const FreeMatrix linear = FreeMatrix::symbol("Λ₁", "r_u", "r_u", Kind::diagonal);
  const FreeMatrix root = FreeMatrix::symbol("Λ₂^½", "r_u", "r_u", Kind::diagonal);
  const FreeMatrix m = FreeMatrix::symbol("M", "r_u", "r_u", Kind::symmetric);
  const FreeScalar step = FreeScalar::symbol("η");
  const auto v = [&](const FreeMatrix& a) { return FreeScalar(2) * root * a * root - linear; };
  const FreeMatrix forcing = form.quadratic ? outer(root) : linear;
  return each_of({possible, prove_equal(v(m + step * riccati(linear, outer(root), m)),
                                        v(m) + step * (square(forcing) - square(v(m))))});
}

Findings forcing(const Context&) {
  return examine(check_forcing, Forcing{},
                 {{"ηΛ_ℓ2², the subscript in our copy", {.quadratic = true}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop31.blocks",
       .ref = "Proposition 31",
       .title = "M₁₁ bounds the off-diagonal block",
       .statement = "M₁₂AM₁₂ᵀ ⪯ kM₁₁ for a diagonal A ⪰ 0 with Σ₁₂A ⪯ kI. Taking A = I and A = Λ₂ "
                    "gives the two bounds of the proof.",
       .hypotheses = "WᵀW = I, and Assumption 1's alignment.",
       .method =
           "The free algebra writes the difference as a sum of two positive semidefinite terms.",
       .sizes = "every d, r, r_u and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .run = blocks},
      {.id = "prop31.coefficients",
       .ref = "Proposition 31",
       .title = "the four coefficients bound the leading block",
       .statement = "Let k = Cη tr Σ. The leading block of ΛΣ₁M + MΣ₁Λ − 2MΛM is at least Λ_ℓ1M₁₁ "
                    "+ M₁₁Λ_ℓ1 − 2M₁₁Λ_ℓ2M₁₁. With k(Σ₁ − M)² added, it is at most the same in "
                    "Λ_u1 and Λ_u2, plus kΣ₁₁².",
       .hypotheses = "WᵀW = I, k ≥ 0, and any positive falling Λ and Σ₁.",
       .method = "Form both sides on rationals, and decide the order exactly.",
       .sizes = "r = 4, r_u = 2, d = 4 to 6; 11 instances (201 in the paper tier)",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "Λ is arbitrary here, so the correction to Proposition 30 does not touch this step. "
               "In V⁺ the last term becomes 2Cη² tr(Σ)Λ_u2Σ₁₁²; our copy leaves out the constant.",
       .rests_on = {"Proposition 30"},
       .run = coefficients},
      {.id = "prop31.resolvent",
       .ref = "Proposition 31",
       .title = "two resolvents bracket V − ηV²",
       .statement = "V(I + ηV/(1 − 1.1η))⁻¹ ⪯ V − ηV² ⪯ V(I + ηV/(1 + 1.1η))⁻¹.",
       .hypotheses = "V is symmetric with ‖V‖₂ ≤ 1.1, and 0 < η ≤ 2/5.",
       .method = "All three are functions of V, so Z3 proves it for one eigenvalue.",
       .sizes = "every r_u",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "The paper does not state the bound on V. For small η it follows from 0 ⪯ M₁₁ ⪯ Σ₁₁ "
               "and λ_iσ_i ≤ 1.",
       .run = resolvent},
      {.id = "prop31.forcing",
       .ref = "Proposition 31",
       .title = "V⁻ is driven by Λ_ℓ1² (our copy has Λ_ℓ2²)",
       .statement = "If M' = M + η(AM + MA − 2MBM), then V = 2B^½MB^½ − A obeys V' = V − ηV² + "
                    "ηA². So the forcing is ηΛ_u1² for V⁺, and ηΛ_ℓ1² for V⁻.",
       .hypotheses = "A and B are diagonal, with B ⪰ 0, and M is symmetric.",
       .method = "Normal forms in the free algebra. At the witness, the stated lower bound must "
                 "not exceed the largest value that V⁻ can take.",
       .sizes = "every r_u",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "Our copy of the proposition has ηΛ_ℓ2² for V⁻. It is one subscript, which may have "
               "been misread in conversion, and Appendix D.1 has Λ_ℓ1, so we read it as D.1 does. "
               "Likewise the definition of V⁻ ends in a bare Λ, which we read as Λ_ℓ1.",
       .rests_on = {"Proposition 30"},
       .run = forcing}};
}

}  // namespace quadlaw::verify::prop31
