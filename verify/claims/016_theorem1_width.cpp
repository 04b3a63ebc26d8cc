// Theorem 1's width exponent, from the plateaus on which trained students of several widths end.
#include <fmt/format.h>

#include <cmath>

#include "quadlaw/exponents.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/theory.hpp"
#include "verify/core/claim.hpp"

namespace quadlaw::verify::theorem1_width {
namespace {

struct Plateaus {
  double exponent;
  Index modes_per_neuron = 1;  ///< the floor is the signal beyond this many times r_s modes
};

/// Long after mode r_s escapes, since the last neuron is slow to choose between it and the next.
/// Every width has the same c, so the step's noise lifts every plateau by about the same factor.
double plateau(const PowerLaw& law, Index width, std::uint64_t seed) {
  constexpr int kLooks = 32;
  const double eta = Theory(law).step_size(0.04, width);
  Trainer trainer(
      power_law_spectrum(law),
      {.precision = Precision::float32, .rates = {eta, default_delta(eta)}, .seed = seed},
      gaussian_weights(law.d, width, seed));
  // The last neuron starts from about 1/r_s of the overlap that the ideal flow gives a mode.
  const auto last = static_cast<double>(width);
  const double escape = Theory(law, 1 / std::sqrt(last)).escape_time(last);
  double mean = 0;
  for (const double time : log_spaced(9 * escape, 12 * escape, kLooks)) {
    if (!trainer.advance_to(std::llround(time / eta))) return HUGE_VAL;
    mean += trainer.observe().excess_risk / kLooks;
  }
  return mean;
}

Findings measure(double alpha, double beta, const Context& context) {
  const auto sizes = context.by_tier<std::vector<Index>>({4, 6, 10, 16}, {4, 6, 10, 16, 24});
  const Index d = context.by_tier(64, 128);
  const PowerLaw law{alpha, beta, d, d};
  const Theory theory(law);
  const double tail = square(theory.mode(1).signal) *
                      power_sum(2 * (alpha + beta), static_cast<double>(d) + 1, HUGE_VAL);
  std::vector<double> risks, with_tail, widths;
  for (const Index width : sizes) {
    risks.push_back(plateau(law, width, context.run_seed(width)));
    with_tail.push_back(risks.back() + tail);
    widths.push_back(static_cast<double>(width) + 0.5);
  }

  const auto check = [&](const Plateaus& claimed) {
    std::vector<Outcome> floors;
    for (std::size_t n = 0; n < sizes.size(); ++n) {
      floors.push_back(near(risks[n] / theory.rank_floor(claimed.modes_per_neuron * sizes[n]), 1,
                            0.1, fmt::format("plateau over floor at r_s = {}:", sizes[n])));
    }
    return each_of({near(-log_log_slope(widths, with_tail), claimed.exponent, 0.02,
                         fmt::format("raw slope {:.3f}; adjusted", -log_log_slope(widths, risks))),
                    all_of(floors)});
  };
  const double q = width_exponent(alpha, beta);
  return showing({{"width exponent, adjusted", {q}, {-log_log_slope(widths, with_tail)}},
                  {"width exponent, raw slope", {q}, {-log_log_slope(widths, risks)}}},
                 examine(check, Plateaus{q},
                         {{"the exponent + 0.05", {q + 0.05}},
                          {"the exponent − 0.05", {q - 0.05}},
                          {"2α − 1, as if Σ were I", {width_exponent(alpha, 0.0)}},
                          {"each neuron holds two modes", {q, 2}}}));
}

Claim at(double alpha, double beta) {
  return {
      .id = fmt::format("theorem1.width_a{:03.0f}_b{:03.0f}", 100 * alpha, 100 * beta),
      .ref = "Theorem 1",
      .title = fmt::format("plateaus fall as r_s^−{:.1f} at α = {}, β = {}",
                           width_exponent(alpha, beta), alpha, beta),
      .statement =
          "SGD ends within 10% of the rank floor, the signal Σs_i² beyond mode r_s, and that "
          "plateau falls as r_s^−(2(α+β) − 1).",
      .hypotheses =
          "The paper's initialisation with b₀ = 0; no label noise. Two adjustments to the fit: the "
          "signal beyond r is added to the risk, and the width is read as r_s + ½, the midpoint "
          "rule for the floor's sum.",
      .method =
          "One run in float32 for each width. Its plateau is the mean excess risk between 9 and 12 "
          "times the escape time of mode r_s. The log-log slope must be within 0.02 of the "
          "exponent, and every plateau within 10% of the floor.",
      .sizes = "r_s = 4, 6, 10, 16; d = r = 64; c = 0.04; paper tier: r_s = 24 too, d = r = 128",
      .evidence = Evidence::simulated,
      .verdict = Verdict::supported,
      .note =
          "The added signal is a large share of the sum when α + β is near ½. The comparison with "
          "the floor uses neither adjustment.",
      .rests_on = {"Lemma 5", "Corollary 28"},
      .false_alarm = std::nullopt,
      .run = [=](const Context& context) { return measure(alpha, beta, context); }};
}

}  // namespace

std::vector<Claim> claims() { return {at(0.6, 0.1), at(0.5, 0.5), at(1, 0.25)}; }

}  // namespace quadlaw::verify::theorem1_width
