// Lemma 32: what the event ℰ_t says about the noise ν.
//
// Write S = Λ₁Σ₁₁, ρ = r_u^−(α+β)/2 and ν̃ = R^−½νR^−½. The event is ‖ν̃‖ ≤ κρ and ‖S^½ν̃S^½‖ ≤ κ²ρ/4.
// At α = β = 2 and R = 1.2κΣ₁₁, its largest value, every root that is needed is rational.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::lemma32 {
namespace {

using stiefel::diagonal_of;
using stiefel::ordered;
using stiefel::outer;

struct Item {
  int number;

  bool lower() const { return number % 2 == 1; }  ///< in Λ_ℓ, not Λ_u
  bool linear() const { return number <= 2; }
};

/// Mode i of r_u, with κ = 1/(10 r_u log d), log d = r_u^(α+β) and Cη tr Σ = κ.
struct Coordinate {
  Coordinate(const Item& item, Index i, Index count)
      : sigma(1 / square(Rational(i))),
        rho(1 / square(Rational(count))),
        kappa(square(rho) / (10 * count)) {
    const Rational next = 1 / square(Rational(count + 1));
    first = square(sigma) - (item.lower() ? square(next) : kappa * (sigma - next));
    second = item.lower() ? sigma : sigma - kappa;
  }

  Rational sigma;  ///< σ_i, which is also λ_i and √s_i
  Rational rho;
  Rational kappa;
  Rational first;   ///< of Λ_ℓ1 or Λ_u1
  Rational second;  ///< of Λ_ℓ2 or Λ_u2
};

/// The noise lies on the edge of ℰ_t, or only of ‖ν̃‖ ≤ 1 or ‖ν̃‖ ≤ κ.
enum class Event { stated, order_one, order_kappa };

/// The item at the noise whose binding norm is a multiple of that of `shape`, which is 1.
Outcome item_at(const Item& item, Event event, const RationalMatrix& shape) {
  const Index n = shape.rows();
  const Coordinate last(item, n, n);
  const Rational& kappa = last.kappa;
  RationalMatrix root = RationalMatrix::Zero(n, n);  // Σ₁₁^½
  RationalMatrix first = root;
  RationalMatrix second = root;
  for (Index i = 0; i < n; ++i) {
    const Coordinate mode(item, i + 1, n);
    root(i, i) = Rational(1) / (i + 1);
    first(i, i) = mode.first;
    second(i, i) = mode.second;
  }
  const RationalMatrix lift = stiefel::inverse_of(outer(root));  // S^−½
  const RationalMatrix whitened =
      event == Event::stated ? RationalMatrix(square(kappa) * last.rho / 4 * lift * shape * lift)
                             : RationalMatrix((event == Event::order_one ? 1 : kappa) * shape);
  const RationalMatrix r = 6 * kappa / 5 * outer(root);
  const RationalMatrix nu = 6 * kappa / 5 * root * whitened * root;

  const std::string what = fmt::format("item {} at r_u = {}", item.number, n);
  if (item.linear()) {
    const RationalMatrix sum = Rational(item.lower() ? -1 : 1) * (first * nu + nu * first);
    return ordered(sum, 3 * kappa * first * r, what);
  }
  return ordered(nu * second * nu,
                 square(kappa) / 4 * first * r * first * stiefel::inverse_of(second), what);
}

/// Every norm is largest at the last mode, so one inequality there covers the whole event.
Outcome covers_event(const Item& item, Index n) {
  const Coordinate last(item, n, n);
  const Rational size = square(last.kappa * last.rho);
  const bool covered = item.linear()
                           ? size <= 36 * square(last.sigma) * last.first
                           : 6 * last.kappa / 5 * size <= 4 * square(last.first) * last.sigma;
  return exactly(covered, fmt::format("the condition for the whole event at r_u = {}", n));
}

Findings item_findings(const Item& item, const Context& context) {
  const auto check = [&](Event event) {
    Instances draw(context.seed);
    std::vector<Outcome> parts;
    for (Index n = 2; n <= context.by_tier(6, 12); n += 2) {
      const RationalMatrix identity = RationalMatrix::Identity(n, n);
      const RationalMatrix exchange = identity.rowwise().reverse();
      const RationalMatrix mirror = identity - Rational(2) * outer(draw.orthonormal(n, 1));
      for (const RationalMatrix& shape : {identity, exchange, mirror}) {
        parts.push_back(item_at(item, event, shape));
        parts.push_back(item_at(item, event, -shape));
      }
    }
    for (Index n = 2; n <= 1'000'000; n *= 4) parts.push_back(covers_event(item, n));
    return all_of(parts);
  };
  std::vector<Wrong<Event>> wrong{{"−R ⪯ ν ⪯ R is enough", Event::order_one}};
  if (item.linear()) wrong.push_back({"−κR ⪯ ν ⪯ κR is enough", Event::order_kappa});
  return examine(check, Event::stated, wrong);
}

/// Sν̃ + ν̃S ⪯ (κ²/4)(S + ρ²S⁻¹), or with ρ²I as the last term.
struct Young {
  bool keeps_inverse = true;
};

/// On the edge of the event, both sides are multiples of κ²/4, which is left out.
Outcome young_at(const Young& form, const RationalMatrix& s, const RationalMatrix& whitened,
                 const Rational& rho, const std::string& what) {
  const RationalMatrix last =
      form.keeps_inverse ? stiefel::inverse_of(s) : RationalMatrix::Identity(s.rows(), s.cols());
  const RationalMatrix left = s * whitened + whitened * s;
  const RationalMatrix right = s + rho * rho * last;
  const Index n = s.rows() - 1;
  return ordered(left, right,
                 fmt::format("{}, the last entries are {} and {} times κ²/4, and the bound", what,
                             left(n, n).str(), right(n, n).str()));
}

Findings young(const Context& context) {
  const auto check = [&](const Young& form) {
    const Rational s2 = Rational(9) / 41;
    const Rational rho = Rational(1) / 2;
    std::vector<Outcome> parts{
        young_at(form, diagonal_of({Rational(40) / 41, s2}), diagonal_of({0, rho / s2}), rho,
                 "at r_u = 2, α + β = 2, S = diag(40, 9)/41 and ν̃ = κ²e₂e₂ᵀ/(8s₂)")};
    Instances draw(context.seed);
    for (Index n = 2; n <= context.by_tier(4, 8); ++n) {
      const RationalMatrix root = draw.falling_diagonal(n);
      const RationalMatrix lift = stiefel::inverse_of(root);
      const RationalMatrix mirror =
          RationalMatrix::Identity(n, n) - Rational(2) * outer(draw.orthonormal(n, 1));
      parts.push_back(young_at(form, outer(root), lift * mirror * lift / Rational(n),
                               Rational(1) / n, fmt::format("at r_u = {}", n)));
    }
    return all_of(parts);
  };
  return examine_erratum(check, Young{}, {.keeps_inverse = false});
}

Claim item_claim(const Item& item, const std::string& title, const std::string& statement) {
  return {.id = fmt::format("lemma32.item{}", item.number),
          .ref = "Lemma 32",
          .title = title,
          .statement = "On the event ℰ_t, " + statement + ".",
          .hypotheses =
              "λ_i = σ_i = i⁻², which is normalised to within 0.3%; log d = r_u^(α+β), as "
              "in D.3.1; κ = 1/(10 r_u log d) = Cη tr Σ; and R = 1.2κΣ₁₁, its largest value.",
          .method =
              "Decide the order exactly for noises on the edge of the event. Then check one "
              "inequality at the last mode, which covers the whole event by products of norms.",
          .sizes = "noises at r_u = 2 to 6 (12 in the paper tier); the inequality up to r_u = 2¹⁹",
          .evidence = Evidence::exact,
          .verdict = Verdict::holds,
          .note = "The lemma does not tie r_u to d. Our check uses the choice that D.3.1 makes.",
          .run = [item](const Context& context) { return item_findings(item, context); }};
}

}  // namespace

std::vector<Claim> claims() {
  return {item_claim({1}, "the linear noise term, from below", "Λ_ℓ1ν + νΛ_ℓ1 ⪰ −3κΛ_ℓ1^½RΛ_ℓ1^½"),
          item_claim({2}, "the linear noise term, from above", "Λ_u1ν + νΛ_u1 ⪯ 3κΛ_u1^½RΛ_u1^½"),
          item_claim({3}, "the quadratic noise term of the lower system",
                     "(Λ_ℓ2^½νΛ_ℓ2^½)² ⪯ (κ²/4)Λ_ℓ1RΛ_ℓ1"),
          item_claim({4}, "the quadratic noise term of the upper system",
                     "(Λ_u2^½νΛ_u2^½)² ⪯ (κ²/4)Λ_u1RΛ_u1"),
          {.id = "lemma32.young",
           .ref = "Lemma 32",
           .title = "the proof's second line loses (Λ₁Σ₁₁)⁻¹",
           .statement = "With S = Λ₁Σ₁₁ and ν̃ = R^−½νR^−½, the event gives Sν̃ + ν̃S ⪯ (κ²/4)(S + "
                        "r_u^−(α+β) S⁻¹).",
           .hypotheses = "The event ℰ_t. The witness lies in it for every κ ≤ 36/41.",
           .method = "Decide the order exactly, for noises on the edge of the event.",
           .sizes = "r_u = 2 to 4 (8 in the paper tier)",
           .evidence = Evidence::exact,
           .verdict = Verdict::erratum,
           .erratum = Erratum{Severity::proof_step, "The last term is r_u^−(α+β) I.",
                              "The lemma's four items pass without this line at the exponents that "
                              "we check, α = β = 2, since κ is small "
                              "enough to pay for the lost factor."},
           .run = young}};
}

}  // namespace quadlaw::verify::lemma32
