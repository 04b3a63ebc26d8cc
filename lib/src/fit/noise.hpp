// Regression on bins whose noise is correlated in an unknown way. The answer is averaged over a
// family of noise models, each weighted by its restricted likelihood.
#pragma once

#include <vector>

#include "fit/bins.hpp"

namespace quadlaw::fit {

/// The covariance of the bins, up to a factor: diag(size) · LLᵀ · diag(size).
struct Noise {
  const Matrix<double>* root;  ///< L
  Array size;

  Matrix<double> whitened(const Matrix<double>& columns) const;
};

struct Correlation {
  Matrix<double> root;  ///< L, lower triangular
  double prior;
};

/// Independent points, and their sums with noise that forgets at some rate, in rows or in log t.
std::vector<Correlation> correlations(const Bins& bins);

/// What is known of the coefficients of a linear model: a mixture of Student's t.
class Posterior {
 public:
  /// The noise has any of the correlations, and is proportional to any of the sizes.
  Posterior(const Matrix<double>& design, const Array& response,
            const std::vector<Correlation>& correlations, const std::vector<Array>& sizes);

  Interval interval(Index coefficient, double confidence) const;
  double chance_below_zero(Index coefficient) const;
  const Noise& likeliest_noise() const { return likeliest_; }

 private:
  Array weights_;
  Matrix<double> centres_;  ///< a row for each noise model
  Matrix<double> spreads_;
  double freedom_;
  Noise likeliest_{};
};

/// Student's interval for the mean of two or more independent values.
Interval mean_interval(const Array& values, double confidence);

}  // namespace quadlaw::fit
