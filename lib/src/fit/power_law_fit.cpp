#include "quadlaw/power_law_fit.hpp"

#include <algorithm>

#include "fit/noise.hpp"
#include "fit/window_fit.hpp"

namespace quadlaw {
namespace {

/// How far the interval reaches, over half the exponent. Above 1, the data cannot tell.
double vagueness(const PowerLawFit& result) {
  const double p = result.exponent;
  const double reach = std::max(p - result.interval.low, result.interval.high - p);
  return p > 0 && reach > 0 ? 2 * reach / p : HUGE_VAL;
}

/// The whole curve, unless it is not of the form. Then an early stretch is left out: as much as
/// makes the interval narrowest, while it allows for what remains of the departure.
PowerLawFit fit_best_window(const LearningCurve& curve) {
  constexpr int kStarts = 16;
  constexpr std::size_t kFewestPoints = 12;
  PowerLawFit best = fit::fit_window(curve, fit::Start::given);
  if (curve.empty() || (!best.departs && vagueness(best) <= 1)) return best;
  const bool departs = best.departs;
  const double span = std::log(curve.back().t) - std::log(curve.front().t);
  const double spare = span - std::min(std::log(10.0), span / 2);
  for (int k = 1; k <= kStarts; ++k) {
    const auto rest =
        fit::within(curve, {curve.front().t * std::exp(spare * k / kStarts), HUGE_VAL});
    if (rest.size() < kFewestPoints) break;
    PowerLawFit later = fit::fit_window(rest, fit::Start::after_a_transient);
    if (vagueness(later) < std::min(1.0, vagueness(best))) best = std::move(later);
  }
  best.departs = best.departs || departs;
  return best;
}

/// Seeds can differ in ways that the noise along their mean curve does not show.
void allow_for_seeds(PowerLawFit& result, const std::vector<LearningCurve>& curves) {
  fit::Array exponents(curves.size());
  for (Index n = 0; n < exponents.size(); ++n) {
    exponents[n] =
        fit::fit_window(fit::within(curves[n], result.window), fit::Start::given).exponent;
  }
  if (exponents.allFinite()) {
    result.interval = fit::hull(result.interval, fit::mean_interval(exponents, kFitConfidence));
  } else {
    result.doubt = "one of the curves has too few points in the window, or does not fall";
  }
}

}  // namespace

PowerLawFit fit_power_law(std::vector<LearningCurve> curves,
                          const std::optional<Interval>& window) {
  Interval shared = window.value_or(Interval{0, HUGE_VAL});
  for (LearningCurve& curve : curves) {
    fit::tidy(curve);
    if (curve.empty()) continue;
    shared = {std::max(shared.low, curve.front().t), std::min(shared.high, curve.back().t)};
  }
  LearningCurve pooled;
  for (const LearningCurve& curve : curves) {
    const auto part = fit::within(curve, shared);
    pooled.insert(pooled.end(), part.begin(), part.end());
  }
  if (curves.size() > 1) fit::tidy(pooled);

  PowerLawFit result =
      window ? fit::fit_window(pooled, fit::Start::given) : fit_best_window(pooled);
  if (result.doubt.empty() && curves.size() > 1) allow_for_seeds(result, curves);
  if (result.doubt.empty() && !(vagueness(result) <= 1)) {
    result.doubt = "the interval does not lie within half of a positive exponent";
  }
  return result;
}

}  // namespace quadlaw
