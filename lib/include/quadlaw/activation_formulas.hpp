// Each activation φ, with its Gaussian moments in closed form, over any real scalar.
#pragma once

#include <algorithm>
#include <cmath>

#include "quadlaw/algebra.hpp"

namespace quadlaw::formulas {

using std::acos, std::asin, std::erfc, std::exp, std::sqrt;

template <class T>
T two_pi() {
  return T(2) * acos(T(-1));
}

// mean(v) is E φ(a) for a ~ N(0, v). product_mean(v, w, c) is E φ(a)φ(b) for centred, jointly
// Gaussian a and b, with variances v and w and covariance c.

template <class T>
struct Square {
  static T value(const T& u) { return u * u; }
  static T slope(const T& u) { return T(2) * u; }
  static T mean(const T& v) { return v; }
  static T product_mean(const T& v, const T& w, const T& c) { return v * w + T(2) * square(c); }
};

template <class T>
struct Relu2 {
  static T value(const T& u) { return u > 0 ? u * u : T(0); }
  static T slope(const T& u) { return u > 0 ? T(2) * u : T(0); }
  static T mean(const T& v) { return v / T(2); }

  /// The arc-cosine kernel of degree 2, at the angle between a and b.
  static T product_mean(const T& v, const T& w, const T& c) {
    const T scale = v * w;
    if (scale == 0) return T(0);
    const T cosine = std::clamp<T>(c / sqrt(scale), T(-1), T(1));
    const T sine = sqrt(T(1) - square(cosine));
    return scale * (T(3) * sine * cosine + acos(-cosine) * (T(1) + T(2) * square(cosine))) /
           two_pi<T>();
  }
};

/// φ(u) = uΦ(u).
template <class T>
struct Gelu {
  static T normal_cdf(const T& u) { return erfc(-u / sqrt(T(2))) / T(2); }
  static T value(const T& u) { return u * normal_cdf(u); }
  static T slope(const T& u) { return normal_cdf(u) + u * exp(-u * u / T(2)) / sqrt(two_pi<T>()); }
  static T mean(const T& v) { return v / sqrt(two_pi<T>() * (T(1) + v)); }

  /// Integrating by parts twice turns E ab Φ(a)Φ(b) into the orthant probability E Φ(a)Φ(b) and its
  /// derivatives in the variances and the covariance.
  static T product_mean(const T& v, const T& w, const T& c) {
    const T a = T(1) + v;
    const T b = T(1) + w;
    const T orthant = T(1) / T(4) + asin(c / sqrt(a * b)) / two_pi<T>();
    const T rest = v * w + c * c * (T(1) / a + T(1) / b - T(1));
    return c * orthant + rest / (two_pi<T>() * sqrt(a * b - c * c));
  }
};

}  // namespace quadlaw::formulas
