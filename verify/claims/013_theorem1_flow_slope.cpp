// Theorem 1: the slope of the ideal flow's risk approaches the time exponent as d grows.
#include <fmt/format.h>

#include "quadlaw/exponents.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::theorem1_flow_slope {
namespace {

constexpr double kSlopeWidth = 1e-3;

struct Slope {
  CertifiedLaw law;
  long digits;  ///< d = 10^digits
  Ball value;
  Ball relative_allowance;
};

/// −Δlog R / Δlog t between the escape times of modes `first` and 10 · `first`.
std::vector<Slope> slopes(const CertifiedLaw& law, long first) {
  const long last = 10 * first;
  std::vector<Mode<Ball>> modes;
  for (long i = 1; i <= 5 * last; ++i) modes.push_back(law.mode(i));

  std::vector<Slope> found;
  for (const long digits : {12, 30, 100}) {
    const Ball d = power_of_ten(digits);
    const auto risk = [&](const Ball& time) {
      Ball sum = law.unlearned_risk(5 * last, d, time);
      for (const auto& mode : modes)
        sum = sum + square(logistic_shortfall(mode, mode.sigma / d, time));
      return sum;
    };
    const Mode<Ball> early = law.mode(first);
    const Mode<Ball> late = law.mode(last);
    const Ball begin = escape_time(early, early.sigma / d);
    const Ball end = escape_time(late, late.sigma / d);
    // The escape logarithm L falls with the mode, which steepens the slope by a share of about
    // α/((α + 2β)L) < 1/L. Counting whole modes flattens it by a share of about 1/(10 · first).
    found.push_back({law, digits, log(risk(begin) / risk(end)) / log(end / begin),
                     1 / escape_logarithm(late, late.sigma / d) + Ball(1) / (8 * first)});
  }
  return found;
}

using Exponent = Ball (*)(const Ball& alpha, const Ball& beta);

Findings approaches_exponent(const Context& context) {
  std::vector<std::vector<Slope>> table;
  table.reserve(kExponentPairs.size());
  for (const Hundredths& pair : kExponentPairs) {
    table.push_back(slopes(CertifiedLaw(pair), context.by_tier(30, 300)));
  }
  const auto check = [&](Exponent exponent) {
    std::vector<Outcome> pairs;
    for (const std::vector<Slope>& row : table) {
      const Ball p = exponent(row[0].law.alpha(), row[0].law.beta());
      std::vector<Outcome> parts;
      for (auto slope = row.rbegin(); slope != row.rend(); ++slope) {
        const Ball room = p * slope->relative_allowance;
        parts.push_back(certainly_between(
            slope->value, p - room, p + room,
            fmt::format("{}, d = 1e{}: slope", slope->law.label(), slope->digits), kSlopeWidth));
      }
      pairs.push_back(all_of(parts));
    }
    return each_of(pairs);
  };
  return examine<Exponent>(
      check, time_exponent<Ball>,
      {{"α + β for α + 2β",
        [](const Ball& a, const Ball& b) { return width_exponent(a, b) / (a + b); }},
       {"the width exponent", width_exponent<Ball>},
       {"p + 0.01",
        [](const Ball& a, const Ball& b) { return time_exponent(a, b) + Ball(1) / 100; }},
       {"p − 0.01",
        [](const Ball& a, const Ball& b) { return time_exponent(a, b) - Ball(1) / 100; }}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "theorem1.flow_slope",
           .ref = "Theorem 1",
           .title = "the ideal flow's slope approaches p as d grows",
           .statement = "Between the escape times of modes m and 10m, the log-log slope of the "
                        "ideal flow's risk is p = (2(α + β) − 1)/(α + 2β) to within a share "
                        "1/L + 1/(8m) of p, where L ≈ log d is the last mode's escape logarithm. "
                        "At d = 10¹⁰⁰ that share is under 1%.",
           .hypotheses = "The limit η → 0 of (B.7) from L₀ = Σ/d, with no limit on the width and "
                         "an infinite teacher, whose modes beyond d are never learned.",
           .method = "Sum the library's logistic solution over the first 50m modes in Arb. The "
                     "rest is Hurwitz's zeta, widened by a bound on what those modes can have "
                     "learned. The slope's enclosure has a radius of at most 0.001.",
           .sizes = "(α, β) = (0.6, 0.1), (0.35, 0.35), (0.1, 0.6), (0.2, 0.8), (0.5, 0.5) and "
                    "(1, 0.25); d = 10¹², 10³⁰ and 10¹⁰⁰; m = 30 (paper tier: 300)",
           .evidence = Evidence::certified,
           .verdict = Verdict::holds,
           .note = "This is about the flow, at these sizes. That SGD follows the flow is a "
                   "separate claim.",
           .rests_on = {"Lemma 8", "Corollary 28"},
           .run = approaches_exponent}};
}

}  // namespace quadlaw::verify::theorem1_flow_slope
