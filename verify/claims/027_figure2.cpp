// Figure 2: at a step of order 1/r_eff, vanilla SGD is unstable and Stiefel SGD learns.
#include <fmt/format.h>

#include <cmath>

#include "quadlaw/span_risk.hpp"
#include "quadlaw/theory.hpp"
#include "verify/support/separation.hpp"

namespace quadlaw::verify::figure2 {
namespace {

struct Contrast {
  double large_step = 4;  ///< times 1/r_eff
  Algorithm unstable = Algorithm::sgd;
  Algorithm stable = Algorithm::stiefel;
};

/// How far the aligned risk has fallen, on average over 2, 4, 6 and 8 r_eff samples. NaN if the
/// run diverges.
double mean_gain(const PowerLaw& law, Algorithm algorithm, double eta, std::uint64_t seed) {
  constexpr int kLooks = 4;
  const auto spectrum = power_law_spectrum(law);
  const double gap = 2 * Theory(law).effective_dimension();
  Trainer trainer = separation_run(law, law.d / 32, algorithm, eta, seed);
  double gain = span_risk(spectrum, trainer.weights());
  for (int look = 1; look <= kLooks; ++look) {
    if (!trainer.advance_to(std::llround(gap * look))) return std::nan("");
    gain -= span_risk(spectrum, trainer.weights()) / kLooks;
  }
  return gain;
}

Findings contrast(const Context& context) {
  const Index d = context.by_tier(2048, 16384);
  const PowerLaw law{0.35, 0.35, d, d / 8};
  const auto gain = [&](Algorithm algorithm, double eta) {
    return mean_gain(law, algorithm, eta, context.run_seed(0));
  };
  const double slow = gain(Algorithm::sgd, 1 / static_cast<double>(d));

  const auto check = [&](const Contrast& claimed) {
    const double eta = claimed.large_step / Theory(law).effective_dimension();
    const double survived = gain(claimed.unstable, eta);
    if (!std::isnan(survived)) {
      return exactly(false, fmt::format("no divergence at {}/r_eff: the risk falls by {:.3f}",
                                        claimed.large_step, survived));
    }
    const double fast = gain(claimed.stable, eta);
    return exactly(slow > 0 && fast > slow + 0.1,
                   fmt::format("SGD diverges at {}/r_eff, where Stiefel SGD's risk falls by "
                               "{:.3f}; at 1/d, SGD's falls by {:.3f}",
                               claimed.large_step, fast, slow));
  };
  return examine(check, Contrast{},
                 {{"SGD diverges at 0.5/r_eff too", {.large_step = 0.5}},
                  {"the two algorithms change places",
                   {.unstable = Algorithm::stiefel, .stable = Algorithm::sgd}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "figure2.contrast",
           .ref = "Figure 2",
           .title = "at 4/r_eff, SGD diverges and Stiefel SGD learns",
           .statement = "At η = 4/r_eff vanilla SGD diverges, while Stiefel SGD learns faster than "
                        "vanilla SGD does at η = 1/d, where it is stable.",
           .hypotheses =
               "α = β = 0.35, r = d/8 and r_s = d/32, as in the figure. Its caption gives the "
               "steps up to logarithms; the constants, δ = 0.1 and label noise 0.5 are our choice.",
           .method = "All runs meet the same 8 r_eff samples, and are judged by the mean fall in "
                     "their risk after ideal alignment. SGD's at 1/d must be positive, and Stiefel "
                     "SGD's at the large step must exceed it by 0.1.",
           .sizes = "d = 2048; paper tier: the figure's own d = 16384",
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .note = "The contrast depends on the constant: at 0.5/r_eff vanilla SGD learns too, as "
                   "the first wrong variant shows.",
           .false_alarm = std::nullopt,
           .run = contrast}};
}

}  // namespace quadlaw::verify::figure2
