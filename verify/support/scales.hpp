// The error scales of Appendix B, in logarithms, so that comparing them is linear arithmetic.
//
// Constants are dropped, Z_r ≍ 1, and p_d ≍ Λ_d, which holds when η is at least a power of 1/d.
#pragma once

#include <vector>

#include "verify/scalars/term.hpp"

namespace quadlaw::verify {

/// The logarithms of the terms of a sum. The sum tends to 0 exactly when each term does.
template <class T>
using LogSum = std::vector<T>;

template <class T>
LogSum<T> sum_times(LogSum<T> sum, const T& factor) {
  for (T& term : sum) term = term + factor;
  return sum;
}

template <class T>
LogSum<T> sum_of(const std::vector<LogSum<T>>& sums) {
  LogSum<T> all;
  for (const LogSum<T>& sum : sums) all.insert(all.end(), sum.begin(), sum.end());
  return all;
}

/// Each member is the logarithm of what it names.
template <class T>
struct Scales {
  T d;
  T lambda;  ///< Λ_d, and p_d
  T eta;
  T delta;
  T root_width;   ///< R_s
  T l2;           ///< 1 + L₂
  T tail_start;   ///< Σ σ_i / d over the tail
  T tail_growth;  ///< d^ρ, which bounds γ_t^N
  T slow_growth;  ///< d^a_s, which bounds γ_s^N

  /// (B.25): ε_N.
  LogSum<T> bias() const {
    const T q = root_width + l2;
    return {delta,
            q + eta + delta,
            (lambda + eta - delta) / 2,
            eta + 3 * lambda - delta,
            q + (lambda + 3 * eta + delta) / 2,
            q + 2 * eta + 5 * lambda};
  }

  /// What the second-order term Q adds to a trace of M over N steps.
  LogSum<T> second_order() const {
    return sum_times<T>({eta + lambda, lambda + 3 * eta / 2, 2 * eta + 5 * lambda},
                        root_width + l2);
  }

  /// The remainder scale of Proposition 15.
  LogSum<T> localisation() const {
    return sum_of<T>({{lambda + eta / 2, eta + 3 * lambda}, second_order()});
  }

  /// The right side of (B.31).
  LogSum<T> tail() const {
    const LogSum<T> first_order{tail_start, lambda + (eta + l2) / 2, eta + 3 * lambda + l2 / 2};
    return sum_times(sum_of<T>({first_order, second_order()}), tail_growth);
  }

  /// R_s η p_d d^a_s, the part of (B.33) and (B.34) that needs a hypothesis.
  T slow_noise() const { return root_width + eta + lambda + slow_growth; }

  /// Ξ_N of Proposition 25: δ₀^coh, Θ_N by Propositions 17 and 18, dη, 𝔐_h and 𝔅_h.
  LogSum<T> coherence() const {
    return sum_of<T>({{lambda / 2 - root_width},
                      sum_times(tail(), lambda),
                      {slow_growth - d, slow_noise(), d + eta},
                      {(d + lambda + eta) / 2, d / 2 + eta + 3 * lambda},
                      {d + (lambda + 3 * eta) / 2, d + 2 * eta + 5 * lambda}});
  }

  /// The second limit of (B.32), which returns in (B.52).
  T tail_condition() const { return 2 * tail_growth + root_width + eta + l2 + 8 * lambda; }

  /// These tend to 0 in any regime, being powers of log d over a power of d: ρ < min(β, 1), a_s
  /// < 1.
  LogSum<T> standing() const {
    return {tail_growth + tail_start + 2 * lambda, slow_growth - d + lambda};
  }

  /// What Theorem 27 assumes to tend to 0, apart from dηΛ_d⁸ and slow_noise().
  LogSum<T> theorem_conditions() const {
    return sum_of<T>(
        {{3 * lambda - 2 * root_width, tail_condition()}, sum_times(bias(), lambda), standing()});
  }
};

/// Unknowns, for prove_vanishing.
Scales<Term> unknown_scales();

/// Proves, for every schedule, that the goal tends to 0 if what is assumed does: for any t > 0,
/// when each assumed term is at most e^−t, each term of the goal is at most e^−t/2.
Outcome prove_vanishing(const LogSum<Term>& assumed, const LogSum<Term>& goal);

}  // namespace quadlaw::verify
