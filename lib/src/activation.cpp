#include "quadlaw/activation.hpp"

#include <cmath>

#include "kernel/tall.hpp"
#include "quadlaw/activation_formulas.hpp"

namespace quadlaw {
namespace {

template <class Phi>
constexpr ActivationLaws laws_of(std::string_view name) {
  return {name, Phi::value, Phi::slope, Phi::mean, [](const GaussianPair& p) {
            return Phi::product_mean(p.first_variance, p.second_variance, p.covariance);
          }};
}

}  // namespace

const ActivationLaws& laws(Activation activation) {
  static constexpr std::array kLaws{laws_of<formulas::Square<double>>("quadratic"),
                                    laws_of<formulas::Relu2<double>>("relu2"),
                                    laws_of<formulas::Gelu<double>>("gelu")};
  return kLaws.at(static_cast<std::size_t>(activation));
}

Vector<double> teacher_coefficients(const Spectrum<double>& spectrum, Activation activation) {
  Vector<double> lambda = Vector<double>::Zero(spectrum.dimension());
  double variance = 0;
  for (Index i = 0; i < lambda.size(); ++i) {
    const double sigma = spectrum.sigma[i];
    if (spectrum.signal[i] == 0 || sigma == 0) continue;
    lambda[i] = spectrum.signal[i] / sigma;
    variance += square(lambda[i]) * laws(activation).covariance({sigma, sigma, sigma});
  }
  if (variance > 0) lambda *= std::sqrt(2 * spectrum.signal.squaredNorm() / variance);
  return lambda;
}

Student<Matrix<double>> activated_step(Activation activation,
                                       const Student<Matrix<double>>& student,
                                       const Sample<Matrix<double>>& sample,
                                       const Rates<double>& rates) {
  const ActivationLaws& phi = laws(activation);
  return activated_step(phi.value, phi.slope, student, sample, rates);
}

RiskParts activated_risk(Activation activation, const Spectrum<double>& spectrum,
                         const Student<Matrix<double>>& student) {
  const ActivationLaws& phi = laws(activation);
  const Matrix<double>& w = student.weights;
  const Vector<double> c = teacher_coefficients(spectrum, activation);
  const Matrix<double> overlap = kernel::gram(w, spectrum.sigma);

  double mean = 0;
  double with_teacher = 0;
  double with_itself = 0;
  for (Index j = 0; j < w.cols(); ++j) {
    const double variance = overlap(j, j);
    mean += phi.mean(variance);
    for (Index k = 0; k <= j; ++k) {
      with_itself += (k == j ? 1 : 2) * phi.covariance({variance, overlap(k, k), overlap(k, j)});
    }
    for (Index i = 0; i < w.rows(); ++i) {
      const double sigma = spectrum.sigma[i];
      if (c[i] != 0) with_teacher += c[i] * phi.covariance({variance, sigma, sigma * w(i, j)});
    }
  }
  return {spectrum.signal.squaredNorm() - with_teacher / student.width +
              with_itself / (2 * square(student.width)),
          student.bias - mean / student.width};
}

}  // namespace quadlaw
