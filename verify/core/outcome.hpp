// What one check found.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace quadlaw::verify {

enum class Truth { yes, no, undecided };

struct Outcome {
  Truth truth;
  /// One line for a reader: the figures, the sizes, or the counterexample.
  std::string detail;
  /// The share of its allowance that the check used, so at most 1 passes. Exact checks have none.
  std::optional<double> usage{};
};

/// For a comparison made without rounding.
Outcome exactly(bool holds, std::string detail);

/// Passes when value ≤ allowance. A NaN is never within anything.
Outcome at_most(double value, double allowance, const std::string& what);

/// Passes when |value − expected| ≤ tolerance.
Outcome near(double value, double expected, double tolerance, const std::string& what);

/// The first part that is false, else the first undecided one, else a pass that reports the
/// tightest part. An empty list checks nothing, and is undecided.
Outcome all_of(const std::vector<Outcome>& parts);

/// As all_of, but a pass reports every part. For a few parts that say different things.
Outcome each_of(const std::vector<Outcome>& parts);

/// The one threshold for error / (size · norm · ε), as in LAPACK's tests.
inline constexpr double kRoundingThreshold = 30;

struct RoundingScale {
  double size;
  double norm;
  double epsilon;
};

Outcome within_rounding(double error, const RoundingScale& scale, const std::string& what);

}  // namespace quadlaw::verify
