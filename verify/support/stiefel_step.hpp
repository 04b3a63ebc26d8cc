// The quantities that Appendix D names in one step of Stiefel SGD, over any matrix type.
// Throughout, h is that appendix's η/r_s, and G = WWᵀ.
#pragma once

#include "quadlaw/stiefel.hpp"
#include "verify/prover/free_algebra.hpp"

namespace quadlaw::verify::stiefel {

template <class Mat>
Mat outer(const Mat& a) {
  return a * a.transpose();
}

template <class Mat>
Mat sym(const Mat& a) {
  const Mat twice = a + a.transpose();
  return (ScalarOf<Mat>(1) / ScalarOf<Mat>(2)) * twice;
}

/// T* = ΣTΣ, which is Σ^½ S* Σ^½.
template <class Mat>
Mat target(const Teacher<Mat>& teacher) {
  return teacher.root * teacher.signal * teacher.root;
}

/// AG + GA − 2GBG, the shape of every drift in Appendix D.
template <class Mat>
Mat riccati(const Mat& linear, const Mat& quadratic, const Mat& g) {
  const Mat pull = g * quadratic * g;
  return linear * g + g * linear.transpose() - ScalarOf<Mat>(2) * pull;
}

template <class Mat>
struct Step {
  using T = ScalarOf<Mat>;

  Mat weights;
  Sample<Mat> sample;
  T h;

  Mat projector() const { return outer(weights); }                 ///< G
  Mat inside() const { return projector() * sample.x; }            ///< v = Gx
  Mat outside() const { return sample.x - inside(); }              ///< u = (I − G)x
  Mat moved() const { return tangent_step(weights, sample, h); }   ///< Ŵ
  Mat gram() const { return outer(Mat(gradient().transpose())); }  ///< 𝒫
  T scale() const { return h * h / T(4); }                         ///< h²/4
  T c_squared() const { return scale() * gram().trace(); }

  /// ∇L, read off the library's step: Ŵ = W + (h/2)∇L.
  Mat gradient() const { return tangent_step(weights, sample, T(2)) - weights; }

  /// (I − G)AG + GA(I − G), for a symmetric A.
  Mat tangential(const Mat& a) const { return riccati(a, a, projector()); }

  /// The terms of the next G that are linear in h.
  Mat first_order() const { return stiefel_gain(h, sample.y) * tangential(outer(sample.x)); }

  /// What (D.2) takes the mean of, where `omega` stands for 1/(1 + c²).
  Mat second_order(const T& omega) const {
    const Mat l = gradient();
    const Mat p = gram();
    const Mat quadratic = weights * p * weights.transpose();
    const Mat cubic = sym(Mat(l * p * weights.transpose()));
    const Mat quartic = l * p * l.transpose();
    const Mat damped = quadratic + h * cubic + scale() * quartic;
    return scale() * outer(l) - (scale() * omega) * damped;
  }
};

/// The derivative of −yŷ along a direction. ŷ is quadratic in W, so a central difference is exact.
template <class Mat>
ScalarOf<Mat> loss_slope(const Step<Mat>& step, const ScalarOf<Mat>& width, const Mat& direction) {
  const auto at = [&](const Mat& w) {
    return prediction(Student<Mat>{w, 0, width}, step.sample.x);
  };
  return step.sample.y * (at(step.weights - direction) - at(step.weights + direction)) / 2;
}

/// Any W with orthonormal columns, any sample and any h, in every dimension.
inline Step<FreeMatrix> free_step() {
  return {FreeMatrix::symbol("W", "d", "r_s", Kind::orthonormal),
          {FreeMatrix::symbol("x", "d", kOne), FreeScalar::symbol("y")},
          FreeScalar::symbol("h")};
}

}  // namespace quadlaw::verify::stiefel
