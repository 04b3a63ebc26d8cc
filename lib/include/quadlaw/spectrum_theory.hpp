// What theory says of any spectrum, by the rules that Theory applies to a power law.
#pragma once

#include <vector>

#include "quadlaw/theory.hpp"

namespace quadlaw {

/// The spectrum of Σ = diag(σ) and the teacher diag(λ), with λ rescaled as in Assumption 1, so that
/// Σ s_i² = 1. The order is kept. Needs σ > 0 and λ ≥ 0, with some λ > 0.
Spectrum<double> normalised_spectrum(const Vector<double>& sigma, const Vector<double>& lambda);

class SpectrumTheory {
 public:
  /// The spectrum must be normalised, and may be in any order.
  explicit SpectrumTheory(const Spectrum<double>& spectrum, double init_scale = 1);

  double rank_floor(Index width) const;  ///< Σ s_i² without the `width` largest

  /// When this mode is half learned; 0 if it starts so.
  double escape_time(Algorithm algorithm, const Mode<double>& mode, Index width) const;

  /// ‖S* − L(t)‖² of the ideal flow (B.7), with all but the `width` largest s_i left unlearned.
  double flow_risk(double time, Index width) const;

  /// Aims at the modes of highest rate.
  Schedule schedule(Algorithm algorithm, Index width, double noise) const;

  /// A δ that suits this η.
  double delta(double eta) const;

 private:
  std::vector<Mode<double>> modes_;  ///< by falling signal
  std::vector<double> tails_;        ///< Σ s_j² over j ≥ i, and then 0
  double init_scale_;
  double trace_;
  double norm_;
};

}  // namespace quadlaw
