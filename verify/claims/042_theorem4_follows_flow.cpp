// Theorem 4, first link: Stiefel SGD follows the flow of the same size.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "quadlaw/regression.hpp"
#include "quadlaw/stiefel_flow.hpp"
#include "quadlaw/theory.hpp"
#include "verify/core/claim.hpp"

namespace quadlaw::verify::theorem4_follows_flow {
namespace {

/// c = η · tr Σ · Σ s_i over the modes that are learned.
constexpr std::array kLadder{0.16, 0.04, 0.01};
constexpr int kStarts = 4;

/// The span of exp(clock · t · T*) W₀, or of the same with S* for T*.
struct Flow {
  double clock = 1;
  bool rates_are_signals = false;
};

/// Risks, with a row for each time and a column for each start.
using Curves = Eigen::ArrayXXd;

Findings follows(const Context& context) {
  const PowerLaw law =
      context.by_tier(PowerLaw{0.35, 0.35, 128, 64}, PowerLaw{0.35, 0.35, 384, 192});
  const Index width = context.by_tier(16, 24);
  const Index modes = width / 2;
  const Theory theory(law);
  const auto spectrum = power_law_spectrum(law);
  const auto times = log_spaced(theory.stiefel_escape_time(1, width),
                                theory.stiefel_escape_time(static_cast<double>(modes), width), 16);
  const auto start = [&](int n) { return haar_weights(law.d, width, context.run_seed(n)); };

  std::vector<Curves> trained;
  for (const double c : kLadder) {
    const double eta = theory.step_size(c, modes);
    Curves& risks = trained.emplace_back(std::ssize(times), kStarts);
    for (int n = 0; n < kStarts; ++n) {
      Trainer trainer(
          spectrum,
          {.algorithm = Algorithm::stiefel, .rates = {eta, 1}, .seed = context.run_seed(n)},
          start(n));
      for (Index k = 0; k < risks.rows(); ++k) {
        trainer.advance_to(std::llround(times[k] / eta));
        risks(k, n) = trainer.observe().excess_risk;
      }
    }
  }

  const auto check = [&](const Flow& flow) {
    std::vector<double> flow_times = times;
    for (double& time : flow_times) time *= flow.clock;
    const Spectrum<double> isotropic{Vector<double>::Ones(law.d), spectrum.signal};
    Curves expected(std::ssize(times), kStarts);
    for (int n = 0; n < kStarts; ++n) {
      const auto risks =
          flow.rates_are_signals
              ? stiefel_flow(isotropic, spectrum.teacher().root * start(n), flow_times)
              : stiefel_flow(spectrum, start(n), flow_times);
      std::copy(risks.begin(), risks.end(), expected.col(n).begin());
    }
    const auto gap = [&](std::size_t rung) { return (trained[rung] / expected - 1).abs().eval(); };
    return each_of(
        {at_most(gap(2).maxCoeff<Eigen::PropagateNaN>(), 0.1,
                 "largest relative gap at the smallest step"),
         at_most(std::max(gap(1).mean() / gap(0).mean(), gap(2).mean() / gap(1).mean()), 0.75,
                 fmt::format("mean gaps {:.3f}, {:.3f}, {:.3f}; the larger ratio", gap(0).mean(),
                             gap(1).mean(), gap(2).mean())),
         at_most(trained[2].bottomRows(1).mean() / stiefel_flow(spectrum, start(0), {0})[0], 0.5,
                 "final risk over the first")});
  };
  return examine(check, Flow{},
                 {{"the clock runs twice as fast", {.clock = 2}},
                  {"the clock runs half as fast", {.clock = 0.5}},
                  {"modes grow at σλ, not σ²λ", {.rates_are_signals = true}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "theorem4.follows_flow",
       .ref = "Theorem 4",
       .title = "Stiefel SGD follows its population flow",
       .statement = "From the same W₀, the ideally aligned risk of Stiefel SGD is within 10% of "
                    "that of the span of exp(ηn ΣS*) W₀, and the gap falls with η.",
       .hypotheses = "A uniform W₀; Appendix D's sign for the step; α = β = 0.35; no label noise; "
                     "alignment with unlimited samples.",
       .method = "Four starts, each trained at c = η·trΣ·Σs_i of 0.16, 0.04 and 0.01, against the "
                 "flow's closed form, from the escape of mode 1 to that of mode r_s/2. The gap "
                 "must be at most 0.1 at the smallest step, and its mean must fall by a quarter at "
                 "each rung, where √c would give a half.",
       .sizes = "d = 128, r = 64, r_s = 16; paper tier: 384, 192, 24",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note = "The first of two links to the time exponent; the other is theorem4.flow_exponent.",
       .rests_on = {"Proposition 30", "Corollary 37"},
       .false_alarm = std::nullopt,
       .run = follows}};
}

}  // namespace quadlaw::verify::theorem4_follows_flow
