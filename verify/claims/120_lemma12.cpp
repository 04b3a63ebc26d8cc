// Lemma 12 (i) and (ii): one step's noise, summed over a set of coordinates.
#include <cmath>

#include "verify/support/moment_bounds.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::lemma12 {
namespace {

constexpr double kMean = 8400;      // of q, over R_s tr PΣ²
constexpr double kCentred = 63000;  // of q − Eq, over p⁴ R_s tr PΣ²

FreeScalar first_order() { return inner(Probes{}.p, free_step().z()); }
FreeScalar second_order() { return inner(Probes{}.p, free_step().q()); }

/// d = tr PZ is ρ⟨K, χ⟩ less its mean, with K = (MPΣ + ΣPM)/2. So Ed = 0.
struct Centred {
  bool with_sigma = true;

  Outcome check(const OneStep<FreeMatrix>& step) const {
    const FreeMatrix p = Probes{}.p;
    const FreeMatrix half = step.m() * (with_sigma ? p * step.sigma() : p);
    const FreeScalar product = step.rho() * inner(half + half.transpose(), step.chi()) / 2;
    return all_of({same(mean_over(step, first_order()), 0),
                   same(first_order(), product - mean_over(step, product))});
  }

  static std::vector<Wrong<Centred>> wrong() { return {{"K without Σ", {false}}}; }
};

Findings noise(const Context& context) {
  return examine_bounds(context,
                        {{"d",
                          first_order(),
                          LeftSide::norm,
                          [](auto& at, double p) { return 315 * p * p * std::sqrt(at.l_p); },
                          {{"no tr PΣ²", [](auto&, double p) { return 315 * p * p; }}}}});
}

Findings noise_near_zero(const Context& context) {
  const auto with_power = [](double power) {
    return [power](const Magnitudes& at, double p) {
      return 141 * p * p * std::pow(at.rank_p, 0.25) * std::pow(at.u, power);
    };
  };
  return examine_bounds(
      context,
      {{"d", first_order(), LeftSide::norm, with_power(0.5), {{"u for √u", with_power(1)}}}});
}

/// The bound constant · p^power · R_s · size on q, where `size` is tr PΣ² or a bound on it.
MomentBound second_order_bound(const FreeScalar& q, LeftSide left, double Magnitudes::*size) {
  const bool mean = left == LeftSide::mean;
  const auto factor = [mean](double p) { return mean ? kMean : kCentred * std::pow(p, 4); };
  return {mean ? "q" : "q − Eq",
          q,
          left,
          [=](auto& at, double p) { return factor(p) * at.root_width * at.*size; },
          {{"no R_s", [=](auto& at, double p) { return factor(p) * 2 * at.*size; }},
           {"R_s alone", [=](auto& at, double p) { return factor(p) * at.root_width; }}}};
}

template <LeftSide Left>
Findings one_bound(const Context& context) {
  return examine_bounds(context, {second_order_bound(second_order(), Left, &Magnitudes::l_p)});
}

Findings both_bounds(const Context& context, const FreeScalar& q, double Magnitudes::*size) {
  return examine_bounds(context, {second_order_bound(q, LeftSide::mean, size),
                                  second_order_bound(q, LeftSide::centred_norm, size)});
}

Findings bounded_support(const Context& context) {
  return both_bounds(context, second_order(), &Magnitudes::rank_p);
}

Findings whole_trace(const Context& context) {
  return both_bounds(context, free_step().q().trace(), &Magnitudes::l_2);
}

}  // namespace

std::vector<Claim> claims() {
  const std::string product =
      "If κ bounds ‖K‖ and |tr K|, then ‖ρ‖₄ ≤ 16.5 and ‖⟨K, χ⟩‖₄ ≤ 3.8κ, so Lemma 38 gives "
      "‖d‖_p ≤ 63p²κ. ";
  return {
      {.id = "lemma12.centred",
       .ref = "Lemma 12",
       .title = "(i) the first-order noise has mean zero",
       .statement = "d = tr PZ has mean 0, and is ρ⟨K, χ⟩ less its mean, where K = (MPΣ + ΣPM)/2.",
       .hypotheses = "Any state and any diagonal projector; centred noise.",
       .method = "Wick's rule in the free algebra, with the library's residual.",
       .sizes = route::kEverySize,
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "The lemma's other mean, that of q − Eq, is 0 by definition.",
       .rests_on = {"Proposition 6"},
       .run = along<Centred, route::free_algebra>},
      moment_claim({.id = "lemma12.noise",
                    .ref = "Lemma 12",
                    .title = "(i) the first-order noise, (B.17)",
                    .statement = "‖tr PZ‖_p ≤ 315p² (tr PΣ²)^½, which implies (B.17).",
                    .verdict = Verdict::holds,
                    .note = product + "Here κ = 5(tr PΣ²)^½.",
                    .rests_on = {"Lemma 10"},
                    .run = noise}),
      moment_claim({.id = "lemma12.second_order_mean",
                    .ref = "Lemma 12",
                    .title = "(i) the second-order mean, (B.18)",
                    .statement = "For q = tr PQ, Eq ≤ 8400 R_s tr PΣ², which implies (B.18).",
                    .verdict = Verdict::holds,
                    .note = "Apply Hölder's inequality to four factors in L⁴: ρ twice (16.5), "
                            "gᵀMg (17.5R_s) and gᵀPΣ²g (7 tr PΣ²).",
                    .rests_on = {"Lemma 10"},
                    .run = one_bound<LeftSide::mean>}),
      moment_claim({.id = "lemma12.second_order_noise",
                    .ref = "Lemma 12",
                    .title = "(i) the second-order noise, (B.19)",
                    .statement = "‖q − Eq‖_p ≤ 63000p⁴ R_s tr PΣ², which implies (B.19).",
                    .verdict = Verdict::holds,
                    .note = "Apply Hölder's inequality to four factors in L^4p: ρ twice (28p), "
                            "gᵀMg (20pR_s) and gᵀPΣ²g (8p tr PΣ²). Centring costs a factor 2.",
                    .rests_on = {"Lemma 10"},
                    .run = one_bound<LeftSide::centred_norm>}),
      moment_claim({.id = "lemma12.noise_near_zero",
                    .ref = "Lemma 12",
                    .title = "(ii) the noise vanishes like √u, (B.20)",
                    .statement = "‖tr PZ‖_p ≤ 141p² (tr P)^¼ √u, where u = tr PM.",
                    .verdict = Verdict::holds,
                    .note = product + "Here κ = (tr P)^¼ √(5u).",
                    .rests_on = {"Lemma 10"},
                    .run = noise_near_zero}),
      moment_claim({.id = "lemma12.bounded_support",
                    .ref = "Lemma 12",
                    .title = "(ii) second order, for P of bounded rank",
                    .statement = "Eq ≤ 8400 R_s tr P and ‖q − Eq‖_p ≤ 63000p⁴ R_s tr P.",
                    .verdict = Verdict::holds,
                    .note = "These are (B.18) and (B.19) with tr PΣ² ≤ tr P.",
                    .rests_on = {"Lemma 10"},
                    .run = bounded_support}),
      moment_claim({.id = "lemma12.whole_trace",
                    .ref = "Lemma 12",
                    .title = "(iii) the trace of Q, (B.23)",
                    .statement = "For q = tr Q, Eq ≤ 8400 R_s L₂ and ‖q − Eq‖_p ≤ 63000p⁴ R_s L₂.",
                    .verdict = Verdict::holds,
                    .note = "These are (B.18) and (B.19) with P = I.",
                    .rests_on = {"Lemma 10"},
                    .run = whole_trace})};
}

}  // namespace quadlaw::verify::lemma12
