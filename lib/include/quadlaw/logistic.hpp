// One mode of the ideal flow, (B.7)-(B.8), and its continuous-time limit.
#pragma once

#include <cmath>

#include "quadlaw/algebra.hpp"

namespace quadlaw {

/// A common eigendirection of Σ and S*. Beyond the teacher's rank the signal is zero.
template <class T>
struct Mode {
  T sigma;   ///< σ_i
  T signal;  ///< s_i = σ_i λ_i

  T rate() const { return sigma * signal; }  ///< τ_i
};

/// (B.7): ℓ ← ℓ (1 + η(τ − σℓ))².
template <class T>
T ideal_step(const T& level, const Mode<T>& mode, const T& eta) {
  return level * square<T>(T(1) + eta * (mode.rate() - mode.sigma * level));
}

/// (B.8): a ← a (1 + c(1 − a))², which is (B.7) for a = ℓ/s and c = ητ.
template <class T>
T logistic_step(const T& a, const T& c) {
  return ideal_step(a, Mode<T>{T(1), T(1)}, c);
}

/// s − ℓ(t) for dℓ/dt = 2σℓ(s − ℓ), the limit of (B.7) as η → 0 with t = ηn. Needs s > 0.
template <class T>
T logistic_shortfall(const Mode<T>& mode, const T& start, const T& time) {
  using std::exp;
  const T remaining = (mode.signal - start) * exp(T(-2) * mode.rate() * time);
  return mode.signal * remaining / (start + remaining);
}

/// L = log(s/ℓ₀ − 1). Needs s > ℓ₀.
template <class T>
T escape_logarithm(const Mode<T>& mode, const T& start) {
  using std::log;
  return log(mode.signal / start - T(1));
}

/// L/(2τ), the time at which ℓ reaches s/2. Needs s > ℓ₀.
template <class T>
T escape_time(const Mode<T>& mode, const T& start) {
  return escape_logarithm(mode, start) / (T(2) * mode.rate());
}

}  // namespace quadlaw
