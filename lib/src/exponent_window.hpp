// The window in which a time exponent is fitted, and the two adjustments made inside it.
#pragma once

#include <vector>

#include "quadlaw/exponent_experiment.hpp"
#include "quadlaw/theory.hpp"

namespace quadlaw {

class ExponentWindow {
 public:
  /// For a typical W₀.
  explicit ExponentWindow(const ExponentDesign& design);
  ExponentWindow(const ExponentDesign& design, const Matrix<double>& initial_weights);

  const Theory& theory() const { return theory_; }

  /// From the first mode's escape time to the last one's, thinning out toward both ends.
  const std::vector<double>& times() const { return times_; }

  /// L_i = log(s_i/ℓ_i0 − 1).
  double logarithm(Index mode) const;

  /// The decay rate of (risk + Σ_{i>r} s_i²) in t/L, given the risk at each of times().
  double adjusted_slope(std::vector<double> risks) const;

  /// The same for a noiseless logistic flow: what the window reads where the law is exact.
  double flow_slope() const;

 private:
  ExponentWindow(const ExponentDesign& design, Vector<double> fresh);

  /// ℓ_i0, counting only the part of row i of W₀ that the faster modes do not use up.
  double start(Index mode) const;

  ExponentDesign design_;
  Theory theory_;
  Vector<double> fresh_;  ///< that part's squared length, over r_s
  std::vector<double> times_;
  std::vector<double> clock_;  ///< t/L
};

}  // namespace quadlaw
