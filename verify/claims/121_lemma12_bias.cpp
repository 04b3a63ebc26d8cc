// Lemma 12 (iii): the noise ζ of the bias error, (B.21)-(B.22).
#include <fmt/format.h>

#include <cmath>

#include "verify/support/moment_bounds.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::lemma12_bias {
namespace {

FreeScalar zeta(const OneStep<FreeMatrix>& step) {
  return step.zeta(mean_over(step, step.rho() * step.u()));
}

/// ζ = −(1/(4δ) + s)(ρ − e) − (ρ⟨𝓑, ξ⟩ − its mean). So Eζ = 0.
struct Split {
  int s_factor = 1;

  Outcome check(const OneStep<FreeMatrix>& step) const {
    const FreeScalar product = step.rho() * inner(step.landscape().b(), step.xi());
    const FreeScalar gain = 1 / (4 * step.rates.delta) + s_factor * step.s();
    return all_of(
        {same(mean_over(step, zeta(step)), 0),
         same(zeta(step), -gain * (step.rho() - step.e()) - (product - mean_over(step, product)))});
  }

  static std::vector<Wrong<Split>> wrong() { return {{"s is dropped", {0}}}; }
};

/// With e = 0 and no noise, −E[ζρ] = 2(1/(4δ) + s)‖Δ‖² + 8 tr Δ²𝓑 and Eρ² = 2‖Δ‖². By
/// Cauchy-Schwarz, ‖ζ‖₂ ≥ √2 ‖Δ‖ (s − 4‖𝓑‖_op), which is at least 2(s − 4) on the flat states.
Outcome lower_bound() {
  OneStep<FreeMatrix> step = free_step();
  step.student.bias = step.m().trace();
  step.variance = 0;
  const FreeMatrix delta = step.delta();
  return all_of({same(mean_over(step, square(step.rho())), 2 * squared_norm(delta)),
                 same(-mean_over(step, zeta(step) * step.rho()),
                      2 * (1 / (4 * step.rates.delta) + step.s()) * squared_norm(delta) +
                          8 * inner(delta * delta, step.landscape().b()))});
}

/// That bound on exact moments. The detail shows the printed constant growing without end.
Outcome flat_family() {
  const OneStep<FreeMatrix> step = free_step();
  bool above = true;
  std::string ratios;
  for (const unsigned level : {4U, 8U, 16U, 32U}) {
    const LocalisedState state = flat_state(level);
    const Rational second_moment = moment(state, zeta(step), 2);
    above = above && second_moment >= 4 * square(moment(state, step.s(), 1) - 4);
    const Rational squared_ratio = second_moment / square(2 / state.delta + 4);
    ratios += fmt::format(", {:.3g} at r_s = 256^{}", std::sqrt(squared_ratio.convert_to<double>()),
                          level);
  }
  return exactly(
      above, "‖ζ‖₂ ≥ 2(r_s^¼ − 4) on the flat states, so (B.22) needs a C of" + ratios.substr(1));
}

Findings zeta_bound(const Context& context) {
  constexpr double kC = 231;
  Findings findings = examine_bounds(
      context, {{"ζ",
                 zeta(free_step()),
                 LeftSide::norm,
                 [](auto& at, double p) { return kC * (p / at.delta + p * at.s + p * p); },
                 {{"as printed", [](auto& at, double p) { return kC * (p / at.delta + p * p); }},
                  {"no p/δ", [](auto& at, double p) { return kC * (p * at.s + p * p); }}}}});
  const Outcome family = flat_family();
  findings.check = all_of({findings.check, lower_bound(), family});
  Outcome printed = findings.wrong.front().outcome;
  printed.detail += "; no constant will do: " + family.detail;
  findings.printed = printed;
  return findings;
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "lemma12.bias_noise_centred",
       .ref = "Lemma 12",
       .title = "(iii) the bias noise ζ has mean zero",
       .statement = "Eζ = 0, and ζ = −(1/(4δ) + s)(ρ − e) − (ρ⟨𝓑, ξ⟩ − Eρ⟨𝓑, ξ⟩), where s = tr ΣM "
                    "and 𝓑 = (ΣM + MΣ)/2.",
       .hypotheses = "Any state; centred noise.",
       .method = "Wick's rule in the free algebra, with the library's residual.",
       .sizes = route::kEverySize,
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .rests_on = {"Equation (B.1)"},
       .run = along<Split, route::free_algebra>},
      moment_claim(
          {.id = "lemma12.bias_noise",
           .ref = "Lemma 12",
           .title = "(iii) the bound (B.22) needs s = tr ΣM bounded",
           .statement = "‖ζ‖_p ≤ 231(p/δ + ps + p²), where s = tr ΣM.",
           .method =
               "Against the printed bound, take β = ¼, δ ≍ 1/log²d, e = 0, a teacher on the first "
               "half of the coordinates, and M = I/√r_s on the other r_s = d/2. Then s ≍ d^¼. Two "
               "moments proved in the free algebra give ‖ζ‖₂ ≥ 2(s − 4) by Cauchy-Schwarz, against "
               "a printed C log²d. Exact moments confirm this for a teacher of rank 1.",
           .verdict = Verdict::erratum,
           .erratum =
               Erratum{Severity::hypothesis,
                       "On the localised event, ‖ζ‖_p ≤ C(p/δ + p²), with C free of d, r_s and δ.",
                       "The printed bound is right if β > ½ or δ√r_s is bounded. The latter covers "
                       "Theorem 1's δ if that is read as the δ of (SGD), which is δ/r_s here "
                       "(theorem1.clock). It fails only in the limit, on states that SGD is not "
                       "expected to visit. The same s speeds up the contraction in (B.24), so "
                       "Proposition 14 should survive; we have not redone its proof."},
           .note = "Of the two parts of ζ, the first has ‖ρ − e‖_p ≤ 6p, and the second has L² "
                   "norm at most 231, to which Lemma 38 applies.",
           .rests_on = {"Lemma 10"},
           .run = zeta_bound})};
}

}  // namespace quadlaw::verify::lemma12_bias
