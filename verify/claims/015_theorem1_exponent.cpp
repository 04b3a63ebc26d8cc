// Theorem 1, third link: real SGD shows the time exponent, once two finite-size effects are
// removed.
#include <fmt/format.h>

#include <cmath>

#include "quadlaw/exponent_experiment.hpp"
#include "quadlaw/exponents.hpp"
#include "verify/core/claim.hpp"

namespace quadlaw::verify::theorem1_exponent {
namespace {

struct Exponents {
  double time;  ///< p
  double rate;  ///< α + 2β
};

Findings measure(double alpha, double beta, const Context& context) {
  ExponentDesign design = design_exponent_experiment(alpha, beta);
  design.eta /= context.by_tier(1, 2);
  const Slopes slopes = measure_slopes(design, context.run_seed(0));
  const auto check = [&](const Exponents& claimed) {
    return each_of({near(slopes.adjusted, claimed.time, 0.02,
                         fmt::format("raw slope {:.3f}; adjusted", slopes.raw)),
                    near(slopes.rate, claimed.rate, 0.03, "from the half-times")});
  };
  const double p = time_exponent(alpha, beta);
  const double rate = rate_exponent(alpha, beta);
  return showing(
      {{"time exponent, adjusted", {p}, {slopes.adjusted}},
       {"time exponent, raw slope", {p}, {slopes.raw}},
       {"α + 2β, from half-times", {rate}, {slopes.rate}}},
      examine(check, Exponents{p, rate},
              {{"p + 0.05", {p + 0.05, rate}},
               {"p − 0.05", {p - 0.05, rate}},
               {"α + β under p's numerator", {width_exponent(alpha, beta) / (alpha + beta), rate}},
               {"half-times grow as i^(α+β)", {p, alpha + beta}}}));
}

Claim at(double alpha, double beta) {
  return {
      .id = fmt::format("theorem1.exponent_a{:03.0f}_b{:03.0f}", 100 * alpha, 100 * beta),
      .ref = "Theorem 1",
      .title = fmt::format("SGD shows p = {:.3f} at α = {}, β = {}", time_exponent(alpha, beta),
                           alpha, beta),
      .statement =
          "The risk falls as t^−p with p = (2(α+β) − 1)/(α + 2β), and mode i is "
          "learned at a time that grows as i^(α+2β).",
      .hypotheses =
          "Three adjustments to the theorem as printed: W₀ is scaled by 1e-4, which "
          "acts as a dimension of 10⁸d; the signal Σs_i² beyond r is added to the "
          "risk; and time is divided by each mode's own logarithm log(s_i/ℓ_i0 − 1), "
          "with ℓ_i0 from the drawn W₀, in place of log d. None of them uses the formula for p.",
      .method =
          "One run of the blocked kernel in float64. The log-log slope between the "
          "escapes of modes 3 and 16 must be within 0.02 of p. The slope of those "
          "modes' measured half-times, which needs no tail, must be within 0.03 of α + 2β.",
      .sizes = "d = r = 128, r_s = 48, c = 0.02, 1 to 5 million steps; paper tier: η halved",
      .evidence = Evidence::simulated,
      .verdict = Verdict::supported,
      .note = "The last of three links to the time exponent; docs/exponent.md explains them.",
      .rests_on = {"Corollary 28"},
      .false_alarm = std::nullopt,
      .slow = true,
      .run = [=](const Context& context) { return measure(alpha, beta, context); }};
}

}  // namespace

std::vector<Claim> claims() {
  return {at(0.6, 0.1), at(0.35, 0.35), at(0.1, 0.6), at(0.2, 0.8), at(0.5, 0.5), at(1, 0.25)};
}

}  // namespace quadlaw::verify::theorem1_exponent
