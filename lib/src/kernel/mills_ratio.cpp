#include "kernel/mills_ratio.hpp"

#include <cmath>
#include <numbers>

namespace quadlaw::kernel {

// Interpolates at Chebyshev points, by divided differences in extended precision.
template <class T>
MillsPolynomial<T> fit_mills_ratio() {
  using Wide = long double;
  constexpr std::size_t kCount = MillsPolynomial<T>().size();
  constexpr Wide kPi = std::numbers::pi_v<Wide>;
  constexpr Wide kLow =
      (MillsRatio::kKnee - MillsRatio::kRange) / (MillsRatio::kKnee + MillsRatio::kRange);
  std::array<Wide, kCount> t{};
  std::array<Wide, kCount> c{};
  for (std::size_t k = 0; k < kCount; ++k) {
    t[k] = std::lerp(kLow, Wide(1), (1 + std::cos(kPi * (Wide(k) + 0.5L) / kCount)) / 2);
    const Wide u = MillsRatio::kKnee * (1 - t[k]) / (1 + t[k]);
    c[k] = std::sqrt(kPi / 2) * std::exp(u * u / 2) * std::erfc(u / std::numbers::sqrt2_v<Wide>);
  }
  for (std::size_t order = 1; order < kCount; ++order) {
    for (std::size_t k = kCount - 1; k >= order; --k) {
      c[k] = (c[k] - c[k - 1]) / (t[k] - t[k - order]);
    }
  }
  for (std::size_t node = kCount - 1; node-- > 0;) {  // from Newton's form to powers of t
    for (std::size_t k = node; k + 1 < kCount; ++k) c[k] -= t[node] * c[k + 1];
  }
  MillsPolynomial<T> polynomial{};
  for (std::size_t k = 0; k < kCount; ++k) polynomial[k] = static_cast<T>(c[kCount - 1 - k]);
  return polynomial;
}

template MillsPolynomial<float> fit_mills_ratio<float>();
template MillsPolynomial<double> fit_mills_ratio<double>();

}  // namespace quadlaw::kernel
