// Proposition 18: the trace of the slow block.
#include <cmath>

#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::prop18 {
namespace {

/// The barrier is R♯ = K₀(1/d + R_s η p). Each error term is at most R♯/√K₀.
struct Barrier {
  bool has_p = true;
  bool small_steps = true;  ///< η p⁵ ≤ 1
};

Findings barrier(const Context&) {
  const auto check = [](const Barrier& form) {
    const auto log_of = [](const std::string& name) { return Term::variable("log " + name); };
    const Term k = log_of("K₀"), p = log_of("p"), lambda = log_of("Λ"), eta = log_of("η");
    const Term width = log_of("R_s"), barrier_level = log_of("R♯");
    std::vector<Formula> hypotheses{k >= 0, lambda >= 0, p >= lambda, width >= 0,
                                    barrier_level >= k + width + eta + (form.has_p ? p : 0)};
    hypotheses.push_back(eta + (form.small_steps ? 5 : 1) * p <= 0);
    std::vector<Outcome> parts;
    for (const Term& term :
         {(p + eta + barrier_level) / 2, eta + 3 * p + barrier_level / 2,
          width + (p + 3 * eta + lambda) / 2, width + 2 * eta + 5 * p, width + eta}) {
      parts.push_back(prove(hypotheses, term <= barrier_level - k / 2));
    }
    return all_of(parts);
  };
  return examine(check, Barrier{},
                 {{"R♯ without p_d", {.has_p = false}}, {"only ηp_d ≤ 1", {.small_steps = false}}});
}

/// η Σ_{m<n} γ^m ≤ γⁿ / (divisor · τ), for γ = 1 + gain · ητ.
struct GeometricSum {
  int divisor = 2;
  int gain = 2;
};

Findings summation(const Context&) {
  const auto check = [](const GeometricSum& form) {
    const auto v = Term::variable;
    const Term eta = v("η"), tau = v("τ"), power = v("γⁿ"), sum = v("Σ");
    const Term gamma = 1 + form.gain * eta * tau;
    return prove({eta > 0, tau > 0, power >= 1, sum <= power / (form.divisor * tau)},
                 sum + eta * power <= gamma * power / (form.divisor * tau));
  };
  return examine(check, GeometricSum{},
                 {{"1/4τ for 1/2τ", {.divisor = 4}}, {"γ = 1 + ητ", {.gain = 1}}});
}

/// (B.33) and (B.34) without p_d: (γ_s^N)^growth · (1/d + noise · R_s η).
struct SlowBound {
  double growth = 1;
  double noise = 1;
};

Findings on_paths(const Context& context) {
  const auto regime = [](double d, const Rates<double>& rates, double rho, double noise) {
    const PowerLaw law{.alpha = 0.5, .beta = 1, .d = static_cast<Index>(d), .r = 16};
    return Regime{law, 8, rates, 2.6, rho, noise};
  };
  const PathLadder small_steps = climb(context, "d", {{64, 3}, {1024, 3}}, [&](double d) {
    return regime(d, {0.4 / d, 0.4 / std::sqrt(d)}, 0.2, 0);
  });
  // What the noise seeds in one mode varies as a χ² of few degrees, so this block has six modes.
  const PathLadder fixed_steps = climb(context, "d", {{512, 16}, {4096, 6}}, [&](double d) {
    return regime(d, {0.008, 0.2}, 0.02, 3);
  });
  const auto sup = [](const Path& path) { return path.slow.sup; };
  const auto sum = [](const Path& path) { return path.slow.integral; };
  const auto check = [&](const SlowBound& form) {
    const auto bound = [&](const Path& path) {
      const Regime& r = path.regime;
      return std::pow(r.growth_after(r.fast_modes()), form.growth) *
             (1 / r.dimension() + form.noise * r.width_factor() * r.rates.eta);
    };
    return each_of({small_steps.attains(sup, bound, 0.3, "at η = 0.4/d, sup a"),
                    small_steps.attains(sum, bound, 0.2, "η Σ a"),
                    fixed_steps.keeps_under(sum, bound, 0.1, "at η = 0.008, η Σ a")});
  };
  return examine(check, SlowBound{},
                 {{"γ_s^N is dropped", {.growth = 0}},

                  {"R_s η p_d is dropped", {.noise = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop18.barrier",
       .ref = "Proposition 18",
       .title = "the barrier R♯ absorbs the five error terms",
       .statement = "Each martingale and second-order term of the proof is at most R♯/√K₀, so a "
                    "large K₀ keeps the stopped process below R♯.",
       .hypotheses = "K₀ ≥ 1, Λ_d ≤ p_d and ηp_d⁵ ≤ 1.",
       .method = "In logarithms each term is linear. Z3 proves each comparison.",
       .sizes = "every dimension",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note =
           "The proposition does not state ηp_d⁵ ≤ 1. It follows for large d from the condition "
           "R_s η p_d (d/Z)^a_s → 0, under which the bound is used.",
       .rests_on = {"Lemma 11", "Lemma 12", "Lemma 16"},
       .run = barrier},
      {.id = "prop18.summation",
       .ref = "Proposition 18",
       .title = "the sum (B.34) costs no factor Λ_d",
       .statement = "η Σ_{m<n} γ_s^m ≤ γ_sⁿ/2τ_s, so η Σ a_n has the same bound as sup a_n.",
       .hypotheses = "η > 0 and τ_s > 0.",
       .method = "Z3 proves the step of the induction on n.",
       .sizes = "every dimension",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .run = summation},
      {.id = "prop18.slow_trace",
       .ref = "Proposition 18",
       .title = "the slow trace on SGD paths",
       .statement =
           "With η ∝ 1/d, sup a_n and η Σ a_n fall as γ_s^N/d. With η fixed the sum needs the "
           "term in R_s η.",
       .hypotheses = "α = ½, β = 1, a_s = 0.46. Either ρ = 0.2 and η = 0.4/d, or ρ = 0.02, η = "
                     "0.008 and label noise 3.",
       .method = "The exponents in d must be those of (B.33) and (B.34) within 0.3 and 0.2. At "
                 "fixed η the exponent of the sum may pass that of the bound by 0.1 at most.",
       .sizes = "d = 64 to 4,096, r = 16, r_s = 8",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note = "The factors R_s and p_d are not tested.",
       .rests_on = {"Lemma 9", "Lemma 11", "Lemma 12", "Proposition 15", "Lemma 16"},
       .false_alarm = std::nullopt,
       .run = on_paths}};
}

}  // namespace quadlaw::verify::prop18
