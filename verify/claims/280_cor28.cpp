// Corollary 28 (ii): the power law (B.58) in reduced time, on the discrete ideal flow.
#include <fmt/format.h>

#include "quadlaw/exponents.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::cor28 {
namespace {

/// ‖S* − L_N‖² at N = ⌊t̄ N_eff⌋, of which about `learned` modes are learned.
Ball flow_error(const CertifiedLaw& law, const Ball& reduced_time, long learned) {
  const Ball d = power_of_ten(10'000);
  const Ball eta = small_step(d);
  const Ball time = reduced_time * law.time_unit(d);
  Ball error = law.unlearned_risk(5 * learned, d, time);
  for (long i = 1; i <= 5 * learned; ++i) {
    const Mode<Ball> mode = law.mode(i);
    error = error + square(mode.signal * discrete_shortfall(mode.sigma / d / mode.signal,
                                                            eta * mode.rate(), time / eta));
  }
  return error;
}

using Exponent = Ball (*)(const CertifiedLaw& law);

Findings power_law(const Context& context) {
  struct Point {
    CertifiedLaw law;
    Ball time;
    Ball error;
  };
  std::vector<Point> points;
  for (const Hundredths& pair : kExponentPairs) {
    const CertifiedLaw law(pair, 1'000'000'000'000);
    for (long learned = context.by_tier(64, 1024); learned > 0; learned /= 4) {
      // Midway between two transitions.
      const Ball time = 2 / (law.kappa(learned) + law.kappa(learned + 1));
      points.push_back({law, time, flow_error(law, time, learned)});
    }
  }
  const auto check = [&](Exponent exponent) {
    std::vector<Outcome> parts;
    for (const Point& point : points) {
      const CertifiedLaw& law = point.law;
      const Ball constant = 1 / (width_exponent(law.alpha(), law.beta()) * square(law.z()));
      parts.push_back(certainly_between(point.error / (constant * pow(point.time, -exponent(law))),
                                        Ball(3) / 4, Ball(101) / 100,
                                        fmt::format("{}, t̄ = {:.4g}: the error over its law is",
                                                    law.label(), midpoint(point.time))));
    }
    return all_of(parts);
  };
  static constexpr Exponent kPaper = [](const CertifiedLaw& law) {
    return time_exponent(law.alpha(), law.beta());
  };
  return examine(
      check, kPaper,
      {{"α + β for α + 2β",
        [](const CertifiedLaw& law) { return 2 - 1 / (law.alpha() + law.beta()); }},
       {"p + 0.05", [](const CertifiedLaw& law) { return kPaper(law) + Ball(1) / 20; }},
       {"p − 0.05", [](const CertifiedLaw& law) { return kPaper(law) - Ball(1) / 20; }}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "cor28.power_law",
           .ref = "Corollary 28",
           .title = "(ii) the power law (B.58), on the ideal flow",
           .statement = "With q = 2(α + β) and p = (q − 1)/(α + 2β), ‖S* − L_N‖² lies between "
                        "0.75 and 1.01 times t̄^−p/((q − 1)Z_r²).",
           .hypotheses = "The discrete flow (B.7) with η = 1/(d log⁹ d), and t̄ midway between two "
                         "transitions.",
           .method = "Enclose each leading mode in Arb by the bounds of lemma8.odds, and the rest "
                     "by Hurwitz's zeta. Compare with the library's exponent.",
           .sizes = "six pairs (α, β); d = 10¹⁰⁰⁰⁰, r = 10¹²; 1, 4, 16 and 64 modes learned (paper "
                    "tier: up to 1024)",
           .evidence = Evidence::certified,
           .verdict = Verdict::holds,
           .note = "The constants are uniform in t̄ only while some modes are learned and most are "
                   "not: the error tends to 1 as t̄ → 0, and to 0 once t̄κ_r > 1. That M_N is near "
                   "L_N is Theorem 27.",
           .rests_on = {"Lemma 8", "Theorem 27"},
           .run = power_law}};
}

}  // namespace quadlaw::verify::cor28
