// Proposition 15 on SGD paths: localisation.
#include <cmath>

#include "verify/core/claim.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::prop15_paths {
namespace {

/// Departures from theorem_regime.
using Rechoose = std::function<void(Rates<double>&)>;

Findings localisation(const Context& context) {
  const auto check = [&](const Rechoose& rechoose) {
    const PathLadder ladder = climb(context, "d", {{32, 32}, {256, 3}}, [&](double d) {
      Regime regime = theorem_regime(d, 2.5);
      rechoose(regime.rates);
      return regime;
    });
    return each_of({ladder.always_at_most(
                        [](const Path& p) { return std::sqrt(p.matrix_error.sup); }, 4, "sup ‖Δ‖"),
                    ladder.always_at_most([](const Path& p) { return p.size.sup; }, 5, "sup ‖M‖"),
                    ladder.vanishes([](const Path& p) { return p.bias.integral; }, 0.08, "I_N"),
                    learned(ladder)});
  };
  return examine(check, Rechoose([](Rates<double>&) {}),
                 {{"δ = η/12, against (B.26)", [](Rates<double>& r) { r.delta = r.eta / 12; }},
                  {"δ = 4η, so ε_N does not vanish", [](Rates<double>& r) { r.delta = 4 * r.eta; }},
                  {"δ = ¼, so ε_N does not vanish", [](Rates<double>& r) { r.delta = 0.25; }}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "prop15.localisation",
           .ref = "Proposition 15",
           .title = "SGD stays localised, and I_N vanishes",
           .statement = "‖Δ_n‖ ≤ 4 and ‖M_n‖ ≤ 5 up to N, and I_N = η Σ|e_n| falls as d grows.",
           .hypotheses =
               "α = ½, β = 1, t̄ = 2.5, η = d^(−5/4)/4, δ = d^−½/4 and r_s = 2√d, which meet "
               "(B.29) as d → ∞.",
           .method = "Check the radii at 97 checkpoints of every path. I_N must fall at least as "
                     "d^−0.08, and the runs must learn the first mode.",
           .sizes = "d = r = 32 and 256",
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .note = "(B.29) is far from met in figures: for K = 1, p_d is over 1,000 at these "
                   "sizes, so the paper's ε_N is not small there.",
           .rests_on = {"Proposition 6", "Lemma 10", "Lemma 11", "Lemma 12", "Proposition 14"},
           .false_alarm = std::nullopt,
           .run = localisation}};
}

}  // namespace quadlaw::verify::prop15_paths
