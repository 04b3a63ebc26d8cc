// Runs at a series of values of one parameter, to compare a measured rate with a stated one.
// The paper's bounds have unnamed constants, so only their rates can be tested.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "quadlaw/regression.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/paths.hpp"
#include "verify/support/statistics.hpp"

namespace quadlaw::verify {

struct Rung {
  double value;
  int runs;
};

template <class Run>
class Ladder {
 public:
  using Reading = std::function<double(const Run&)>;

  /// Calls run(value, seed) for each run of each rung, with three times the runs in the paper tier.
  /// The rungs are in the order of the limit taken. They share seeds, so that the luck of a start
  /// tends to cancel from a slope.
  Ladder(const Context& context, std::string parameter, const std::vector<Rung>& rungs,
         const std::function<Run(double, std::uint64_t)>& run)
      : parameter_(std::move(parameter)) {
    for (const Rung& rung : rungs) {
      values_.push_back(rung.value);
      auto& runs = rungs_.emplace_back();
      for (int n = 0; n < rung.runs * context.by_tier(1, 3); ++n) {
        runs.push_back(run(rung.value, context.run_seed(n)));
      }
    }
  }

  /// One for each rung.
  std::vector<double> means(const Reading& reading) const {
    std::vector<double> result;
    result.reserve(rungs_.size());
    for (const auto& rung : rungs_) {
      SampleMean sample;
      for (const Run& run : rung) sample.add(reading(run));
      result.push_back(sample.mean());
    }
    return result;
  }

  /// The reading is at most `limit` on every run.
  Outcome always_at_most(const Reading& reading, double limit, const std::string& what) const {
    std::vector<Outcome> parts;
    for (const auto& rung : rungs_) {
      for (const Run& run : rung) parts.push_back(at_most(reading(run), limit, what));
    }
    return all_of(parts);
  }

  /// The measured exponent is the bound's: the bound is met and cannot be improved.
  Outcome attains(const Reading& measured, const Reading& bound, double tolerance,
                  const std::string& what) const {
    return scales_as(values_, means(measured), log_log_slope(values_, means(bound)), tolerance,
                     describe(measured, what));
  }

  /// Measured over bound does not grow towards the limit, as an exponent, by more than `slack`.
  /// A negative slack demands that it fall.
  Outcome keeps_under(const Reading& measured, const Reading& bound, double slack,
                      const std::string& what) const {
    const double found = log_log_slope(values_, means(measured));
    const double stated = log_log_slope(values_, means(bound));
    const double direction = values_.back() > values_.front() ? 1 : -1;
    return exactly(
        direction * (found - stated) <= slack,
        fmt::format("{}: exponent {:.3g}, allowed at {} {:.3g}", describe(measured, what), found,
                    direction > 0 ? "most" : "least", stated + direction * slack));
  }

  /// The reading falls towards the limit, at least as the power `rate` of the parameter.
  Outcome vanishes(const Reading& measured, double rate, const std::string& what) const {
    return keeps_under(
        measured, [](const Run&) { return 1.0; }, -rate, what);
  }

 private:
  std::string describe(const Reading& measured, const std::string& what) const {
    const std::vector<double> y = means(measured);
    return fmt::format("{} goes {:.2g} → {:.2g} as {} goes {:g} → {:g}", what, y.front(), y.back(),
                       parameter_, values_.front(), values_.back());
  }

  std::string parameter_;
  std::vector<double> values_;
  std::vector<std::vector<Run>> rungs_;
};

using PathLadder = Ladder<Path>;
using PathReading = PathLadder::Reading;

/// Guards a check that a motionless run would pass. ‖Δ‖² starts near 1.
inline Outcome learned(const PathLadder& ladder) {
  return at_most(ladder.means([](const Path& path) { return path.matrix_error.end; }).back(), 0.7,
                 "the runs learned: ‖Δ_N‖² is");
}

inline PathLadder climb(const Context& context, std::string parameter,
                        const std::vector<Rung>& rungs,
                        const std::function<Regime(double)>& regime) {
  return {context, std::move(parameter), rungs,
          [&](double value, std::uint64_t seed) { return follow_path(regime(value), seed); }};
}

}  // namespace quadlaw::verify
