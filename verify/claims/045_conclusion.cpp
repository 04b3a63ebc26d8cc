// Section 4 conjectures that other activations pass through a phase with Theorem 1's exponent.
#include <fmt/format.h>

#include <cmath>

#include "quadlaw/activation.hpp"
#include "quadlaw/exponents.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/theory.hpp"
#include "verify/core/claim.hpp"

namespace quadlaw::verify::conclusion {
namespace {

struct Phase {
  double opens;  ///< the time at which the risk falls below the signal beyond mode 3
  double slope;  ///< of log risk against log time, over the next decade; NaN if there is none
};

Phase late_phase(const PowerLaw& law, Activation activation, std::uint64_t seed) {
  constexpr Index kWidth = 64;
  constexpr double kInitScale = 1e-3;
  constexpr double kEta = 0.004;
  constexpr int kLooksInDecade = 32;
  Trainer trainer(power_law_spectrum(law),
                  {.precision = Precision::float32,
                   .rates = {kEta, default_delta(kEta)},
                   .seed = seed,
                   .activation = activation},
                  gaussian_weights(law.d, kWidth, seed, kInitScale));
  const double level = Theory(law).rank_floor(3);
  std::vector<double> times, risks;
  for (const double time : log_spaced(1, 1e5, 5 * kLooksInDecade + 1)) {
    if (!trainer.advance_to(std::llround(time / kEta))) break;
    const double risk = trainer.observe().excess_risk;
    if (times.empty() && risk > level) continue;
    times.push_back(time);
    risks.push_back(risk);
    if (times.size() > kLooksInDecade) return {times.front(), -log_log_slope(times, risks)};
  }
  return {std::nan(""), std::nan("")};
}

using Exponent = double (*)(const double& alpha, const double& beta);

Findings universal(Activation activation, const Context& context) {
  std::vector<PowerLaw> spectra{{1, 0.25, 128, 128}};
  if (context.tier == Tier::paper) spectra.push_back({0.5, 0.5, 128, 128});
  std::vector<Phase> squares, others;
  for (const PowerLaw& law : spectra) {
    squares.push_back(late_phase(law, Activation::quadratic, context.run_seed(0)));
    others.push_back(late_phase(law, activation, context.run_seed(0)));
  }

  const auto check = [&](Exponent exponent) {
    std::vector<Outcome> parts;
    for (std::size_t n = 0; n < spectra.size(); ++n) {
      const PowerLaw& law = spectra[n];
      const double claimed = exponent(law.alpha, law.beta);
      const auto agrees = [&](const Phase& phase, Activation of) {
        return near(phase.slope, claimed, 0.25 * claimed,
                    fmt::format("α = {}, β = {}, {} from t = {:.0f}: slope", law.alpha, law.beta,
                                laws(of).name, phase.opens));
      };
      parts.push_back(agrees(others[n], activation));
      parts.push_back(agrees(squares[n], Activation::quadratic));
    }
    return each_of(parts);
  };
  return examine<Exponent>(
      check, time_exponent<double>,
      {{"the width's exponent 2(α+β) − 1", width_exponent<double>},
       {"linear regression's exponent (2α + β − 1)/β",
        [](const double& alpha, const double& beta) { return (2 * alpha + beta - 1) / beta; }},
       {"half of p",
        [](const double& alpha, const double& beta) { return time_exponent(alpha, beta) / 2; }}});
}

Claim conjecture(Activation activation, const std::string& name, const std::string& caveat) {
  return {
      .id = fmt::format("section4.{}", laws(activation).name),
      .ref = "Section 4",
      .title = name + " has a phase with a slope near p",
      .statement = "With " + name +
                   " in teacher and student, the risk falls for a decade of time with a log-log "
                   "slope within 25% of Theorem 1's p.",
      .hypotheses =
          "W₀ is scaled by 1e-3, to part the phases as a large d would; no label noise. The "
          "teacher's coefficients are λ, scaled to the square's variance.",
      .method =
          "One run in float32 with the exact risk, and one of the square as a control. Each is "
          "fitted, with no adjustment, over the decade after its risk falls below the signal "
          "beyond mode 3.",
      .sizes = "d = r = 128, r_s = 64, η = 0.004, (α, β) = (1, 0.25); paper tier: (0.5, 0.5) too",
      .evidence = Evidence::simulated,
      .verdict = Verdict::supported,
      .note =
          "This is far coarser than the check of Theorem 1, and does not show that the exponent is "
          "exactly p. The activation has a first Hermite component, which is learned first, and "
          "higher ones, which the square lacks. " +
          caveat,
      .rests_on = {"Theorem 1", "Figure 3"},
      .false_alarm = std::nullopt,
      .run = [=](const Context& context) { return universal(activation, context); }};
}

}  // namespace

std::vector<Claim> claims() {
  return {
      conjecture(Activation::relu2, "squared ReLU",
                 "Being homogeneous, its teacher's second component is an exact power law."),
      conjecture(
          Activation::gelu, "GELU",
          "GELU is not homogeneous, so its teacher's second component is a power law only as σ_i → "
          "0, and its phase opens several times later than the square's. Its slope is about a "
          "fifth below p at these sizes, which neither confirms nor refutes an exact limit.")};
}

}  // namespace quadlaw::verify::conclusion
