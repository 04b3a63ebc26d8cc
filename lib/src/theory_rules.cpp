#include "theory_rules.hpp"

#include <algorithm>

#include "quadlaw/logistic.hpp"

namespace quadlaw {

double starting_level(const Mode<double>& mode, double init_scale, Index d) {
  return square(init_scale) * mode.sigma / static_cast<double>(d);
}

double sgd_half_time(const Mode<double>& mode, double start) {
  return mode.signal > 2 * start ? escape_time(mode, start) : 0;
}

double stiefel_half_time(const Mode<double>& mode, Index width, Index d) {
  const double overlap = static_cast<double>(width) / static_cast<double>(d);
  return overlap < 0.5 ? escape_time(mode, mode.signal * overlap) : 0;
}

double mode_flow_risk(const Mode<double>& mode, double start, double time) {
  // A signal far below the start changes nothing, and would cancel in the closed form. Without
  // signal, a mode decays from ℓ₀ as dℓ/dt = −2σℓ².
  return square(mode.signal > 1e-8 * start ? logistic_shortfall(mode, start, time)
                                           : start / (1 + 2 * mode.sigma * start * time));
}

Schedule plan_schedule(const SpectrumOutline& outline, Algorithm algorithm, Index width,
                       double noise) {
  // SGD's gradient noise falls with the risk. Stiefel SGD's does not, and leaves a floor near c.
  const double c = algorithm == Algorithm::stiefel ? 0.025 : 0.1;
  constexpr double kLongest = 1e7;  // steps; fewer modes are aimed at until a run is this short

  const auto start = [&](const Mode<double>& mode) {
    return starting_level(mode, outline.init_scale, outline.d);
  };
  // The gradient noise grows with the labels' variance, and with ‖M₀‖² from a large start.
  const double variance = 1 + square(noise) / 2 + square(start({1, 0}) * outline.trace);
  const auto plan = [&](Index modes) {
    const Mode<double> last = outline.mode(modes);
    const double eta = std::min(scaled_step(c, outline.trace, outline.signal_sum(modes)) / variance,
                                2e-3 / outline.norm);
    const double escape = algorithm == Algorithm::stiefel
                              ? stiefel_half_time(last, width, outline.d)
                              : sgd_half_time(last, start(last));
    return Schedule{{eta, scaled_delta(eta, outline.norm)}, modes, escape + 2 / last.rate()};
  };
  Schedule schedule = plan(std::max<Index>(1, std::min(width / 2, outline.rank)));
  while (schedule.modes > 1 && !(schedule.time < kLongest * schedule.rates.eta)) {
    schedule = plan(schedule.modes / 2);
  }
  return schedule;
}

}  // namespace quadlaw
