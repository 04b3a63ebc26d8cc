// Remark 2: what anisotropy does to the exponents, the sample count, and the effective dimension.
#include <fmt/format.h>

#include "quadlaw/exponents.hpp"
#include "quadlaw/spectrum.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/ball.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::remark2 {
namespace {

/// Raising β raises the time exponent exactly when α is below `turning_point`.
Outcome anisotropy_helps_below(const Term& turning_point) {
  const Term alpha = Term::variable("α");
  const Term low = Term::variable("β");
  const Term high = Term::variable("β′");
  const Term gain = time_exponent(alpha, high) - time_exponent(alpha, low);
  return prove({alpha > 0, low >= 0, high > low, 2 * (alpha + low) > 1},
               iff(gain > 0, alpha < turning_point) && iff(gain<0, alpha> turning_point) &&
                   width_exponent(alpha, high) > width_exponent(alpha, low));
}

Findings true_range(const Context&) {
  Findings findings = examine(anisotropy_helps_below, Term(1),
                              {{"the turn is at α = ½", Term(1) / 2}, {"the turn is at α = 2", 2}});
  const auto isotropic = time_exponent<Rational>(3, 0);
  const auto anisotropic = time_exponent<Rational>(3, 1);
  findings.printed =
      exactly(anisotropic > isotropic,
              fmt::format("at α = 3 the time exponent is {} for β = 0 and {} for β = 1",
                          isotropic.str(), anisotropic.str()));
  return findings;
}

/// T = Z_r d^(1 − slope · β) (log d)^logs, times (r_s/4)^widths when η is that of (SGD).
struct SampleCount {
  long slope = 0;
  long logs = 10;
  long widths = 1;
};

Outcome first_mode_takes(const SampleCount& form) {
  std::vector<Outcome> parts;
  for (const Hundredths& pair : kExponentPairs) {
    const CertifiedLaw law(pair);
    const Mode<Ball> mode = law.mode(1);
    for (const long digits : {12, 100, 1000}) {
      const Ball d = power_of_ten(digits);
      // By theorem1.clock, (SGD) at width r_s has Appendix B's step over r_s/4.
      for (const Ball& slowing : {Ball(1), pow(log(d), 4) / 4, sqrt(d) / 4}) {
        const Ball count = law.z() * pow(d, 1 - form.slope * law.beta()) * pow(log(d), form.logs) *
                           pow(slowing, form.widths);
        const auto shortfall = [&](const Ball& steps) {
          return discrete_shortfall(mode.sigma / d / mode.signal,
                                    small_step(d) / slowing * mode.rate(), steps);
        };
        const std::string what =
            fmt::format("{}, d = 1e{}: the share not learned after ", law.label(), digits);
        parts.push_back(certainly_at_least(shortfall(count / 4), Ball(99) / 100, what + "T/4 is"));
        parts.push_back(certainly_at_most(shortfall(count), Ball(1) / 100, what + "T is"));
      }
    }
  }
  return all_of(parts);
}

Findings sample_count(const Context&) {
  return examine(first_mode_takes, SampleCount{},
                 {{"r_eff for d", {.slope = 1}},
                  {"T ≍ 1/η", {.logs = 9}},
                  {"no factor r_s at the η of (SGD)", {.widths = 0}}});
}

/// r_eff grows as d^(1 − slope · β) for β < 1.
Findings effective_dimension(const Context& context) {
  struct Size {
    int hundredths;  ///< of β
    long d;
    Ball trace;  ///< which is r_eff, as ‖Σ‖ = σ₁ = 1
  };
  std::vector<Size> sizes;
  for (const int hundredths : {10, 35, 80, 125, 200}) {
    Ball sum = 0;
    for (long d = 1; d <= context.by_tier(1 << 10, 1 << 14); ++d) {
      sum = sum + power_law_mode<Ball>(d, 0, Ball(hundredths) / 100, 1).sigma;
      if (d > 1 && (d & (d - 1)) == 0) sizes.push_back({hundredths, d, sum});
    }
  }
  const auto check = [&](const Ball& slope) {
    std::vector<Outcome> parts;
    for (auto size = sizes.rbegin(); size != sizes.rend(); ++size) {
      const Ball beta = Ball(size->hundredths) / 100;
      const Ball growth = pow(Ball(size->d), max(0, 1 - slope * beta));
      parts.push_back(certainly_between(size->trace / growth, 1, max(1, beta) / abs(1 - beta),
                                        fmt::format("β = {}, d = {}: r_eff over its order is",
                                                    size->hundredths / 100.0, size->d)));
    }
    return all_of(parts);
  };
  return examine(check, Ball(1), {{"d^(1 − 2β)", 2}, {"d^(1 − β/2)", Ball(1) / 2}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "remark2.anisotropy",
       .ref = "Remark 2",
       .title = "anisotropy speeds the decay in time only for α < 1",
       .statement = "The time exponent rises with β for α < 1, is constant for α = 1 and "
                    "falls for α > 1. The width exponent always rises with β.",
       .hypotheses = "α > 0, β ≥ 0 and α + β > ½.",
       .method = "Z3, on the library's exponents. The witness is in exact rationals.",
       .sizes = "all values",
       .evidence = Evidence::proved,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::hypothesis,
                          "Every β > 0 gives a strictly faster decay of the risk than β = 0.",
                          "Theorem 1 is untouched. The remark is right about the width term "
                          "for every α, and about the time term for α < 1, which covers the "
                          "paper's experiments."},
       .rests_on = {"Theorem 1"},
       .run = true_range},
      {.id = "remark2.sample_count",
       .ref = "Remark 2",
       .title = "T ≃ d polylog d, at Appendix B's η",
       .statement = "With Appendix B's η = 1/(d log⁹ d) and T = Z_r d log¹⁰ d, the ideal flow has "
                    "learned under 1% of the first mode after T/4 steps, and over 99% after T. If "
                    "that η is the one in (SGD), the same is true with T larger by r_s/4.",
       .hypotheses = "The discrete flow (B.7), and r = ∞. This η meets dηΛ_d⁸ → 0 in (B.51).",
       .method = "Enclose the mode in Arb by the bounds of lemma8.odds, and convert the step as "
                 "theorem1.clock does.",
       .sizes = "six pairs (α, β); d = 10¹², 10¹⁰⁰, 10¹⁰⁰⁰; r_s = log⁴ d and √d",
       .evidence = Evidence::certified,
       .verdict = Verdict::holds,
       .note = "So at (SGD)'s own η the count is d polylog d only if r_s is polylogarithmic too. "
               "Theorem 1 allows any smaller η, which costs more, and Theorem 27 can demand one "
               "when r_s is a power of d. That SGD follows the flow is Theorem 27.",
       .rests_on = {"Theorem 1"},
       .run = sample_count},
      {.id = "remark2.effective_dimension",
       .ref = "Remark 2",
       .title = "the order of the effective dimension",
       .statement = "r_eff = tr Σ/‖Σ‖ lies between d^(1−β) and d^(1−β)/(1 − β) for β < 1, and "
                    "between 1 and β/(β − 1) for β > 1.",
       .hypotheses = "σ_i = i^−β.",
       .method = "Sum the library's σ_i in Arb, and compare with the integral test's bounds.",
       .sizes = "β = 0.1, 0.35, 0.8, 1.25 and 2; d = 2, 4, …, 2¹⁰ (paper tier: 2¹⁴)",
       .evidence = Evidence::certified,
       .verdict = Verdict::holds,
       .note = "The remark leaves out β = 1, where the order is log d.",
       .run = effective_dimension}};
}

}  // namespace quadlaw::verify::remark2
