// Proposition 29: the mean step of G, between two bounds. Here h is η/r_s.
#include "verify/core/claim.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_moments.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::prop29 {
namespace {

using stiefel::outer;

/// (D.3) with this C.
struct Upper {
  int constant = 39;
  int drift = 1;  ///< the multiple of T*G + GT* − 2GT*G
};

Findings upper_bound(const Context& context) {
  const auto check = [&](const Upper& form) {
    std::vector<Outcome> parts;
    for (const stiefel::State& state : stiefel::states(context)) {
      if (state.bulk_inside + state.bulk_outside > 0) continue;
      const stiefel::Moments moments(state);
      const RationalMatrix g = outer(state.weights);
      const RationalMatrix target = stiefel::target(state.teacher);
      for (const Rational& h : {Rational(1) / 1000, Rational(1000)}) {
        const PolynomialMatrix moved =
            tangent_step(as_polynomials(state.weights), moments.sample, h);
        const RationalMatrix bound =
            g + form.drift * h * stiefel::riccati(target, target, g) +
            form.constant * h * h / 2 * moments.inside_trace * moments.outside_covariance;
        parts.push_back(stiefel::ordered(moments.mean({0, 0, 0}, outer(moved)), bound,
                                         "(D.3) at " + state.name + ", h = " + h.str() + ","));
      }
    }
    return all_of(parts);
  };
  return examine(check, Upper{}, {{"C = 38", {.constant = 38}}, {"twice the drift", {.drift = 2}}});
}

/// (D.4): R_so ⪰ (c/2) h² tr(GΣ)(I − G)Σ(I − G) − 2C h² tr(Σ) GΣG.
struct Lower {
  Rational small = Rational(1) / 2;   ///< c
  Rational large = Rational(39) / 2;  ///< C
  bool whole_trace = false;           ///< tr Σ in place of tr GΣ
};

Findings lower_bound(const Context& context) {
  const auto check = [&](const Lower& form) {
    std::vector<Outcome> parts;
    for (const stiefel::State& state : stiefel::states(context)) {
      const stiefel::Moments m(state);
      const Rational h2 = 2 / (stiefel::pairing_bound(4, 4) * m.trace * m.inside_trace);
      const RationalMatrix minorant = h2 / 4 * m.mean({2, 0, 1}, outer(m.u)) -
                                      h2 * h2 / 8 * m.mean({4, 1, 2}, outer(m.u)) -
                                      h2 / 2 * m.mean({2, 1, 0}, outer(m.v));
      const RationalMatrix bound = form.small * h2 / 2 *
                                       (form.whole_trace ? m.trace : m.inside_trace) *
                                       m.outside_covariance -
                                   2 * form.large * h2 * m.trace * m.inside_covariance;
      parts.push_back(stiefel::ordered(bound, minorant, "(D.4) at " + state.name));
    }
    return all_of(parts);
  };
  return examine(check, Lower{},
                 {{"no GΣG term", {.large = 0}},
                  {"c = 2", {.small = 2}},
                  {"tr Σ for tr GΣ", {.whole_trace = true}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop29.upper",
       .ref = "Proposition 29",
       .title = "the upper bound (D.3), with C = 39",
       .statement =
           "E ŴŴᵀ ⪯ G + h(T*G + GT* − 2GT*G) + (C/2) h² tr(GΣ)(I − G)Σ(I − G) with C = 39, "
           "and C = 38 is too small. Since G' ⪯ ŴŴᵀ (prop34.pathwise), (D.3) follows.",
       .hypotheses = "WᵀW = I, ‖S*‖ = 1 and no label noise. The step h = η/r_s may be of any size.",
       .method = "Integrate the library's step exactly, and decide the order on rationals.",
       .sizes = "d = 3 (also 4 in the paper tier), h = 1/1000 and 1000",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "prop34.moments checks the growth with d. With noise, C grows with its variance.",
       .rests_on = {"Proposition 34"},
       .run = upper_bound},
      {.id = "prop29.lower",
       .ref = "Proposition 29",
       .title = "the lower bound (D.4), with c = ½",
       .statement = "The mean of the minorant in prop34.pathwise is at least (c/2) h² tr(GΣ)(I − "
                    "G)Σ(I − G) − 2C h² tr(Σ) GΣG, with c = ½ and C = 39/2. That is (D.4).",
       .hypotheses =
           "WᵀW = I, ‖S*‖ = 1, no label noise, and h² tr(Σ) tr(GΣ) = 2/1545180, where h = "
           "η/r_s. Smaller steps only help.",
       .method = "Exact Gaussian moments, and the order decided on rationals.",
       .sizes = stiefel::kStateSizes,
       .evidence = Evidence::exact,
       .verdict = Verdict::proof_gap,
       .note = "The proof cites (D.5), whose own proof bounds E ∇L∇Lᵀ from below by 0 only, so it "
               "gives no c > 0. What is missing is E ∇L∇Lᵀ ⪰ E y² tr(GΣ)(I − G)Σ(I − G). In every "
               "dimension that follows from Bombieri's inequality, on the top Wiener chaos.",
       .rests_on = {"Proposition 34"},
       .run = lower_bound}};
}

}  // namespace quadlaw::verify::prop29
