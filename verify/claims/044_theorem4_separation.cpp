// The remark that closes Section 3.2: Stiefel SGD needs Õ(r_eff) samples, and so gains on SGD.
#include <fmt/format.h>

#include "verify/support/separation.hpp"

namespace quadlaw::verify::theorem4_separation {
namespace {

/// d^of_dimension · r_eff^of_effective.
struct Monomial {
  double of_dimension;
  double of_effective;

  double growth(const SeparationSeries& series) const {
    return of_dimension + of_effective * effective_growth(series);
  }
};

double sample_growth(const SeparationSeries& series) {
  return growth_in_d(series, &SeparationRow::samples);
}

Findings stiefel_samples(const Context& context) {
  const auto table = measure_separation(
      {{0.35, 0.8}, {WidthRule::fixed}, {kAlignedStiefel}, context.by_tier<std::size_t>(3, 5)},
      context);
  const auto check = [&](const Monomial& samples) {
    std::vector<Outcome> parts;
    parts.reserve(table.size());
    for (const SeparationSeries& series : table) {
      parts.push_back(near(sample_growth(series), samples.growth(series), 0.35,
                           describe(series) + ", exponent"));
    }
    return each_of(parts);
  };
  return showing(sample_curves(table),
                 examine(check, Monomial{0, 1},
                         {{"the samples grow as d", {1, 0}},
                          {"the samples grow as r_eff², as a kernel's do", {0, 2}},
                          {"the samples do not grow", {0, 0}}}));
}

Findings advantage(const Context& context) {
  const auto table =
      measure_separation({{0.8}, {WidthRule::fixed}, {kAlignedSgd, kAlignedStiefel}, 9}, context);
  const SeparationSeries& sgd = table.front();
  const SeparationSeries& stiefel = table.back();
  const auto check = [&](const Monomial& ratio) {
    return near(sample_growth(sgd) - sample_growth(stiefel), ratio.growth(sgd), 0.35,
                fmt::format("SGD at {}; Stiefel SGD at {}; the ratio's exponent", describe(sgd),
                            describe(stiefel)));
  };
  return examine_erratum(check, Monomial{0, 0}, {1, -1}, {{"the ratio grows as d", {1, 0}}});
}

constexpr const char* kHypotheses =
    "The paper's initialisations; α = 1 − β; r_s = 8; label noise 0.5. The risk is taken after "
    "ideal alignment, so Phase 2's samples are not counted.";

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "theorem4.effective_dimension",
           .ref = "Theorem 4",
           .title = "Stiefel SGD's samples grow like r_eff",
           .statement = "At β = 0.35 and 0.8, the samples that Stiefel SGD takes to reach a risk "
                        "of 0.3 grow with d as r_eff does.",
           .hypotheses = kHypotheses,
           .method = "The median samples at the best step of a ladder, over a 64-fold range of d. "
                     "Their log-log slope must be within 0.35 of r_eff's.",
           .sizes = "d = 48 to 3072 and 128 to 8192, 3 seeds; paper tier: 128 to 8192 and 1024 to "
                    "65536, 5 seeds",
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .note = "Theorem 4 asks for a width near d. With r_s = d/32 the samples grow more "
                   "slowly still, since a wide random span already holds much of the signal; "
                   "docs/separation.md has those rows.",
           .false_alarm = std::nullopt,
           .run = stiefel_samples},
          {.id = "section3_2.advantage",
           .ref = "Section 3.2",
           .title = "Stiefel SGD's lead is not seen to grow as d/r_eff",
           .statement = "Ω(d) samples against Õ(r_eff) would make Stiefel SGD's lead over vanilla "
                        "SGD grow as d/r_eff, some 20-fold over this range. At β = 0.8, with the "
                        "same measure of risk and each at its best step, the ratio of their "
                        "samples to a risk of 0.3 grows no faster than d^0.35.",
           .hypotheses = kHypotheses,
           .method = "Both algorithms meet the same samples on the same ladder of steps. The "
                     "log-log slope of the ratio must be within 0.35 of the claimed one, which is "
                     "0 for a constant lead and about 0.75 for d/r_eff.",
           .sizes = "d = 128 to 8192, 9 seeds; paper tier: d = 1024 to 65536",
           .evidence = Evidence::simulated,
           .verdict = Verdict::not_reproduced,
           .note = "Theorems 1 and 4 are upper bounds on the samples, and both are untouched. "
                   "Stiefel SGD does take larger steps and usually fewer samples here, and it "
                   "cannot diverge. At β = 0.35 its lead does grow, though more slowly than "
                   "d/r_eff; docs/separation.md has those rows.",
           .rests_on = {"Section 3.1", "Theorem 4"},
           .false_alarm = std::nullopt,
           .run = advantage}};
}

}  // namespace quadlaw::verify::theorem4_separation
