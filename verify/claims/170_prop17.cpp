// Proposition 17: the trace of the tail block.
#include <cmath>

#include "verify/core/claim.hpp"
#include "verify/support/ladder.hpp"
#include "verify/support/scales.hpp"

namespace quadlaw::verify::prop17 {
namespace {

/// Divided by γⁿ, (B.30) reads v′ ≤ v + xv/γ + w with x = ησ|e|. So v ≤ K + Σ xv/γ, where K is v₀
/// plus the largest partial sum of the w. The invariant is K + Σ xv/γ ≤ G, with G′ = (1 + x) G.
struct Gronwall {
  Term gain = 1;         ///< G′ = (1 + gain · x) G
  Term least_gamma = 1;  ///< γ is at least this
};

Findings iteration(const Context&) {
  const auto check = [](const Gronwall& form) {
    const auto v = Term::variable;
    const Term gamma = v("γ"), x = v("x"), level = v("v"), budget = v("K+Σ"), g = v("G");
    return prove({gamma >= form.least_gamma, x >= 0, level >= 0, level <= budget, budget <= g},
                 budget + x * level / gamma <= (1 + form.gain * x) * g);
  };
  return examine(check, Gronwall{},
                 {{"the factor exp(σI_N) is dropped", {.gain = 0}},
                  {"exp(σI_N/2)", {.gain = Term(1) / 2}},
                  {"γ may be below 1", {.least_gamma = Term(1) / 2}}});
}

/// The second limit of (B.32), with (d/Z)^(growths · ρ) and Λ_d^logs.
struct TailCondition {
  int growths = 2;
  int logs = 8;
};

Findings scales(const Context&) {
  const auto check = [](const TailCondition& form) {
    const Scales<Term> s = unknown_scales();
    const Term condition =
        s.tail_condition() + (form.growths - 2) * s.tail_growth + (form.logs - 8) * s.lambda;
    return prove_vanishing(sum_of<Term>({s.standing(), {condition}}),
                           sum_times(s.tail(), s.lambda));
  };
  return examine(check, TailCondition{},
                 {{"(d/Z)^ρ for (d/Z)^2ρ", {.growths = 1}}, {"Λ_d² for Λ_d⁸", {.logs = 2}}});
}

/// (B.31) without logarithms: γ_t^N (c₀ + noise · (√η + R_s η)).
struct TailBound {
  bool sums_the_tail = true;  ///< if not, c₀ is taken to be 1/d, as for the slow block
  double noise = 1;
};

Findings on_paths(const Context& context) {
  const auto regime = [](double d, double beta, const Rates<double>& rates, double noise) {
    const PowerLaw law{.alpha = 0.5, .beta = beta, .d = static_cast<Index>(d), .r = 16};
    return Regime{law, 8, rates, 1.8, 0.25, noise};
  };
  const PathLadder small_steps = climb(context, "d", {{64, 8}, {256, 2}, {1024, 1}}, [&](double d) {
    return regime(d, 0.5, {0.2 / d, 0.4 / std::sqrt(d)}, 0);
  });
  const PathLadder fixed_steps = climb(context, "d", {{512, 8}, {4096, 3}}, [&](double d) {
    return regime(d, 1, {0.008, 0.2}, 2);
  });
  const auto sup = [](const Path& path) { return path.tail.sup; };
  const auto sum = [](const Path& path) { return path.tail.integral; };
  const auto check = [&](const TailBound& form) {
    const auto bound = [&](const Path& path) {
      const Regime& r = path.regime;
      const double start = form.sums_the_tail ? path.tail.start : 1 / r.dimension();
      const double noise = std::sqrt(r.rates.eta) + r.width_factor() * r.rates.eta;
      return r.growth_after(r.modes_above(r.rho)) * (start + form.noise * noise);
    };
    return each_of({small_steps.keeps_under(sup, bound, 0.1, "at η = 0.2/d, sup c"),
                    small_steps.vanishes(sum, 0.15, "η Σ c"), learned(small_steps),
                    fixed_steps.keeps_under(sup, bound, 0.1, "at η = 0.008, sup c")});
  };
  return examine(check, TailBound{},
                 {{"γ_t^N c₀ alone", {.noise = 0}},
                  {"γ_t^N / d alone", {.sums_the_tail = false, .noise = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop17.iteration",
       .ref = "Proposition 17",
       .title = "iterating the trace recursion (B.30)",
       .statement = "c_n ≤ γ_tⁿ exp(σ_t I_N) K, where K is c₀ plus the largest partial sum of the "
                    "noise and second-order terms, each divided by its power of γ_t.",
       .hypotheses = "(B.30), c_n ≥ 0 and γ_t ≥ 1.",
       .method = "Z3 proves the step of Gronwall's induction.",
       .sizes = "every dimension",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "In this order the noise carries fixed weights, as Lemma 11 needs. Left to the "
               "reader: Π(1 + x_n) ≤ exp Σx_n.",
       .rests_on = {"Lemma 16"},
       .run = iteration},
      {.id = "prop17.scales",
       .ref = "Proposition 17",
       .title = "(B.32) makes the bound (B.31) vanish",
       .statement =
           "Under (B.32), the right side of (B.31) tends to 0 even when multiplied by Λ_d, "
           "which covers both sup c_n and η Σ c_n.",
       .hypotheses = "ρ < min(β, 1), bounded I_N, γ_t^N ≤ (d/Z)^ρ by prop17.growth, and p_d ≍ Λ_d.",
       .method =
           "In logarithms each term is linear. Z3 proves that each vanishes, for any schedule.",
       .sizes = "every η, r_s and L₂ as functions of d, with η at least a power of 1/d",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .run = scales},
      {.id = "prop17.tail_trace",
       .ref = "Proposition 17",
       .title = "the tail trace on SGD paths",
       .statement = "sup c_n grows no faster in d than (B.31) allows, and with η ∝ 1/d both it and "
                    "η Σ c_n fall.",
       .hypotheses = "α = ½, t̄ = 1.8, ρ = ¼. Either β = ½ and η = 0.2/d, or β = 1, η = 0.008 and "
                     "label noise 2, where the second-order term leads.",
       .method = "The exponent of sup c_n in d may pass that of (B.31), without its logarithms, by "
                 "0.1 at most. η Σ c_n must fall at least as d^−0.15.",
       .sizes = "d = 64 to 4,096, r = 16, r_s = 8",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note = "The paths do not attain the term in √η, so its power is not tested.",
       .rests_on = {"Lemma 9", "Lemma 11", "Lemma 12", "Proposition 15", "Lemma 16"},
       .false_alarm = std::nullopt,
       .run = on_paths}};
}

}  // namespace quadlaw::verify::prop17
