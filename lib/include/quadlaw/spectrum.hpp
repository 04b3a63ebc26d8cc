// The spectra of the covariance and the teacher, (1.2) and Assumption 1.
#pragma once

#include <cmath>

#include "quadlaw/logistic.hpp"
#include "quadlaw/matrix.hpp"
#include "quadlaw/model.hpp"

namespace quadlaw {

/// σ_i = i^−β for i ≤ d, and λ_i ∝ i^−α for i ≤ r.
struct PowerLaw {
  double alpha;
  double beta;
  Index d;
  Index r;
};

/// Mode i of a power law, where `z` is Z_r = (Σ_{j ≤ r} j^−2(α+β))^½, so that Σ s_j² = 1.
template <class T>
Mode<T> power_law_mode(const T& index, const T& alpha, const T& beta, const T& z) {
  using std::pow;
  return {pow(index, T(0) - beta), pow(index, T(0) - alpha - beta) / z};
}

template <class T>
struct Spectrum {
  Vector<T> sigma;   ///< σ_i, the diagonal of Σ
  Vector<T> signal;  ///< s_i, the diagonal of S*; as long as sigma, and zero beyond r

  Index dimension() const { return sigma.size(); }
  Mode<T> mode(Index i) const { return {sigma[i], signal[i]}; }  ///< counted from 0
  Teacher<Diagonal<T>> teacher() const {
    return {Diagonal<T>(sigma.cwiseSqrt()), Diagonal<T>(signal)};
  }
};

template <class T = double>
Spectrum<T> power_law_spectrum(const PowerLaw& law) {
  Spectrum<T> spectrum{Vector<T>(law.d), Vector<T>(law.d)};
  for (Index i = 0; i < law.d; ++i) {
    const Mode<T> mode = power_law_mode(T(i + 1), T(law.alpha), T(law.beta), T(1));
    spectrum.sigma[i] = mode.sigma;
    spectrum.signal[i] = i < law.r ? mode.signal : T(0);
  }
  spectrum.signal.normalize();
  return spectrum;
}

}  // namespace quadlaw
