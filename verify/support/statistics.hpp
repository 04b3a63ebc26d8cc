// The Monte Carlo tests that claims share.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "verify/core/outcome.hpp"

namespace quadlaw::verify {

/// The running mean of independent draws, by Welford's recurrence.
class SampleMean {
 public:
  void add(double draw);
  double mean() const { return mean_; }
  /// NaN before the second draw.
  double standard_error() const;

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// Passes when the mean is within `standard_errors` standard errors of `expected`.
Outcome mean_is(const SampleMean& sample, double expected, double standard_errors,
                const std::string& what);

/// The chance that any of `tests` calls of mean_is rejects a true mean, by a union bound. It is
/// nominal: it takes the sample mean to be normal, which needs many draws when they are skewed.
double nominal_false_alarm(double standard_errors, int tests = 1);

struct EventCount {
  std::int64_t events = 0;
  std::int64_t trials = 0;
};

/// Tests P(event) ≤ bound on independent trials. It fails when, at that probability, so many events
/// or more have a chance of at most `false_alarm`, by the exact binomial tail. It is undecided when
/// no count could fail: the bound is 1 or more, or the trials are too few.
Outcome probability_at_most(const EventCount& count, double bound, double false_alarm,
                            const std::string& what);

/// Passes when the least-squares slope of log y against log x is within `tolerance` of `exponent`.
Outcome scales_as(const std::vector<double>& x, const std::vector<double>& y, double exponent,
                  double tolerance, const std::string& what);

}  // namespace quadlaw::verify
