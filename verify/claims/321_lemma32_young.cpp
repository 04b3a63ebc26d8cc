// Lemma 32: the use of Young's inequality in its proof. S, ρ and ν̃ are as in 320_lemma32.cpp.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::lemma32_young {
namespace {

using stiefel::diagonal_of;
using stiefel::ordered;
using stiefel::outer;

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
                 fmt::format("{}, the last diagonal entry over κ²/4 is {} on the left and {} on "
                             "the right, and the bound",
                             what, left(n, n).str(), right(n, n).str()));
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

}  // namespace

std::vector<Claim> claims() {
  return {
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
       .erratum = Erratum{Severity::proof_step,
                          "With S = Λ₁Σ₁₁, the proof bounds Sν̃ + ν̃S by (κ²/4)(S + r_u^−(α+β) I).",
                          "The lemma's four items pass without this line at the exponents that we "
                          "check, α = β = 2, since κ is small enough to pay for the lost factor."},
       .run = young}};
}

}  // namespace quadlaw::verify::lemma32_young
