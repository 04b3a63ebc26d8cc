// Corollary 37: the quadratic variations of the five noise matrices.
//
// With R_t = κM_t and M_t ⪰ (r_s/d)Σ₁₁, the matrix K = Σ₁₁^½R_t^−½ has K² ⪯ (d/r_s)/κ. A row sums
// at most log(d)/(2η) steps, each of size η^2k E(KXK)², so it follows from a bound on one step.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_moments.hpp"

namespace quadlaw::verify::cor37 {
namespace {

using stiefel::NoiseTerm;

/// κ² E(KXK)² ⪯ 2C r_u (d/r_s)^widths tr(Σ)^traces, with Proposition 35's C.
struct Row {
  unsigned widths;
  unsigned traces;
  bool localised = true;  ///< G₁₁ ⪯ Σ₁₁⁻¹M_t
};

/// One step with r_u = 2, at G₁₁ of norm overlap², and M_t = (r_s/d)Σ₁₁.
struct OneStep {
  Rational share;  ///< r_s/d
  bool localised;
  Rational trace;
  RationalMatrix moment;  ///< κ² E(KXK)²
};

/// `t` gives the overlap 2t/(1 + t²), whose complement is rational too.
OneStep one_step(const NoiseTerm& term, const Rational& t, const Rational& bulk, bool localised) {
  const Rational overlap = 2 * t / (1 + t * t);
  const Rational share = square(localised ? overlap : overlap / 1'000'000'000'000);
  const RationalMatrix w =
      stiefel::column_of({3 * overlap / 5, 4 * overlap / 5, (1 - t * t) / (1 + t * t)});
  // The bulk has r_s/d of its coordinates in the span of W. Without one, the rest of Σ is 0.
  const stiefel::Moments m({"", stiefel::small_teacher(), w, bulk * numerator(share),
                            bulk * (denominator(share) - numerator(share))});
  const RationalMatrix lead = RationalMatrix::Identity(3, 2);
  return {share, localised, m.trace, second_moment(m, term, lead, lead) / square(share)};
}

Findings row_findings(const NoiseTerm& term, const Row& row) {
  const Rational tiny = Rational(1) / 1'000'000'000'000;
  const Rational half = Rational(1) / 2;
  const std::vector<OneStep> steps{one_step(term, half, 1, true),
                                   one_step(term, half, 1 / square(tiny), true),
                                   one_step(term, tiny, 1, true), one_step(term, half, 0, false)};
  const auto check = [&](const Row& form) {
    std::vector<Outcome> parts;
    for (const OneStep& step : steps) {
      if (form.localised && !step.localised) continue;
      Rational bound = 2 * variance_constant(term) * 2;
      for (unsigned k = 0; k < form.widths; ++k) bound /= step.share;
      for (unsigned k = 0; k < form.traces; ++k) bound *= step.trace;
      parts.push_back(stiefel::ordered(
          step.moment, bound * RationalMatrix::Identity(2, 2),
          fmt::format("the bound at r_s/d = {:.2g}, tr Σ = {:.2g}", step.share.convert_to<double>(),
                      step.trace.convert_to<double>())));
    }
    return all_of(parts);
  };
  std::vector<Wrong<Row>> wrong;
  if (row.traces > 0) wrong.push_back({"one tr Σ fewer", {row.widths, row.traces - 1}});
  if (row.widths == 1)
    wrong.push_back({"G₁₁ need not follow M_t", {row.widths, row.traces, false}});
  if (term.name == "A") wrong.push_back({"no factor d/r_s", {0, row.traces}});
  return examine(check, row, wrong);
}

Claim row_claim(std::size_t item, const Row& row) {
  const NoiseTerm& term = stiefel::noise_terms().at(item - 1);
  return {
      .id = "cor37.row" + term.name,
      .ref = "Corollary 37",
      .title =
          "the quadratic variation of " + term.name + (row.widths == 1 ? "" : ", with R₀ mended"),
      .statement =
          fmt::format("Before clipping and centring, which only lower it, one step adds at most C "
                      "η^{} r_u (d/r_s){}{}/κ² to the quadratic variation of {}. Summing "
                      "log(d)/(2η) steps gives its row.",
                      2 * term.weight.label, row.widths == 1 ? "" : fmt::format("^{}", row.widths),
                      row.traces == 0 ? "" : fmt::format(" tr(Σ)^{}", row.traces), term.name),
      .hypotheses =
          "‖S*‖ = 1, ‖Σ‖₂ = 1, no noise, R_t = κM_t as in prop36.ratio, with M_t = (r_s/d)Σ₁₁, and "
          "G₁₁ ⪯ Σ₁₁⁻¹M_t at that step. Here η is η/r_s, and C is twice Proposition 35's.",
      .method =
          "Exact Gaussian moments, and the order decided on rationals. The case ℓ = 2 follows from "
          "ℓ = 1, since Γ₂ ⪯ I.",
      .sizes = "r_u = 2; r_s/d = 0.64 and 4·10⁻²⁴; d from 28 to about 10⁴⁸",
      .evidence = Evidence::exact,
      .verdict = row.widths == 1 ? Verdict::proof_gap : Verdict::holds,
      .note = row.widths == 1
                  ? "Proposition 35 gives this row only while G₁₁ stays within a constant of "
                    "Σ₁₁⁻¹M_t. The corollary does not assume that, and it would have to come from "
                    "Proposition 33, whose hypothesis cannot be met."
                  : "This row needs no bound on G₁₁, since (I − G)Σ(I − G) ⪯ I. The paper allows "
                    "it a further log d. It does need R₀ = κ(r_s/d)Σ₁₁, as in prop36.ratio. Our "
                    "copy has r_u for r_s there, and the row is not shown for that start.",
      .rests_on = {"Proposition 35", "Proposition 36"},
      .run = [&term, row](const Context&) { return row_findings(term, row); }};
}

}  // namespace

std::vector<Claim> claims() {
  return {row_claim(1, {1, 0}), row_claim(2, {1, 2}), row_claim(3, {2, 2, false}),
          row_claim(4, {1, 4}), row_claim(5, {2, 6, false})};
}

}  // namespace quadlaw::verify::cor37
