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
/// makes the interval narrowest, among the starts that agree with every later one (Lepski's rule).
PowerLawFit fit_best_window(const LearningCurve& curve, fit::Clock clock) {
  constexpr int kStarts = 16;
  constexpr std::size_t kFewestPoints = 12;
  PowerLawFit whole = fit::fit_window(curve, clock);
  if (curve.empty() || (!whole.departs && vagueness(whole) <= 1)) return whole;
  const double span = std::log(curve.back().t) - std::log(curve.front().t);
  const double spare = span - std::min(std::log(5.0), span / 2);
  std::optional<PowerLawFit> best;
  Interval agreed{-HUGE_VAL, HUGE_VAL};
  for (int k = kStarts; k >= 0; --k) {
    const auto rest =
        fit::within(curve, {curve.front().t * std::exp(spare * k / kStarts), HUGE_VAL});
    if (k > 0 && rest.size() < kFewestPoints) continue;
    PowerLawFit from_here = k == 0 ? whole : fit::fit_window(rest, fit::Clock::doubted);
    if (vagueness(from_here) == HUGE_VAL) continue;
    agreed = {std::max(agreed.low, from_here.interval.low),
              std::min(agreed.high, from_here.interval.high)};
    if (agreed.low > agreed.high) break;
    if (!best || vagueness(from_here) < vagueness(*best)) best = std::move(from_here);
  }
  if (best && (whole.departs || std::isnan(whole.exponent))) best->departs = true;
  return best.value_or(whole);
}

/// Seeds can differ in ways that the noise along their mean curve does not show.
void allow_for_seeds(PowerLawFit& result, const std::vector<LearningCurve>& curves) {
  fit::Array exponents(curves.size());
  for (Index n = 0; n < exponents.size(); ++n) {
    exponents[n] =
        fit::fit_window(fit::within(curves[n], result.window), fit::Clock::trusted).exponent;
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
  fit::Clock clock = fit::Clock::trusted;
  for (LearningCurve& curve : curves) {
    // A value at t = 0 may mean that the count starts one late.
    if (std::ranges::count(curve, 0, &CurvePoint::t) > 0) clock = fit::Clock::doubted;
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

  PowerLawFit result = window ? fit::fit_window(pooled, clock) : fit_best_window(pooled, clock);
  if (result.doubt.empty() && curves.size() > 1) allow_for_seeds(result, curves);
  if (result.doubt.empty() && !(vagueness(result) <= 1)) {
    result.doubt = "the exponent is not known to within half of itself";
  }
  return result;
}

}  // namespace quadlaw
