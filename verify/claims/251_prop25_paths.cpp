// Proposition 25 on SGD paths: the coherence and the diagonal of the fast block.
#include <cmath>

#include "verify/core/claim.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::prop25_paths {
namespace {

Regime two_fast_modes(Index width, const Rates<double>& rates, bool balanced) {
  return {.law = {.alpha = 0.25, .beta = 0.75, .d = 4, .r = 2},
          .width = width,
          .rates = rates,
          .reduced_time = 5,
          .balanced = balanced};
}

/// The leading terms of Ξ_N: start · (δ₀^coh)^start_power + dη + martingale · √(dη).
struct CoherenceScale {
  double start = 1;
  double start_power = 1;
  double martingale = 1;
};

Findings coherence(const Context& context) {
  const PathLadder steps = climb(context, "η", {{1.6e-3, 64}, {2.5e-5, 16}}, [](double eta) {
    return two_fast_modes(4, {eta, std::sqrt(eta) / 2}, true);
  });
  const PathLadder widths = climb(context, "r_s", {{4, 48}, {64, 24}}, [](double width) {
    return two_fast_modes(static_cast<Index>(width), {1e-4, 0.005}, false);
  });
  const auto measured = [](const Path& path) { return path.coherence.sup; };
  const auto check = [&](const CoherenceScale& form) {
    const auto bound = [&](const Path& path) {
      const double step = path.regime.dimension() * path.regime.rates.eta;
      return form.start * std::pow(path.coherence.start, form.start_power) + step +
             form.martingale * std::sqrt(step);
    };
    return each_of(
        {steps.attains(measured, bound, 0.15, "X_N"), widths.attains(measured, bound, 0.1, "X_N")});
  };
  return examine(check, CoherenceScale{},
                 {{"δ₀^coh is dropped", {.start = 0}},
                  {"δ₀^coh is squared", {.start_power = 2}},
                  {"𝔐_h is dropped", {.martingale = 0}}});
}

/// The leading terms of R_W at a start without coherence: dη + martingale · √(dη) + lag · δ.
struct DiagonalScale {
  double martingale = 1;
  double lag = 1;
};

Findings diagonal(const Context& context) {
  const PathLadder steps = climb(context, "η", {{1.6e-3, 64}, {2.5e-5, 16}}, [](double eta) {
    return two_fast_modes(4, {eta, std::pow(eta, 0.8)}, true);
  });
  const PathLadder lags = climb(context, "δ", {{0.08, 3}, {0.02, 3}}, [](double delta) {
    return two_fast_modes(4, {1e-5, delta}, true);
  });
  const auto measured = [](const Path& path) { return path.mismatch.sup; };
  const auto check = [&](const DiagonalScale& form) {
    const auto bound = [&](const Path& path) {
      const double step = path.regime.dimension() * path.regime.rates.eta;
      return step + form.martingale * std::sqrt(step) + form.lag * path.regime.rates.delta;
    };
    return each_of(
        {steps.attains(measured, bound, 0.15, "W_N"), lags.attains(measured, bound, 0.3, "W_N")});
  };
  return examine(check, DiagonalScale{},
                 {{"𝔐_h is dropped", {.martingale = 0}}, {"I_N is dropped", {.lag = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  const std::vector<std::string> rests_on{"Corollary 19", "Lemma 20", "Lemma 21", "Lemma 23",
                                          "Proposition 24"};
  return {
      {.id = "prop25.coherence",
       .ref = "Proposition 25",
       .title = "the fast block's coherence on SGD paths",
       .statement = "X_N scales as δ₀^coh + √(dη), the leading terms of Ξ_N.",
       .hypotheses = "α = ¼, β = ¾, t̄ = 5, k = 2. η varies from M₀ = Σ/d, and r_s from the paper's "
                     "start.",
       .method = "The exponent of X_N must be that of the bound within 0.15 in η, and within 0.1 "
                 "in r_s, with each path's own δ₀^coh.",
       .sizes = "d = 4, r = 2, r_s = 4 and 64, η from 2.5e-5 to 1.6e-3",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note = "Θ_N is not small at this d. It is left out of the bound, and the paths do not need "
               "it. (B.49) has an unnamed constant and is not checked. The rate in d is tested "
               "under Proposition 24.",
       .rests_on = rests_on,
       .false_alarm = std::nullopt,
       .run = coherence},
      {.id = "prop25.diagonal",
       .ref = "Proposition 25",
       .title = "the fast diagonal follows its matched logistic",
       .statement = "W_N scales as √(dη) + δ, which stand for 𝔐_h and I_N in R_W.",
       .hypotheses = "α = ¼, β = ¾, t̄ = 5, k = 2, from M₀ = Σ/d. While η varies, δ = η^0.8.",
       .method = "The exponent of W_N must be that of the bound within 0.15 in η and 0.3 in δ.",
       .sizes = "d = r_s = 4, r = 2, η from 1e-5 to 1.6e-3, δ from 0.0002 to 0.08",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note = "The paths beat the bound in one respect: the part √(η/δ) of I_N changes sign and "
               "averages out, so it is left out here. The terms NηΞ_N² and Θ_N are not tested.",
       .rests_on = rests_on,
       .false_alarm = std::nullopt,
       .run = diagonal}};
}

}  // namespace quadlaw::verify::prop25_paths
