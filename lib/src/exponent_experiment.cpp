#include "quadlaw/exponent_experiment.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <mutex>
#include <stdexcept>

#include "exponent_window.hpp"
#include "quadlaw/exponents.hpp"
#include "quadlaw/parallel.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/trajectory.hpp"

namespace quadlaw {
namespace {

constexpr double kNoiseLevel = 0.02;    ///< c = η · tr Σ · Σ s_i
constexpr double kLargestStep = 0.005;  ///< beyond this, one rare sample can wreck a run
constexpr int kSeeds = 6;
constexpr double kStudentT = 4.032;  ///< two-sided 99%, with kSeeds − 1 degrees of freedom

/// A run goes this far past the window, so that a late last mode is still seen to be half learned.
constexpr double kOvershoot = 1.25;

double run_steps(const ExponentWindow& window, double eta) {
  return kOvershoot * window.times().back() / eta;
}

Matrix<double> initial_weights(const ExponentDesign& design, std::uint64_t seed) {
  return gaussian_weights(design.law.d, design.width, seed, design.init_scale);
}

Trainer start_run(const ExponentDesign& design, std::uint64_t seed) {
  return {power_law_spectrum(design.law),
          {.rates = {design.eta, design.delta}, .seed = seed},
          initial_weights(design, seed)};
}

/// Finds when each mode is first half learned, by interpolating between looks.
class HalfTimes {
 public:
  void look(const std::vector<double>& overlaps, double time) {
    for (std::size_t i = 0; i < before_.size(); ++i) {
      if (std::isnan(times_[i]) && overlaps[i] >= 0.5) {
        times_[i] = std::lerp(time_, time, (0.5 - before_[i]) / (overlaps[i] - before_[i]));
      }
    }
    before_ = overlaps;
    time_ = time;
  }

  double of(Index mode) const { return times_.at(mode - 1); }

 private:
  std::vector<double> times_ = std::vector<double>(kObservedModes, std::nan(""));
  std::vector<double> before_;
  double time_ = 0;
};

/// `advanced` is told each stretch of steps, and returns false to stop. A run that stops or
/// diverges gives NaN.
Slopes run_slopes(const ExponentDesign& design, std::uint64_t seed,
                  const std::function<bool(double)>& advanced) {
  const ExponentWindow window(design, initial_weights(design, seed));
  const std::vector<double>& times = window.times();
  Trainer trainer = start_run(design, seed);
  HalfTimes halves;
  const auto reach = [&](double time) {
    const auto target = static_cast<Index>(std::llround(time / design.eta));
    while (trainer.step() < target) {
      const Index stretch =
          std::min({target - trainer.step(), 16 + trainer.step() / 100, Index{1} << 16});
      if (!trainer.advance_to(trainer.step() + stretch)) return false;
      if (!advanced(static_cast<double>(stretch))) return false;
      halves.look(trainer.mode_overlaps(), design.eta * static_cast<double>(trainer.step()));
    }
    return true;
  };

  const double nan = std::nan("");
  std::vector<double> risks;
  for (const double time : times) {
    if (!reach(time)) return {nan, nan, nan};
    risks.push_back(trainer.observe().excess_risk);
  }
  std::vector<double> modes;
  std::vector<double> waits;
  for (Index mode = design.first_mode; mode <= design.last_mode; ++mode) {
    for (double time = times.back();
         std::isnan(halves.of(mode)) && time < kOvershoot * times.back();) {
      if (!reach(time *= 1.01)) return {nan, nan, nan};
    }
    modes.push_back(static_cast<double>(mode));
    waits.push_back(halves.of(mode) / window.logarithm(mode));
  }
  return {window.adjusted_slope(risks), -log_log_slope(times, risks), log_log_slope(modes, waits)};
}

/// The interval widened on the side to which removing this bias would move it.
Interval allow_for(const Interval& interval, double bias) {
  return {interval.low - std::max(bias, 0.0), interval.high - std::min(bias, 0.0)};
}

}  // namespace

ExponentDesign design_exponent_experiment(double alpha, double beta) {
  if (!(alpha >= 0 && beta >= 0 && alpha + beta > 0.5 && std::isfinite(alpha + beta))) {
    throw std::invalid_argument("the time exponent needs finite α, β ≥ 0 with α + β > ½");
  }
  // Mode k takes k^(α+2β) times as long as mode 1, so a steep spectrum gets a smaller experiment.
  struct Size {
    Index d, width, first_mode, last_mode;
  };
  constexpr std::array kSizes{Size{128, 48, 3, 16}, Size{64, 32, 3, 12}, Size{24, 24, 2, 8}};
  constexpr double kAffordable = 1e10;  // steps × d: a minute or two on one core
  ExponentDesign design{};
  for (const Size& size : kSizes) {
    design = {{alpha, beta, size.d, size.d}, size.width, 1e-4, size.first_mode, size.last_mode};
    const ExponentWindow window(design);
    design.eta = std::min(window.theory().step_size(kNoiseLevel, size.last_mode), kLargestStep);
    design.delta = default_delta(design.eta);
    design.seeds = kSeeds;
    design.total_steps = kSeeds * 1.5 * run_steps(window, design.eta) / kOvershoot;
    if (design.total_steps * static_cast<double>(size.d) <= kAffordable) break;
  }
  if (!std::isfinite(design.total_steps)) design.total_steps = HUGE_VAL;
  return design;
}

double estimate_seconds(const ExponentDesign& design) {
  constexpr Index kTrialSteps = 40000;
  Trainer trainer = start_run(design, 0);
  const Trajectory trial = train(trainer, {kTrialSteps});
  const int cores = std::min(core_count(), design.seeds * 3 / 2);
  return trial.stepping_seconds / static_cast<double>(trial.steps) * design.total_steps / cores;
}

Slopes measure_slopes(const ExponentDesign& design, std::uint64_t seed) {
  return run_slopes(design, seed, [](double) { return true; });
}

ExponentMeasurement measure_exponent(const ExponentDesign& design, std::uint64_t seed,
                                     const std::function<bool(double)>& keep_going) {
  if (design.seeds != kSeeds) throw std::invalid_argument("the interval is made for six seeds");
  ExponentDesign coarse = design;
  coarse.eta *= 2;

  std::mutex reporting;
  double done = 0;
  bool stopped = false;
  const auto advanced = [&](double steps) {
    const std::scoped_lock lock(reporting);
    done += steps;
    stopped = stopped || (keep_going && !keep_going(std::min(1.0, done / design.total_steps)));
    return !stopped;
  };
  // A row for each seed. The two runs of a seed share W₀, which is most of the spread.
  Eigen::Array<double, kSeeds, 1> fine, raw, rate, doubled;
  run_jobs(Index{2} * kSeeds, [&](Index job) {
    const Index n = job / 2;
    const std::uint64_t run_seed = seed * kSeeds + static_cast<std::uint64_t>(n);
    if (job % 2 == 1) {
      doubled[n] = run_slopes(coarse, run_seed, advanced).adjusted;
    } else {
      const Slopes slopes = run_slopes(design, run_seed, advanced);
      fine[n] = slopes.adjusted;
      raw[n] = slopes.raw;
      rate[n] = slopes.rate;
    }
  });

  const double measured = fine.mean();
  const double spread = std::sqrt((fine - measured).square().sum() / (kSeeds - 1) / kSeeds);
  Interval interval{measured - kStudentT * spread, measured + kStudentT * spread};
  // The bias is first order in η, so doubling η adds as much again.
  interval = allow_for(interval, doubled.mean() - measured);
  interval = allow_for(interval, ExponentWindow(design).flow_slope() -
                                     time_exponent(design.law.alpha, design.law.beta));
  using Status = ExponentMeasurement::Status;
  const bool finite = fine.allFinite() && doubled.allFinite();
  const Status status = stopped  ? Status::interrupted
                        : finite ? Status::finished
                                 : Status::diverged;
  return {status, measured, interval, raw.mean(), rate.mean()};
}

Agreement judge_exponent(const Interval& interval, double expected) {
  const double low = expected - kExponentTolerance;
  const double high = expected + kExponentTolerance;
  if (interval.low >= low && interval.high <= high) return Agreement::agrees;
  if (interval.high < low || interval.low > high) return Agreement::disagrees;
  return Agreement::undecided;
}

}  // namespace quadlaw
