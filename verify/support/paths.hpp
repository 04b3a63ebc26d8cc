// One path of online SGD, and what Appendix B.4 to B.7 say of it.
#pragma once

#include <cmath>
#include <cstdint>

#include "quadlaw/sgd.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw::verify {

/// The parameters of a run. As in Appendix A, κ_i = i^−(α+2β), and the run lasts N = t̄ N_eff steps.
struct Regime {
  PowerLaw law;
  Index width;
  Rates<double> rates;
  double reduced_time;  ///< t̄
  double rho = 0.25;    ///< ρ, which parts the slow block from the tail
  double noise = 0;     ///< standard deviation of the label noise
  /// Start from M₀ = Σ/d, the limit of the paper's start as r_s → ∞. Needs width ≥ d.
  bool balanced = false;

  double dimension() const { return static_cast<double>(law.d); }
  double width_factor() const { return 1 + std::sqrt(static_cast<double>(width)); }  ///< R_s
  Index modes_above(double level) const;               ///< how many modes have t̄κ_i > level
  Index fast_modes() const { return modes_above(1); }  ///< k
  double horizon() const;                              ///< t̄ T_eff
  Index steps() const;                                 ///< N
  /// (1 + 2ητ)^N for the fastest mode after the first `skipped`, such as γ_s^N or γ_t^N.
  double growth_after(Index skipped) const;
};

/// α = ½, β = 1, r = d, η = d^−5/4 / 4, δ = d^−½ / 4 and r_s = 2√d. As d → ∞ this meets every
/// hypothesis of Theorem 27 for t̄ off the transitions, but only slowly: dηΛ_d⁸ is 2e5 at d = 256.
Regime theorem_regime(double d, double reduced_time);

/// A quantity that is followed along the path.
struct Track {
  double start = 0;
  double end = 0;
  double sup = 0;
  double integral = 0;  ///< η Σ_n, by the trapezoid rule
};

/// Read at kCheckpoints steps that crowd towards the start, so a sup is over those steps only.
struct Path {
  static constexpr int kCheckpoints = 96;

  Regime regime;
  Track bias;               ///< |e_n|
  Track bias_excess;        ///< |e_n| − exp(−nη/8δ) |e₀|
  Track matrix_error;       ///< ‖Δ_n‖²
  Track size;               ///< ‖M_n‖
  Track slow;               ///< a_n
  Track tail;               ///< c_n
  Track rest;               ///< θ_n
  Track rest_norm;          ///< ‖J_n‖
  Track cross_norm;         ///< ‖R_n‖
  Track coherence;          ///< max |Y_ij,n|, whose sup is X_N
  Track mismatch;           ///< max |h_i,n / ℓ̃_i,n − 1|, whose sup is W_N
  double late_bias = 0;     ///< the mean of |e_n| over the last sixth of the checkpoints
  Vector<double> diagonal;  ///< of M_N

  /// ‖M_N − L‖ for a diagonal L.
  double distance_to(const Vector<double>& levels) const;
};

/// Trains from b₀ = 0 and N(0, 1/d) weights. If the run diverges, every end, sup and integral is
/// NaN.
Path follow_path(const Regime& regime, std::uint64_t seed);

}  // namespace quadlaw::verify
