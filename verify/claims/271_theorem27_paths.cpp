// Theorem 27 on SGD paths: M_N against the ideal flow.
#include <map>

#include "quadlaw/flow.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::theorem27_paths {
namespace {

/// SGD on these paths is compared with the flow after clock · N steps.
struct Comparison {
  const PathLadder* paths;
  double clock = 1;
};

Findings comparison(const Context& context) {
  const auto ladder = [&](int top_runs, const std::function<void(Regime&)>& change) {
    return climb(context, "d", {{32, 8 * top_runs}, {256, top_runs}}, [&](double d) {
      Regime regime = theorem_regime(d, 8.5);
      change(regime);
      return regime;
    });
  };
  const PathLadder stated = ladder(2, [](Regime&) {});
  const PathLadder narrow = ladder(1, [](Regime& regime) { regime.width = 1; });
  const PathLadder hasty = ladder(1, [](Regime& regime) {
    regime.width = 8;
    regime.rates.delta = regime.rates.eta;
  });
  const auto check = [](const Comparison& form) {
    std::map<Index, Vector<double>> flows;  // L_N for each d
    const auto distance = [&](const Path& path) {
      const Regime& r = path.regime;
      Vector<double>& flow = flows[r.law.d];
      if (flow.size() == 0) {
        flow = ideal_flow(power_law_spectrum(r.law), r.rates.eta,
                          static_cast<Index>(form.clock * static_cast<double>(r.steps())));
      }
      return path.distance_to(flow);
    };
    const auto bias = [](const Path& path) { return path.late_bias; };
    return each_of(
        {at_most(form.paths->means(bias).back(), 0.04, "the late |e| at the largest d is"),
         form.paths->vanishes(bias, 0.1, "the late |e|"),
         form.paths->vanishes(distance, 0.25, "‖M_N − L_N‖"),
         at_most(form.paths->means(distance).back(), 0.05, "the last distance is")});
  };
  return examine(check, Comparison{&stated},
                 {{"the flow's clock runs twice as fast", {&stated, 2}},
                  {"the flow's clock runs half as fast", {&stated, 0.5}},
                  {"r_s = 1, below k", {&narrow}},
                  {"δ = η, so ε_N does not vanish", {&hasty}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "theorem27.comparison",
       .ref = "Theorem 27",
       .title = "SGD approaches the ideal flow as d grows",
       .statement = "‖M_N − L_N‖ and |e_N| fall as d grows.",
       .hypotheses = "α = ½, β = 1, t̄ = 8.5 so that k = 2, the paper's start, η = d^(−5/4)/4, "
                     "δ = d^−½/4 and r_s = 2√d. These meet every hypothesis as d → ∞.",
       .method = "The distance from the library's flow (B.7) must fall at least as d^−0.25, to "
                 "0.05 or less. |e|, averaged over the last 16 checkpoints, must fall at least "
                 "as d^−0.1, to 0.04 or less.",
       .sizes = "d = r = 32 and 256, up to 104,000 steps",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note =
           "No size that can be run meets the hypotheses in figures. At d = 256, dηΛ_d⁸ is about "
           "2e5, and for K = 1, p_d Λ_d² is about 9e4 against r_s = 32. The paper states no rate.",
       .rests_on = {"Lemma 8", "Lemma 9", "Proposition 14", "Proposition 15", "Corollary 19",
                    "Proposition 25", "Lemma 26"},
       .false_alarm = std::nullopt,
       .run = comparison}};
}

}  // namespace quadlaw::verify::theorem27_paths
