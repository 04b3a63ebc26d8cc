#include "verify/support/statistics.hpp"

#include <fmt/format.h>

#include <boost/math/distributions/binomial.hpp>
#include <cmath>
#include <numbers>

#include "quadlaw/regression.hpp"

namespace quadlaw::verify {

void SampleMean::add(double draw) {
  const double step = draw - mean_;
  count_ += 1;
  mean_ += step / count_;
  squares_ += step * (draw - mean_);
}

double SampleMean::standard_error() const {
  return count_ < 2 ? std::nan("") : std::sqrt(squares_ / (count_ - 1) / count_);
}

Outcome mean_is(const SampleMean& sample, double expected, double standard_errors,
                const std::string& what) {
  const double tolerance = standard_errors * sample.standard_error();
  if (!std::isfinite(tolerance)) return exactly(false, what + " has no finite standard error");
  Outcome outcome = near(sample.mean(), expected, tolerance, what);
  outcome.detail += fmt::format(" ({:g} standard errors)", standard_errors);
  return outcome;
}

double nominal_false_alarm(double standard_errors, int tests) {
  return tests * std::erfc(standard_errors / std::numbers::sqrt2);
}

Outcome probability_at_most(const EventCount& count, double bound, double false_alarm,
                            const std::string& what) {
  if (std::isnan(bound) || bound < 0) return exactly(false, what + ": the bound is no probability");
  const auto trials = static_cast<double>(count.trials);
  if (std::pow(bound, trials) > false_alarm) {
    return {Truth::undecided, fmt::format("{}: no count in {} trials could refute the bound {:.3g}",
                                          what, count.trials, bound)};
  }
  // Boost rounds an upper quantile up: this is the least k with P(events > k) ≤ false_alarm.
  const double allowed =
      bound == 0 ? 0 : quantile(complement(boost::math::binomial(trials, bound), false_alarm));
  Outcome outcome = at_most(static_cast<double>(count.events), allowed, what);
  outcome.detail = fmt::format("{} in {} of {} trials, allowed {:.0f} at probability {:.3g}", what,
                               count.events, count.trials, allowed, bound);
  return outcome;
}

Outcome scales_as(const std::vector<double>& x, const std::vector<double>& y, double exponent,
                  double tolerance, const std::string& what) {
  return near(log_log_slope(x, y), exponent, tolerance, what + ": exponent");
}

}  // namespace quadlaw::verify
