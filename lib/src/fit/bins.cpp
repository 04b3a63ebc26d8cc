#include "fit/bins.hpp"

#include <algorithm>
#include <stdexcept>

#include "quadlaw/regression.hpp"

namespace quadlaw {
namespace fit {

void tidy(LearningCurve& curve) {
  if (!std::ranges::all_of(curve,
                           [](auto p) { return std::isfinite(p.t) && std::isfinite(p.y); })) {
    throw std::invalid_argument("a curve to fit must have finite values");
  }
  std::erase_if(curve, [](const CurvePoint& point) { return point.t <= 0; });
  std::ranges::stable_sort(curve, {}, &CurvePoint::t);
}

std::span<const CurvePoint> within(std::span<const CurvePoint> curve, const Interval& window) {
  const auto first = std::ranges::lower_bound(curve, window.low, {}, &CurvePoint::t);
  return {first, std::ranges::upper_bound(first, curve.end(), window.high, {}, &CurvePoint::t)};
}

Bins::Bins(std::span<const CurvePoint> curve) {
  constexpr int kBins = 48;
  const double origin = std::log(curve.back().t);
  const double span = origin - std::log(curve.front().t);
  std::vector<std::span<const CurvePoint>> groups;
  for (int k = kBins - 1; k >= 0; --k) {
    const auto group = within(curve, {0, k == 0 ? HUGE_VAL : std::exp(origin - span * k / kBins)});
    if (!group.empty()) groups.push_back(group);
    curve = curve.subspan(group.size());
  }
  for (Array* column : {&y, &count, &first_u, &last_u, &lower_node, &upper_node, &lower_weight}) {
    column->resize(std::ssize(groups));
  }
  for (Index b = 0; b < size(); ++b) {
    const auto& group = groups[b];
    const Index n = std::ssize(group);
    const Array u = Array::NullaryExpr(n, [&](Index i) { return std::log(group[i].t) - origin; });
    count[b] = static_cast<double>(n);
    y[b] = Array::NullaryExpr(n, [&](Index i) { return group[i].y; }).mean();
    first_u[b] = u[0];
    last_u[b] = u[n - 1];
    // The nodes and weights that have the points' first three moments.
    const double mean = u.mean();
    const double spread = std::sqrt((u - mean).square().mean());
    const double lean = spread > 0 ? ((u - mean) / spread).cube().mean() / 2 : 0;
    const double reach = std::hypot(1.0, lean);
    lower_node[b] = mean + spread * (lean - reach);
    upper_node[b] = mean + spread * (lean + reach);
    lower_weight[b] = (1 + lean / reach) / 2;
  }
}

}  // namespace fit

std::vector<CurveBin> binned_curve(LearningCurve curve) {
  constexpr Index kNeighbours = 3;
  fit::tidy(curve);
  if (curve.empty()) return {};
  const fit::Bins bins(curve);
  const fit::Array t = curve.back().t * bins.mean_of([](double u) { return u; }).exp();
  std::vector<CurveBin> result;
  for (Index b = 0; b < bins.size(); ++b) {
    const Index first = std::max<Index>(0, b - kNeighbours);
    const Index end = std::min(bins.size(), b + kNeighbours + 1);
    result.push_back({t[b], bins.y[b],
                      -log_log_slope({t.data() + first, t.data() + end},
                                     {bins.y.data() + first, bins.y.data() + end})});
  }
  return result;
}

}  // namespace quadlaw
