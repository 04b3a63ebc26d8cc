// Lemma 8: a mode is learned by reduced time t̄ if t̄κ > 1, and not if t̄κ < 1.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::lemma8 {
namespace {

enum class Side { below, above };

struct Clock {
  Ball factor = 1;            ///< on N_eff
  bool single_sigma = false;  ///< κ = σλ in place of σ²λ
};

/// At t̄κ = 1 ∓ δ, is the distance from a_n to its limit at most 4 (d/Z_r)^−δ?
Outcome nears_limit(Side side, const Clock& clock, long deepest) {
  const CertifiedLaw law({35, 35}, 64);
  const Mode<Ball> mode = law.mode(2);
  const Ball kappa = clock.single_sigma ? law.z() * mode.signal : law.kappa(2);

  const auto at = [&](long digits, int percent, bool iterate) {
    const Ball d = power_of_ten(digits);
    const Ball ratio = d / law.z();
    const Ball delta = Ball(percent) / 100;
    const Ball time = (side == Side::below ? 1 - delta : 1 + delta) / kappa;
    const Ball eta = iterate ? 16 / pow(log(ratio), Ball(5) / 2) : small_step(d);
    const Ball steps = clock.factor * time * law.time_unit(d) / eta;
    std::vector<Outcome> parts{certainly_at_most(eta * law.mode(1).rate(), Ball(1) / 2, "ητ₁")};
    for (const Ball& start : {2 / ratio, 1 / (2 * ratio)}) {
      const Ball shortfall = iterate ? iterated_shortfall(start, eta * mode.rate(), steps)
                                     : discrete_shortfall(start, eta * mode.rate(), steps);
      parts.insert(
          parts.begin(),
          certainly_at_most(side == Side::below ? 1 - shortfall : shortfall, 4 * pow(ratio, -delta),
                            fmt::format("d = 1e{}, δ = {}: distance", digits, percent / 100.0)));
    }
    return all_of(parts);
  };
  std::vector<Outcome> iterated;
  for (long digits = deepest; digits > 0; digits -= 3) iterated.push_back(at(digits, 20, true));
  return each_of({all_of(iterated), at(100, 20, false), at(1000, 1, false)});
}

Findings below(const Context& context) {
  const auto check = [&](const Clock& clock) {
    return nears_limit(Side::below, clock, context.by_tier(12, 18));
  };
  return examine(check, Clock{},
                 {{"N_eff without its ½", {.factor = 2}},
                  {"the threshold is at t̄κ = 1.02", {.factor = Ball(102) / 100}}});
}

Findings above(const Context& context) {
  const auto check = [&](const Clock& clock) {
    return nears_limit(Side::above, clock, context.by_tier(12, 18));
  };
  return examine(check, Clock{},
                 {{"κ = σλ", {.single_sigma = true}},
                  {"the threshold is at t̄κ = 0.98", {.factor = Ball(98) / 100}}});
}

Claim side(const std::string& id, const std::string& title, const std::string& statement,
           Findings (*run)(const Context&)) {
  return {
      .id = "lemma8." + id,
      .ref = "Lemma 8",
      .title = title,
      .statement = statement,
      .hypotheses =
          "a₀ = Z_r/(2d) or 2Z_r/d. Inside (B.10): η = 16/log^2.5(d/Z_r) where the "
          "recursion is iterated, and η = 1/(d log⁹ d) at the larger d.",
      .method =
          "Take every step of the library's recursion in Arb. Where the steps are too "
          "many, enclose it by the bounds of lemma8.odds.",
      .sizes =
          "mode 2 of α = β = 0.35, r = 64; δ = 0.2 iterated at d = 10³, 10⁶, …, 10¹² "
          "(paper tier: 10¹⁸) and enclosed at 10¹⁰⁰; δ = 0.01 enclosed at 10¹⁰⁰⁰",
      .evidence = Evidence::certified,
      .verdict = Verdict::holds,
      .note = "The rate is certified at these sizes. The limit itself follows from lemma8.odds.",
      .rests_on = {"Lemma 7"},
      .run = run};
}

}  // namespace

std::vector<Claim> claims() {
  return {side("below", "(i) below the threshold a mode is not learned",
               "At t̄κ = 1 − δ and n = ⌊t̄ N_eff⌋, a_n ≤ 4 (d/Z_r)^−δ.", below),
          side("above", "(ii) above the threshold it is learned",
               "At t̄κ = 1 + δ and n = ⌊t̄ N_eff⌋, 1 − a_n ≤ 4 (d/Z_r)^−δ.", above)};
}

}  // namespace quadlaw::verify::lemma8
