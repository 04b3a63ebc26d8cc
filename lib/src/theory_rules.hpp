// The rules that Theory and SpectrumTheory share, which need no power law.
#pragma once

#include <functional>

#include "quadlaw/theory.hpp"

namespace quadlaw {

/// ℓ₀ = init_scale² σ / d.
double starting_level(const Mode<double>& mode, double init_scale, Index d);

/// When the flow has half of the mode; 0 if it starts with that much.
double sgd_half_time(const Mode<double>& mode, double start);
double stiefel_half_time(const Mode<double>& mode, Index width, Index d);

/// (s − ℓ(t))² along the ideal flow.
double mode_flow_risk(const Mode<double>& mode, double start, double time);

/// What a schedule needs to know of a spectrum.
struct SpectrumOutline {
  Index d;
  Index rank;
  double init_scale;
  double trace;                             ///< tr Σ
  double norm;                              ///< ‖Σ‖
  std::function<Mode<double>(Index)> mode;  ///< by falling rate, counted from 1
  std::function<double(Index)> signal_sum;  ///< of that many of the largest s_i
};

/// See Theory::step_size.
inline double scaled_step(double c, double trace, double signal_sum) {
  return c / (trace * signal_sum);
}

/// Scaling Σ is scaling η and δ, so this is default_delta for any ‖Σ‖.
inline double scaled_delta(double eta, double norm) { return default_delta(eta * norm) / norm; }

Schedule plan_schedule(const SpectrumOutline& outline, Algorithm algorithm, Index width,
                       double noise);

}  // namespace quadlaw
