// The exponents of Theorem 1, as positive decay rates. They need α + β > ½.
#pragma once

namespace quadlaw {

/// τ_i ∝ i^−(α + 2β): how much more slowly later modes are learned.
template <class T>
T rate_exponent(const T& alpha, const T& beta) {
  return alpha + T(2) * beta;
}

/// The risk falls as r_s^−(2(α + β) − 1) with the width.
template <class T>
T width_exponent(const T& alpha, const T& beta) {
  return T(2) * (alpha + beta) - T(1);
}

/// The risk falls as t^−p with time, where p = (2(α + β) − 1)/(α + 2β).
template <class T>
T time_exponent(const T& alpha, const T& beta) {
  return width_exponent(alpha, beta) / rate_exponent(alpha, beta);
}

}  // namespace quadlaw
