// Theorem 4: how many samples Phase 2 takes to reach a fixed risk.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "quadlaw/sampled_alignment.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/statistics.hpp"

namespace quadlaw::verify::theorem4_samples_needed {
namespace {

constexpr double kTarget = 0.2;
constexpr Index kTeacherRank = 8;

/// T is in proportion to r_s^of_width · (tr C)^of_trace.
struct Growth {
  double of_width;
  double of_trace;
};

/// NaN if any solve misses its certificate.
double median_risk(const Spectrum<double>& spectrum, Index samples, int draws,
                   const Context& context) {
  const Index width = spectrum.dimension();
  std::vector<double> risks;
  for (int n = 0; n < draws; ++n) {
    const SampledAlignment result = align(spectrum, Matrix<double>::Identity(width, width),
                                          {samples, 0.5, context.run_seed(n)});
    if (result.fit.status != AlignmentStatus::certified) return NAN;
    risks.push_back(result.excess_risk);
  }
  std::sort(risks.begin(), risks.end());
  return risks[risks.size() / 2];
}

/// Doubles T until the target is met, and interpolates in logs. NaN unless the target is crossed.
double samples_needed(const Spectrum<double>& spectrum, int draws, const Context& context) {
  double before = NAN;
  for (Index samples = 2 * kHeldOutOneIn; samples < 100'000; samples *= 2) {
    const double risk = median_risk(spectrum, samples, draws, context);
    if (!(risk > kTarget)) {
      return static_cast<double>(samples) /
             std::exp2(std::log(kTarget / risk) / std::log(before / risk));
    }
    before = risk;
  }
  return NAN;
}

Findings measure(double beta, int draws, const std::vector<Wrong<Growth>>& wrong,
                 const Context& context) {
  const auto widths = context.by_tier<std::vector<double>>({8, 24, 72}, {8, 32, 128});
  std::vector<double> traces;
  std::vector<double> needed;
  std::string table;
  for (const double width : widths) {
    const auto spectrum = power_law_spectrum({0.35, beta, std::lround(width), kTeacherRank});
    traces.push_back(spectrum.sigma.sum());
    needed.push_back(samples_needed(spectrum, draws, context));
    table += fmt::format("T = {:.0f} = {:.1f} tr C at r_s = {}; ", needed.back(),
                         needed.back() / traces.back(), width);
  }
  const auto check = [&](const Growth& growth) {
    std::vector<double> ratios = needed;
    for (std::size_t k = 0; k < widths.size(); ++k) {
      ratios[k] /= std::pow(widths[k], growth.of_width) * std::pow(traces[k], growth.of_trace);
    }
    return scales_as(widths, ratios, 0, 0.35, table + "T over the stated law, against r_s");
  };
  return examine(check, Growth{0, 1}, wrong);
}

/// What differs between the claims.
struct Regime {
  double beta;
  int draws;  ///< in the quick tier; more where T is small, and the risk varies more
  std::string growth;
  Wrong<Growth> rival;
  std::string note;
};

Claim in(const Regime& regime) {
  return {.id = fmt::format("theorem4.samples_needed_b{:03.0f}", 100 * regime.beta),
          .ref = "Theorem 4",
          .title = fmt::format("at β = {}, alignment samples follow tr C", regime.beta),
          .statement =
              "The samples that Phase 2 takes to reach a fixed risk are about in proportion to tr "
              "C = tr WᵀΣW, which " +
              regime.growth + ".",
          .hypotheses =
              "W is the first r_s coordinates, so ideal alignment has risk 0 and d plays no part. "
              "α = 0.35, r = 8, and label noise of standard deviation ½.",
          .method =
              "Phase 2 is solved to a certified gap of 1e-4, with λ chosen on held-out samples. T "
              "doubles until the median excess risk is below 0.2. The log-log slope of T/tr C "
              "against r_s must be within 0.35 of zero.",
          .sizes = fmt::format("r_s = 8, 24, 72, with {} draws; paper tier: 8, 32, 128, with {}",
                               regime.draws, 2 * regime.draws + 1),
          .evidence = Evidence::simulated,
          .verdict = Verdict::supported,
          .note = regime.note +
                  " The best λ, which the theorem may choose, could need somewhat fewer samples, "
                  "and these sizes cannot resolve a logarithm.",
          .rests_on = {"Appendix D"},
          .false_alarm = std::nullopt,
          .run = [=](const Context& context) {
            return measure(regime.beta, context.by_tier(regime.draws, 2 * regime.draws + 1),
                           {regime.rival, {"T grows as r_s², the number of unknowns", {2, 0}}},
                           context);
          }};
}

}  // namespace

std::vector<Claim> claims() {
  const Wrong<Growth> linear{"T grows as r_s", {1, 0}};
  return {
      in({0.35,
          9,
          "grows as r_s^0.65",
          {"T does not grow with r_s", {0, 0}},
          "At r_s = d/polylog d this is a power of d, and not the polylog d that the theorem "
          "allows; theorem4.alignment_samples proves a lower bound. Since tr C ≤ tr Σ, it agrees "
          "with a total of Õ(r_eff) samples. This check alone cannot tell tr C from r_s; those at "
          "larger β can."}),
      in({0.8, 21, "grows as r_s^0.2 for large r_s", linear,
          "The growth is too slow for this check to tell it from none."}),
      in({1.5, 41, "is bounded", linear, "This agrees with the theorem's polylog d for β > 1."})};
}

}  // namespace quadlaw::verify::theorem4_samples_needed
