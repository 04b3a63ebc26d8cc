// Appendix D.1: the two bounding systems.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/scalars/polynomial.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::appendixD_systems {
namespace {

struct System {
  bool matched = true;  ///< V is defined with the coefficient that drives it, not the other one
  int speed = 2;        ///< the multiple of η(AM − kBM²)
};

/// With k = 1 ± 2κ, one mode of either system is V' = V/(1 + aV) + a(A²/k² + ηE), where a = ηk/(1 ∓
/// 1.2η) and V = 2BM − A/k. In X = kV and b = a/k it is X' = X/(1 + bX) + b(A² + ηk²E).
Outcome check_system(const System& form) {
  Symbols symbols;
  const Polynomial eta = symbols.scalar();
  const Polynomial k = symbols.scalar();
  const Polynomial linear = symbols.scalar();
  const Polynomial other = symbols.scalar();
  const Polynomial quadratic = symbols.scalar();
  const Polynomial m = symbols.scalar();
  const Polynomial error = symbols.scalar();
  const Polynomial clock = 1 + symbols.scalar() * eta;  // b = η/clock

  const Polynomial x = 2 * k * quadratic * m - (form.matched ? linear : other);
  const Polynomial denominator = clock * (clock + eta * x);
  const Polynomial numerator = x * clock * clock - x * denominator +
                               eta * (square(linear) + eta * k * k * error) * (clock + eta * x);
  // X' − X = numerator/denominator, and the denominator is 1 at η = 0.
  const Polynomial stated = 2 * k * quadratic * form.speed * (linear * m - k * quadratic * m * m);
  const Polynomial rest = numerator.coefficient(eta, 1) - stated;
  return exactly(numerator.coefficient(eta, 0) == 0 && rest == 0,
                 fmt::format("to first order the sides differ by {} terms", rest.terms()));
}

Findings logistic_limit(const Context&) {
  return examine(check_system, System{},
                 {{"u and ℓ are swapped in the definition of V", {.matched = false}},
                  {"half the speed", {.speed = 1}}});
}

/// V ↦ V(I + aV)⁻¹, or its Euler form V − aV².
struct Map {
  bool euler = false;

  RationalMatrix of(const RationalMatrix& v, const Rational& a) const {
    const RationalMatrix identity = RationalMatrix::Identity(v.rows(), v.cols());
    return v * (euler ? RationalMatrix(identity - a * v) : stiefel::inverse_of(identity + a * v));
  }
};

Findings monotone(const Context& context) {
  const auto check = [&](const Map& form) {
    Instances draw(context.seed);
    std::vector<Outcome> parts;
    for (Index d = 1; d <= context.by_tier(4, 8); ++d) {
      // The eigenvalues are distinct and in (−1, 1), and the rise has no zero coordinate.
      const RationalMatrix basis = draw.orthonormal(d, d);
      const RationalMatrix values =
          Rational(2) * draw.falling_diagonal(d) - RationalMatrix::Identity(d, d);
      const RationalMatrix rise = basis * draw.matrix(d, 1) / Rational(20);
      const RationalMatrix low = basis * values * basis.transpose();
      const Rational a = draw.fraction();
      parts.push_back(stiefel::ordered(form.of(low, a), form.of(low + stiefel::outer(rise), a),
                                       fmt::format("the order at r_u = {}", d)));
    }
    return all_of(parts);
  };
  return examine(check, Map{}, {{"V − aV² keeps the order too", {.euler = true}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "appendixD.systems",
       .ref = "Appendix D",
       .title = "with the V's exchanged, both systems are logistic",
       .statement = "Each mode of a bounding system of D.1 obeys M' = M + 2η(AM − kBM²) + O(η²). "
                    "For the lower one (A, B, k) is (Λ_ℓ1, Λ_ℓ2, 1 + 2κ), and for the upper one "
                    "(Λ_u1, Λ_u2, 1 − 2κ). As κ → 0 this has the form of the flow in D.3.1.",
       .hypotheses = "A diagonal start, and V = 2B^½MB^½ − A/k with each system's own A and B.",
       .method = "Clear the denominators, and compare coefficients of η as polynomials in every "
                 "other quantity.",
       .sizes = "every r_u",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note =
           "In our copy the lower V is defined with the upper coefficients, and the upper with the "
           "lower. Then M = 0 is no rest point, so we read them the other way round. A also "
           "differs from Λ₁Σ₁₁ by ‖Σ₁₂‖‖Λ₂‖, which is negligible only for modes far below r_u.",
       .rests_on = {"Proposition 31"},
       .run = logistic_limit},
      {.id = "appendixD.monotone",
       .ref = "Appendix D",
       .title = "ours: the bounding systems keep the matrix order",
       .statement = "Our statement, not the paper's. If U ⪯ V, then U(I + aU)⁻¹ ⪯ V(I + aV)⁻¹.",
       .hypotheses = "U and V are symmetric, a > 0, and I + aU is positive definite.",
       .method = "Exact inverses on rationals, for rises of rank one, which generate the order.",
       .sizes = "r_u = 1 to 4 (8 in the paper tier)",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "This is what lets the comparison in Proposition 33 pass from one step to the next.",
       .run = monotone}};
}

}  // namespace quadlaw::verify::appendixD_systems
