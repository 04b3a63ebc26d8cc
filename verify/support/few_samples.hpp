// Our floor under the risk of Phase 2, when it has T < r_s − 1 samples.
//
// Let Z hold the T rows Wᵀx_j, K = ZZᵀ and c_j = y_j − min y. Some Ω fits every label with
// ‖Ω‖²/r_s = τ = Σ c_j (K⁻¹)_jj. Whatever λ > 0 is, the minimiser's penalty is no larger, so its M
// has trace at most σ₁τ, and its risk is at least (1 − σ₁τ)². Here σ₁ = 1.
#pragma once

#include "quadlaw/algebra.hpp"
#include "verify/scalars/ball.hpp"

namespace quadlaw::verify {

inline Ball risk_floor(const Ball& tau) { return square(max(0, 1 - tau)); }

struct FewSamples {
  Ball log_d;
  Ball beta;
  Ball count;  ///< T
  Ball width;  ///< r_s
};

/// The bound on τ and its two factors. Other values of the members give wrong variants.
struct TauBound {
  long label_factor = 2;
  long lost_degrees = 1;
  long sigma_power = 1;
  long markov_logs = 1;
  int spread = 2;  ///< y_j − min y is at most this many times the largest |y|

  /// By Lemma 39, each |y_j| exceeds this with probability at most 1/(T log d).
  Ball label(const FewSamples& at) const {
    const Ball u = sqrt(log(2 * at.count * at.log_d));
    return label_factor * (u + u * u);
  }

  /// At least E tr K⁻¹, for every W. A whitened sample's squared distance from the others is χ²
  /// with k = r_s − T + 1 degrees, and E 1/χ² = 1/(k − 2).
  Ball mean_trace(const FewSamples& at) const {
    return at.count * exp(sigma_power * at.beta * at.log_d) /
           max(0, at.width - at.count - lost_degrees);
  }

  /// By Markov's inequality, tr K⁻¹ exceeds this with probability at most 1/log d.
  Ball trace(const FewSamples& at) const { return pow(at.log_d, markov_logs) * mean_trace(at); }

  /// τ exceeds this with probability at most 2/log d.
  Ball tau(const FewSamples& at) const { return spread * label(at) * trace(at); }
};

}  // namespace quadlaw::verify
