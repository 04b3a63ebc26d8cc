// Proposition 24: the martingale sums of the fast block.
#include <cmath>

#include "verify/core/claim.hpp"
#include "verify/support/fast_noise.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::prop24 {
namespace {

/// The sum is of the order of d^d_power η^eta_power.
struct SumScale {
  double d_power;
  double eta_power;
  bool centred = true;
};

Findings follows_scale(const Context& context, NoiseSum FastNoise::*sum, const SumScale& stated) {
  const Ladder<FastNoise> in_eta(
      context, "η", {{1.6e-3, 64}, {1e-4, 12}},
      [](double eta, std::uint64_t seed) { return follow_fast_noise(16, eta, seed); });
  const Ladder<FastNoise> in_d(
      context, "d", {{64, 4}, {2048, 3}},
      [](double d, std::uint64_t seed) { return follow_fast_noise(d, 5e-5, seed); });
  const auto deviation = [&](const FastNoise& run) { return (run.*sum).deviation; };
  const auto check = [&](const SumScale& form) {
    const auto bound = [&](const FastNoise& run) {
      return std::pow(run.d, form.d_power) * std::pow(run.eta, form.eta_power);
    };
    const auto sup = [&](const FastNoise& run) {
      return form.centred ? (run.*sum).sup : (run.*sum).uncentred_sup;
    };
    return each_of(
        {at_most(in_eta.means(sup).back() / in_eta.means(deviation).back(), 3,
                 "the sup over the deviation is"),
         in_eta.attains(deviation, bound, 0.3, "the deviation"),
         in_d.keeps_under(deviation, bound, 0.1, "the deviation"),
         in_d.keeps_under([&](const FastNoise& run) { return (run.*sum).cross_deviation; }, bound,
                          0.1, "off the diagonal it"),
         in_eta.always_at_most([](const FastNoise& run) { return run.trainer_gap; }, 1e-10,
                               "the distance from the Trainer's M_N is")});
  };
  return examine(check, stated,
                 {{"the factor in d is dropped", {0, stated.eta_power}},
                  {"a further factor √η", {stated.d_power, stated.eta_power + 0.5}},
                  {"the terms are not centred", {stated.d_power, stated.eta_power, false}}});
}

}  // namespace

std::vector<Claim> claims() {
  const auto claim = [](const std::string& id, const std::string& title,
                        const std::string& statement, NoiseSum FastNoise::*sum,
                        const SumScale& scale) -> Claim {
    return {.id = id,
            .ref = "Proposition 24",
            .title = title,
            .statement = statement,
            .hypotheses =
                "α = ¼, β = ¾, r = k = 2, t̄ = 4, δ = 0.02 and dη ≤ 0.11. The path keeps "
                "four coordinates and starts from M₀ = Σ/d, which is how d enters.",
            .method =
                "Take the terms at every step of (B.5), which must end at the Trainer's M_N. "
                "The sup of the sums must be within 3 deviations on average, a deviation "
                "being the root of the summed squares. Its exponent must be the stated one "
                "within 0.3 in η, and at most 0.1 above it in d.",
            .sizes = "d = 16 to 2,048, η from 5e-5 to 1.6e-3, up to 340,000 steps",
            .evidence = Evidence::simulated,
            .verdict = Verdict::supported,
            .note =
                "The sums are not stopped, which can only enlarge their sup. The paths grow more "
                "slowly in d than the bound does. The terms in p_d are not tested.",
            .rests_on = {"Lemma 11", "Lemma 20", "Lemma 22"},
            .false_alarm = std::nullopt,
            .run = [=](const Context& context) { return follows_scale(context, sum, scale); }};
  };
  return {claim("prop24.first_order", "the martingale sums (B.47) on SGD paths",
                "The sums of ηZ_ij/√(ℓ̃_i ℓ̃_j) scale as √η, and grow no faster than √d.",
                &FastNoise::first, {0.5, 0.5}),
          claim("prop24.second_order", "the second-order sums (B.48) on SGD paths",
                "The sums of the centred η²Q_ij/√(ℓ̃_i ℓ̃_j) scale as η^(3/2), and grow no faster "
                "than d.",
                &FastNoise::second, {1, 1.5})};
}

}  // namespace quadlaw::verify::prop24
