// One SGD step and the terms that Appendix B splits it into, over any matrix type.
#pragma once

#include "quadlaw/sgd.hpp"

namespace quadlaw::verify {

/// Σ, S* and M, which are all that the drift depends on.
template <class Mat>
struct Landscape {
  using T = ScalarOf<Mat>;

  Mat sigma;
  Mat signal;
  Mat m;

  Mat delta() const { return signal - m; }
  /// 𝓕(M) = ΣΔM + MΔΣ. The paper uses 𝓕 and 𝓑 without defining them; (B.6) forces these.
  Mat f() const { return sigma * delta() * m + m * delta() * sigma; }
  /// 𝓑(M) = (ΣM + MΣ)/2.
  Mat b() const { return T(1) / T(2) * Mat(sigma * m + m * sigma); }
  /// 𝓕♯(M, e).
  Mat drift(const T& e) const { return f() + e * b(); }
};

/// sample(), rho(), m() and next() run the library. The rest restate the paper's definitions.
template <class Mat>
struct OneStep {
  using T = ScalarOf<Mat>;

  Teacher<Mat> teacher;
  Student<Mat> student;
  Rates<T> rates;
  Mat g;
  T noise;
  T variance;  ///< of the noise
  Mat identity;

  Sample<Mat> sample() const { return make_sample(teacher, g, noise); }
  T rho() const { return residual(student, sample()); }
  Mat m() const { return student_matrix(teacher, student); }
  Student<Mat> next() const { return sgd_step(student, sample(), rates); }
  Mat next_m() const { return student_matrix(teacher, next()); }

  Mat sigma() const { return teacher.root * teacher.root; }
  Mat chi() const { return g * g.transpose(); }
  Mat xi() const { return chi() - identity; }
  Mat delta() const { return teacher.signal - m(); }
  T e() const { return student.bias - m().trace(); }
  Landscape<Mat> landscape() const { return {sigma(), teacher.signal, m()}; }

  /// ρ (ΣχM + MχΣ)/2, the part of the step that is linear in η.
  Mat linear() const {
    const Mat half = sigma() * chi() * m();
    return rho() / T(2) * Mat(half + half.transpose());
  }
  Mat z() const { return linear() - landscape().drift(e()); }
  Mat q() const {
    const Mat side = sigma() * chi();
    return square(rho()) / T(4) * Mat(side * m() * side.transpose());
  }

  /// Lemma 12(iii): u = tr ΣχM and s = tr ΣM.
  T u() const { return (sigma() * chi() * m()).trace(); }
  T s() const { return (sigma() * m()).trace(); }
  /// (B.21), given the mean of ρu.
  T zeta(const T& mean_rho_u) const {
    return (e() - rho()) / (T(4) * rates.delta) - (rho() * u() - mean_rho_u);
  }
};

}  // namespace quadlaw::verify
