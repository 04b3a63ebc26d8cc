#include "fit/noise.hpp"

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <unsupported/Eigen/SpecialFunctions>

namespace quadlaw::fit {
namespace {

double geometric_mean(const Array& values) { return std::exp(values.log().mean()); }

/// The covariance of the means of a process with correlation exp(−|s − s′|), over ascending ranges
/// that do not overlap. It is scaled so that a typical variance is 1.
Matrix<double> fading_covariance(const Array& from, const Array& to) {
  const Array length = (to - from).max(1e-6);
  const Array to_edge = -(-length).expm1() / length;
  Matrix<double> covariance = (2 * (1 - to_edge) / length).matrix().asDiagonal();
  for (Index i = 0; i < from.size(); ++i) {
    for (Index j = 0; j < i; ++j) {
      covariance(i, j) = to_edge[i] * to_edge[j] * std::exp(std::max(to[j] - from[i], -50.0));
    }
  }
  return covariance / geometric_mean(covariance.diagonal());
}

double student_cdf(double t, double freedom) {
  const double tail = Eigen::numext::betainc(freedom / 2, 0.5, freedom / (freedom + t * t)) / 2;
  return t > 0 ? 1 - tail : tail;
}

/// Of Student's t laws.
struct Mixture {
  Array weights;
  Array centres;
  Array spreads;
  double freedom;

  static constexpr double kNegligible = 1e-5;

  double cdf(double value) const {
    double below = 0;
    double counted = 0;
    for (Index m = 0; m < weights.size(); ++m) {
      if (weights[m] < kNegligible) continue;
      below += weights[m] * student_cdf((value - centres[m]) / spreads[m], freedom);
      counted += weights[m];
    }
    return below / counted;
  }

  double quantile(double level) const {
    const auto counts = weights >= kNegligible;
    double low = counts.select(centres - 20 * spreads, HUGE_VAL).minCoeff();
    double high = counts.select(centres + 20 * spreads, -HUGE_VAL).maxCoeff();
    for (int halving = 0; halving < 22; ++halving) {
      const double middle = (low + high) / 2;
      (cdf(middle) < level ? low : high) = middle;
    }
    return (low + high) / 2;
  }

  Interval central(double confidence) const {
    return {quantile((1 - confidence) / 2), quantile((1 + confidence) / 2)};
  }
};

}  // namespace

Matrix<double> Noise::whitened(const Matrix<double>& columns) const {
  Matrix<double> white = columns.array().colwise() / size;
  // For so few columns, one at a time is faster than Eigen's blocked solver.
  for (auto column : white.colwise()) root->triangularView<Eigen::Lower>().solveInPlace(column);
  return white;
}

std::vector<Correlation> correlations(const Bins& bins) {
  const Vector<double> independent = geometric_mean(bins.count) / bins.count;
  std::vector<Correlation> family{{independent.cwiseSqrt().asDiagonal(), 1}};
  const auto add = [&](const Array& from, const Array& to) {
    const Matrix<double> fading = fading_covariance(from, to);
    for (const double share : {1e-5, 1e-3, 0.03, 0.3, 3.0}) {
      const Matrix<double> sum = fading + Matrix<double>(share * independent.asDiagonal());
      family.push_back({sum.llt().matrixL(), 0.04});
    }
  };
  Array rows_to = bins.count;
  for (Index b = 1; b < bins.size(); ++b) rows_to[b] += rows_to[b - 1];
  for (Index memory = 1; static_cast<double>(memory) < bins.count.sum(); memory *= 4) {
    add((rows_to - bins.count) / memory, rows_to / memory);
  }
  for (const double share_of_window : {1.0 / 64, 1.0 / 16, 1.0 / 4, 1.0, 4.0}) {
    const double memory = -bins.first_u[0] * share_of_window;
    add(bins.first_u / memory, bins.last_u / memory);
  }
  return family;
}

Posterior::Posterior(const Matrix<double>& design, const Array& response,
                     const std::vector<Correlation>& correlations, const std::vector<Array>& sizes)
    : weights_(correlations.size() * sizes.size()),
      centres_(weights_.size(), design.cols()),
      spreads_(weights_.size(), design.cols()),
      freedom_(static_cast<double>(design.rows() - design.cols())) {
  const Index k = design.cols();
  Matrix<double> both(design.rows(), k + 1);
  both << design, response.matrix();
  double best = -HUGE_VAL;
  Index m = 0;
  for (const Correlation& correlation : correlations) {
    for (const Array& size : sizes) {
      const Noise noise{&correlation.root, size};
      // R of [design, response] holds the coefficients, their covariance and the residual.
      const Matrix<double> r = noise.whitened(both).householderQr().matrixQR().topRows(k + 1);
      const Matrix<double> inverse = r.topLeftCorner(k, k).triangularView<Eigen::Upper>().solve(
          Matrix<double>::Identity(k, k));
      const double residual = std::max(std::abs(r(k, k)), 1e-100);
      centres_.row(m) = inverse * r.col(k).head(k);
      spreads_.row(m) = inverse.rowwise().norm() * residual / std::sqrt(freedom_);
      const double evidence = std::log(correlation.prior) - freedom_ * std::log(residual) -
                              (correlation.root.diagonal().array() * size).log().sum() -
                              r.diagonal().head(k).array().abs().log().sum();
      if (m == 0 || evidence > best) {
        best = evidence;
        likeliest_ = noise;
      }
      weights_[m++] = evidence;
    }
  }
  weights_ = (weights_ - best).exp();
  weights_ /= weights_.sum();
}

Interval Posterior::interval(Index coefficient, double confidence) const {
  return Mixture{weights_, centres_.col(coefficient), spreads_.col(coefficient), freedom_}.central(
      confidence);
}

double Posterior::chance_below_zero(Index coefficient) const {
  return Mixture{weights_, centres_.col(coefficient), spreads_.col(coefficient), freedom_}.cdf(0);
}

Interval mean_interval(const Array& values, double confidence) {
  const auto n = static_cast<double>(values.size());
  const double spread = std::sqrt((values - values.mean()).square().mean() / (n - 1));
  return Mixture{Array::Ones(1), Array::Constant(1, values.mean()), Array::Constant(1, spread),
                 n - 1}
      .central(confidence);
}

}  // namespace quadlaw::fit
