// Theorem 1, first link: from the paper's own start, SGD follows the flow of the same size.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "quadlaw/flow.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/theory.hpp"
#include "quadlaw/trajectory.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/larger.hpp"

namespace quadlaw::verify::theorem1_follows_flow {
namespace {

struct Rung {
  double c;  ///< η · tr Σ · Σ s_i over the modes that are learned
  double delta;
};
constexpr std::array kLadder{Rung{0.16, 0.08}, Rung{0.04, 0.02}, Rung{0.01, 0.005}};
constexpr int kStarts = 4;
constexpr int kLooks = 16;

/// The flow that SGD is said to follow.
struct Flow {
  double clock = 1;       ///< flow time for each unit of η · step
  bool whitened = false;  ///< modes grow at s_i, as if Σ were I, and not at τ_i = σ_i s_i
};

struct Start {
  Matrix<double> weights;
  std::array<std::vector<double>, kLadder.size()> risks;  ///< on each rung, at each time
};

Start train_from(const PowerLaw& law, Index width, Index modes, const std::vector<double>& times,
                 std::uint64_t seed) {
  Start start{gaussian_weights(law.d, width, seed), {}};
  for (std::size_t n = 0; n < kLadder.size(); ++n) {
    const double eta = Theory(law).step_size(kLadder[n].c, modes);
    Trainer trainer(power_law_spectrum(law), {.rates = {eta, kLadder[n].delta}, .seed = seed},
                    start.weights);
    for (const double time : times) {
      const bool stable = trainer.advance_to(std::llround(time / eta));
      start.risks[n].push_back(stable ? trainer.observe().excess_risk : HUGE_VAL);
    }
  }
  return start;
}

std::vector<double> flow_risks(const PowerLaw& law, const Start& start, std::vector<double> times,
                               const Flow& flow) {
  for (double& time : times) time *= flow.clock;
  auto spectrum = power_law_spectrum(law);
  if (!flow.whitened) return population_flow(spectrum, start.weights, times);
  const Matrix<double> same_m = spectrum.teacher().root * start.weights;
  spectrum.sigma.setOnes();
  return population_flow(spectrum, same_m, times);
}

Findings follows(const Context& context) {
  const PowerLaw law =
      context.by_tier(PowerLaw{0.35, 0.35, 128, 64}, PowerLaw{0.35, 0.35, 512, 256});
  const Index width = context.by_tier(24, 48);
  const Index modes = context.by_tier(8, 16);
  const Theory theory(law);
  const auto times =
      log_spaced(theory.escape_time(3), theory.escape_time(static_cast<double>(modes)), kLooks);
  std::vector<Start> starts;
  starts.reserve(kStarts);
  for (int n = 0; n < kStarts; ++n)
    starts.push_back(train_from(law, width, modes, times, context.run_seed(n)));

  const auto check = [&](const Flow& flow) {
    std::array<double, kLadder.size()> gap{};  // the largest in the window, averaged over starts
    double worst = 0;
    for (const Start& start : starts) {
      const auto expected = flow_risks(law, start, times, flow);
      for (std::size_t n = 0; n < kLadder.size(); ++n) {
        double largest = 0;
        for (int k = 0; k < kLooks; ++k)
          largest = larger(largest, std::abs(start.risks[n][k] / expected[k] - 1));
        gap[n] += largest / kStarts;
        if (n + 1 == kLadder.size()) worst = larger(worst, largest);
      }
    }
    const std::vector<double>& risks = starts[0].risks.back();
    return each_of({at_most(worst, 0.1, "largest relative gap at the smallest step"),
                    at_most(gap[2] / gap[0], 0.6,
                            fmt::format("mean gaps {:.3f}, {:.3f}, {:.3f}; last over first", gap[0],
                                        gap[1], gap[2])),
                    at_most(risks.back(), 0.3, "final risk, from about 1,")});
  };
  std::vector<Exhibit> curves;
  curves.reserve(kLadder.size() + 1);
  for (std::size_t n = 0; n < kLadder.size(); ++n) {
    curves.push_back({fmt::format("SGD, c = {}", kLadder[n].c), times, starts[0].risks[n]});
  }
  curves.push_back({"population flow", times, flow_risks(law, starts[0], times, {})});
  return showing(curves, examine(check, Flow{},
                                 {{"the clock runs twice as fast", {.clock = 2}},
                                  {"the clock runs half as fast", {.clock = 0.5}},
                                  {"modes grow at σλ, not σ²λ", {.whitened = true}}}));
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "theorem1.follows_flow",
           .ref = "Theorem 1",
           .title = "SGD follows the population flow of its size",
           .statement = "From the same W₀, SGD's excess risk is within 10% of that of the rank-r_s "
                        "population flow at time ηn, and the gap falls as η and δ do.",
           .hypotheses = "The paper's initialisation with b₀ = 0; α = β = 0.35; no label noise.",
           .method =
               "Four starts, each trained at c = η·trΣ·Σs_i of 0.16, 0.04 and 0.01, with "
               "δ = c/2, against a Runge–Kutta solution. The window runs from the escape of "
               "mode 3 to that of the last mode. The gap must be at most 0.1 at the smallest "
               "step, and its mean must fall by 40% down the ladder, where √c would give 75%.",
           .sizes = "d = 128, r = 64, r_s = 24, 8 modes; paper tier: 512, 256, 48, 16",
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .note = "The first of three links to the time exponent; docs/exponent.md explains them.",
           .rests_on = {"Theorem 27"},
           .false_alarm = std::nullopt,
           .run = follows}};
}

}  // namespace quadlaw::verify::theorem1_follows_flow
