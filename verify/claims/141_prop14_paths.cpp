// Proposition 14 on SGD paths: the bias error.
#include <cmath>

#include "verify/core/claim.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::prop14_paths {
namespace {

/// (B.27) with exp(−rate · nη/δ), at times when the start still dominates.
Findings transient(const Context& context) {
  const PathLadder early = climb(context, "t̄", {{0.005, 4}, {0.01, 4}, {0.02, 4}}, [](double t) {
    return Regime{{.alpha = 0.5, .beta = 0.1, .d = 8, .r = 8}, 8, {2e-7, 0.002}, t};
  });
  const auto check = [&](double rate) {
    const auto share = [&](const Path& path) {
      const double decay = std::exp(-rate * path.regime.horizon() / path.regime.rates.delta);
      return path.bias.end / (decay * path.bias.start);
    };
    return early.always_at_most(share, 1, "|e_n| over the decayed |e₀| is");
  };
  return examine(check, 1.0 / 8, {{"exp(−nη/2δ)", 0.5}});
}

/// The leading terms of ε_N are lag · δ + η^eta_power / δ^delta_power.
struct BiasScale {
  double lag = 1;
  double eta_power = 0.5;
  double delta_power = 0.5;
};

Findings follows_bias_scale(const Context& context, const PathReading& measured,
                            const std::string& what) {
  const auto regime = [](double eta, double delta) {
    return Regime{{.alpha = 0.5, .beta = 1.5, .d = 32, .r = 8}, 8, {eta, delta}, 2};
  };
  const std::vector<PathLadder> ladders{
      climb(context, "η", {{6.4e-5, 16}, {4e-6, 3}},
            [&](double eta) { return regime(eta, 0.002); }),
      climb(context, "δ", {{0.002, 4}, {0.00025, 4}}, [&](double d) { return regime(1e-5, d); }),
      climb(context, "δ", {{0.16, 1}, {0.04, 1}}, [&](double d) { return regime(1e-5, d); })};
  const auto check = [&](const BiasScale& form) {
    const auto bound = [&](const Path& path) {
      const Rates<double>& rates = path.regime.rates;
      return form.lag * rates.delta +
             std::pow(rates.eta, form.eta_power) / std::pow(rates.delta, form.delta_power);
    };
    return each_of({ladders[0].attains(measured, bound, 0.25, what),
                    ladders[1].attains(measured, bound, 0.2, what),
                    ladders[2].attains(measured, bound, 0.35, what)});
  };
  return examine(check, BiasScale{},
                 {{"the term δ is dropped", {.lag = 0}},
                  {"η/δ for √(η/δ)", {.eta_power = 1, .delta_power = 1}},
                  {"√η for √(η/δ)", {.delta_power = 0}}});
}

Findings tracking(const Context& context) {
  return follows_bias_scale(
      context, [](const Path& path) { return path.bias_excess.sup; }, "sup |e| beyond the start");
}

Findings integral(const Context& context) {
  return follows_bias_scale(
      context, [](const Path& path) { return path.bias.integral; }, "η Σ|e|");
}

}  // namespace

std::vector<Claim> claims() {
  const std::string hypotheses =
      "(B.26), the paper's start, α = ½, β = 3/2, t̄ = 2, no label noise.";
  const std::string method =
      "Vary η, then δ where the noise leads, then δ where the lag leads. Each measured exponent "
      "must be that of δ + √(η/δ), within 0.25, 0.2 and 0.35.";
  const std::string sizes = "d = 32, r = r_s = 8, η from 4e-6 to 6.4e-5, δ from 0.00025 to 0.16";
  const std::string note =
      "The factors p_d and Λ_d, the four smaller terms of ε_N and the probability 1 − Cd^−K are "
      "not tested.";
  return {{.id = "prop14.transient",
           .ref = "Proposition 14",
           .title = "the bias forgets its start at rate η/8δ",
           .statement = "While the start dominates, |e_n| ≤ exp(−nη/8δ)|e₀|.",
           .hypotheses = "The paper's start, α = ½, β = 0.1, and ε_N far below |e₀|.",
           .method = "Compare on every path, with no allowance for ε_N.",
           .sizes = "d = r = r_s = 8, η = 2e-7, δ = 0.002, three times up to nη = 13δ",
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .rests_on = {"Lemma 13"},
           .false_alarm = std::nullopt,
           .run = transient},
          {.id = "prop14.tracking",
           .ref = "Proposition 14",
           .title = "the bias error (B.27) on SGD paths",
           .statement = "The sup of |e_n| − exp(−nη/8δ)|e₀| scales as δ + √(η/δ).",
           .hypotheses = hypotheses,
           .method = method,
           .sizes = sizes,
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .note = note + " The sup is over 97 checkpoints.",
           .rests_on = {"Lemma 9", "Lemma 11", "Lemma 12", "Lemma 13"},
           .false_alarm = std::nullopt,
           .run = tracking},
          {.id = "prop14.integral",
           .ref = "Proposition 14",
           .title = "the summed bias error (B.28) on SGD paths",
           .statement = "η Σ|e_n| scales as δ + √(η/δ).",
           .hypotheses = hypotheses,
           .method = method,
           .sizes = sizes,
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .note = note + " The sum is a quadrature on 97 checkpoints.",
           .rests_on = {"Lemma 9", "Lemma 11", "Lemma 12", "Lemma 13"},
           .false_alarm = std::nullopt,
           .run = integral}};
}

}  // namespace quadlaw::verify::prop14_paths
