// Section 3.1 argues, informally, that vanilla SGD needs Ω(d) samples whatever the covariance.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "verify/support/separation.hpp"

namespace quadlaw::verify::section3_1_barrier {
namespace {

struct Band {
  double low;
  double high;
};

/// The exponents in d of the samples, and of the reciprocal of the largest stable step.
struct Growth {
  Band samples;
  Band inverse_step;
};

/// An exponent of 0.9 counts as linear, in the paper's favour.
constexpr Band kAtLeastLinear{0.9, HUGE_VAL};
constexpr Band kSublinear{-0.25, 0.9};

Outcome inside(double exponent, const Band& band, const std::string& what) {
  return exactly(
      band.low <= exponent && exponent <= band.high,
      fmt::format("{} d^{:.2f}, allowed {:.2f} to {:.2f}", what, exponent, band.low, band.high));
}

Outcome grows(const std::vector<SeparationSeries>& table, const Growth& growth) {
  std::vector<Outcome> parts;
  for (const SeparationSeries& series : table) {
    parts.push_back(inside(growth_in_d(series, &SeparationRow::samples), growth.samples,
                           describe(series) + ", as"));
    parts.push_back(inside(-growth_in_d(series, &SeparationRow::largest_step), growth.inverse_step,
                           "1/(largest stable step) as"));
  }
  return each_of(parts);
}

std::vector<SeparationSeries> plain_sgd(double beta, const std::vector<WidthRule>& rules,
                                        const Context& context) {
  return measure_separation({{beta}, rules, {kPlainSgd}, context.by_tier<std::size_t>(3, 5)},
                            context);
}

Findings isotropic(const Context& context) {
  const auto table = plain_sgd(0, {WidthRule::fixed}, context);
  constexpr Band kSamples{kAtLeastLinear.low, 1.6};
  constexpr Band kStep{0.75, 1.25};
  return showing(
      sample_curves(table),
      examine([&](const Growth& growth) { return grows(table, growth); }, Growth{kSamples, kStep},
              {{"the samples are sublinear in d", {kSublinear, kStep}},
               {"the samples grow as d²", {{1.75, 2.25}, kStep}},
               {"a step of 1/√d is stable", {kSamples, {0.25, 0.75}}}}));
}

Findings anisotropic(double beta, const Context& context) {
  const auto table = plain_sgd(beta, {WidthRule::fixed, WidthRule::growing}, context);
  const Band samples{kSublinear.low, std::min(1.3 - beta, kSublinear.high)};
  return showing(sample_curves(table),
                 examine_erratum([&](const Growth& growth) { return grows(table, growth); },
                                 Growth{samples, kSublinear}, {kAtLeastLinear, kSublinear},
                                 {{"the stable step falls as 1/d", {samples, kAtLeastLinear}}}));
}

constexpr const char* kMethod =
    "At each d, a ladder of steps of ratio √2 gives the largest stable step and the median samples "
    "at the best step that works for every seed. The risk is SGD's own, with no alignment. Both "
    "are fitted against d on log-log axes; docs/separation.md has the details.";

Claim no_barrier(double beta, const std::string& sizes, const std::string& caveat) {
  return {.id = fmt::format("section3_1.barrier_b{:03.0f}", 100 * beta),
          .ref = "Section 3.1",
          .title = fmt::format("SGD's Ω(d) barrier is not seen at β = {}", beta),
          .statement =
              "Section 3.1 argues that vanilla SGD is confined to steps of about 1/d and so needs "
              "Ω(d) samples. Here, over a 64-fold range of d, its samples to a risk of 0.3 and the "
              "reciprocal of its largest stable step both grow more slowly than d^0.9, and the "
              "samples no faster than d^(1 − β + 0.3).",
          .hypotheses =
              "The paper's initialisation with b₀ = 0; α = 1 − β; label noise 0.5; δ = 0.1; a "
              "fixed width, and one that grows as d/32.",
          .method = kMethod,
          .sizes = sizes,
          .evidence = Evidence::simulated,
          .verdict = Verdict::not_reproduced,
          .note =
              "Theorem 1 is untouched: its step o(1/d) is a sufficient condition, and these steps "
              "are larger. The paper offers the barrier as evidence, and Section 4 leaves its "
              "proof open. Finite runs cannot exclude one at a larger d or a much lower risk. " +
              caveat,
          .rests_on = {"Proposition 3", "Figure 2"},
          .false_alarm = std::nullopt,
          .slow = beta < 0.5,
          .run = [=](const Context& context) { return anisotropic(beta, context); }};
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "section3_1.isotropic",
       .ref = "Section 3.1",
       .title = "with Σ = I, SGD does need Ω(d) samples",
       .statement = "With isotropic inputs, vanilla SGD's largest stable step falls as 1/d, and "
                    "its samples to a risk of 0.5 grow at least as fast as d^0.9.",
       .hypotheses =
           "The paper's initialisation with b₀ = 0; α = 1, β = 0; label noise 0.5; δ = 0.1.",
       .method = kMethod,
       .sizes = "r_s = 8, d = 16 to 1024, 3 seeds; paper tier: d = 32 to 2048, 5 seeds",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note = "The control for the next two claims: the method finds a barrier where there is "
               "one. The samples' exponent exceeds 1 because the escape time grows as log d.",
       .false_alarm = std::nullopt,
       .run = isotropic},
      no_barrier(0.35,
                 "d = 48 to 3072 at r_s = 8, and 16 to 1024 with growing width, 3 seeds; paper "
                 "tier: 128 to 8192 and 64 to 4096, 5 seeds",
                 "At this β the samples still exceed d, so the evidence is their growth alone."),
      no_barrier(0.8,
                 "d = 128 to 8192 at r_s = 8, and 16 to 1024 with growing width, 3 seeds; paper "
                 "tier: 1024 to 65536 and 64 to 4096, 5 seeds",
                 "At this β and the largest d, the samples are a small fraction of d.")};
}

}  // namespace quadlaw::verify::section3_1_barrier
