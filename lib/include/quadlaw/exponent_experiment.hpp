// Measures Theorem 1's time exponent with real SGD. docs/exponent.md gives the method.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "quadlaw/interval.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

/// The largest error in an exponent that still counts as agreement.
inline constexpr double kExponentTolerance = 0.025;

struct ExponentDesign {
  PowerLaw law;
  Index width;
  double init_scale;  ///< ε, the factor on W₀
  Index first_mode;   ///< the fit runs from this mode's escape time…
  Index last_mode;    ///< …to this one's
  double eta;         ///< of the main runs; those that gauge the step-size bias use twice this
  double delta;
  int seeds;
  double total_steps;  ///< over all runs
};

/// The slopes of one run.
struct Slopes {
  double adjusted;  ///< of log(risk + the tail beyond r) against log(t/L)
  double raw;       ///< of log risk against log t
  double rate;      ///< α + 2β, from the times at which the modes were half learned
};

struct ExponentMeasurement {
  enum class Status { finished, diverged, interrupted } status;
  double measured;       ///< the mean over seeds of the adjusted slope
  Interval interval;     ///< allows for seeds, step-size bias and the finite window
  double raw_slope;      ///< of log risk against log time, with no adjustment
  double rate_exponent;  ///< α + 2β, from the times at which modes were half learned
};

enum class Agreement { agrees, disagrees, undecided };

/// Needs α, β ≥ 0 and α + β > ½, and throws std::invalid_argument otherwise.
ExponentDesign design_exponent_experiment(double alpha, double beta);

/// The wall-clock seconds that the experiment would take here, from a trial of about 0.1 s.
double estimate_seconds(const ExponentDesign& design);

/// One run at the design's η. Every slope is NaN if it diverges.
Slopes measure_slopes(const ExponentDesign& design, std::uint64_t seed);

/// Runs on every core. `keep_going` is told the fraction done, one call at a time, and returns
/// false to stop.
ExponentMeasurement measure_exponent(const ExponentDesign& design, std::uint64_t seed,
                                     const std::function<bool(double)>& keep_going = {});

/// Agrees if the interval lies inside expected ± kExponentTolerance, disagrees if wholly outside.
Agreement judge_exponent(const Interval& interval, double expected);

}  // namespace quadlaw
