// The martingale sums of Proposition 24, taken at every step of a path with two fast modes.
//
// Their terms need d × d products at each step. But d enters them only through the size of the
// start, so the path keeps four coordinates and starts from M₀ = Σ/d, for any d.
#pragma once

#include <cstdint>

#include "quadlaw/sgd.hpp"

namespace quadlaw::verify {

/// E[ρ² χMχ] for ρ = ⟨Δ, ξ⟩ + e, from the cumulants of Gaussian quadratic forms.
template <class Mat>
Mat mean_second_order(const Mat& error, const Mat& m, const ScalarOf<Mat>& e, const Mat& identity) {
  using T = ScalarOf<Mat>;
  const Mat error_m = error * m;
  const Mat error2 = error * error;
  const Mat error2_m = error2 * m;
  const Mat half = T(16) * error2_m + (8 * e) * error_m;
  const T power = 2 * trace(error2) + e * e;  // E ρ²
  return half + half.transpose() + T(16) * (error_m * error) + (8 * trace(m)) * error2 +
         (2 * power) * m + (8 * trace(error_m) + 4 * e * trace(m)) * error +
         (power * trace(m) + 8 * trace(error2_m) + 4 * e * trace(error_m)) * identity;
}

/// The largest over the fast block, whose entry (i, j) is divided by √(ℓ̃_i ℓ̃_j).
struct NoiseSum {
  double sup;              ///< of the partial sums, in absolute value
  double uncentred_sup;    ///< the same with the conditional means left in
  double deviation;        ///< the root of the sum of the squared terms
  double cross_deviation;  ///< the same for the entry off the diagonal alone
};

struct FastNoise {
  double d;
  double eta;
  NoiseSum first;      ///< of η Z, as in (B.47)
  NoiseSum second;     ///< of η² (Q − E Q), as in (B.48)
  double trainer_gap;  ///< ‖M_N summed from (B.5) − M_N of the Trainer on the same samples‖
};

/// α = ¼, β = ¾, r = k = 2, t̄ = 4 and δ = 0.02. The sums are not stopped, which only enlarges them.
FastNoise follow_fast_noise(double d, double eta, std::uint64_t seed);

}  // namespace quadlaw::verify
