// A polynomial for the normal tail, which the vector library lacks.
#pragma once

#include <array>
#include <cstddef>

namespace quadlaw::kernel {

/// For 0 ≤ u ≤ kRange, (1 − Φ(u))/Φ′(u) is a smooth function of t = (kKnee − u)/(kKnee + u).
struct MillsRatio {
  static constexpr double kKnee = 4;
  static constexpr double kRange = 10;  ///< beyond it, the tail is below 1e-23
};

/// Its coefficients, highest first, to the rounding of T.
template <class T>
using MillsPolynomial = std::array<T, sizeof(T) == 4 ? 9 : 20>;

template <class T>
MillsPolynomial<T> fit_mills_ratio();

template <class T>
const MillsPolynomial<T>& mills_ratio_polynomial() {
  static const MillsPolynomial<T> polynomial = fit_mills_ratio<T>();
  return polynomial;
}

}  // namespace quadlaw::kernel
