// What theory alone says of a power law. The cost does not grow with d, r or the width.
#pragma once

#include "quadlaw/spectrum.hpp"
#include "quadlaw/trainer.hpp"

namespace quadlaw {

/// Σ i^−exponent over the integers in [first, last]. `last` may be infinite if exponent > 1.
double power_sum(double exponent, double first, double last);

/// Settings that learn, for a user who names none.
struct Schedule {
  Rates<double> rates;
  Index modes;  ///< the number of modes that `time` is meant to learn
  double time;  ///< steps needed = time / η
};

class Theory {
 public:
  /// `init_scale` multiplies W₀, so that ℓ_i0 = init_scale² σ_i / d.
  explicit Theory(const PowerLaw& law, double init_scale = 1);

  Mode<double> mode(double index) const;  ///< counted from 1
  double start(double index) const;       ///< ℓ_i0
  double effective_dimension() const;     ///< tr Σ / ‖Σ‖
  double rank_floor(Index width) const;   ///< (A.3): Σ s_i² over width < i ≤ r

  /// When the ideal flow has half of this mode; 0 if it starts with that much.
  double escape_time(double index) const;

  /// The same for Stiefel SGD, whose overlaps start at width/d.
  double stiefel_escape_time(double index, Index width) const;

  /// ‖S* − L(t)‖² of the ideal flow (B.7) as η → 0, with the modes beyond `width` left unlearned.
  double flow_risk(double time, Index width) const;

  /// η = c / (tr Σ · Σ_{i ≤ modes} s_i). The gap between SGD and its flow is proportional to c.
  double step_size(double c, Index modes) const;

  Schedule schedule(Algorithm algorithm, Index width, double noise) const;

 private:
  PowerLaw law_;
  double init_scale_;
  double z_;  ///< Z_r
};

/// A δ that suits η: the bias settles well before mode 1 moves, and adds about 1% to the risk.
double default_delta(double eta);

}  // namespace quadlaw
