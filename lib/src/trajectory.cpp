#include "quadlaw/trajectory.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>

#include "quadlaw/continuation.hpp"

namespace quadlaw {
namespace {

constexpr double kPointsPerDecade = 20;

/// A risk this many times the first one, or than 1, is a blow-up even while it is still finite.
constexpr double kBlowUp = 1e12;

/// How long to train between two calls of the observer.
constexpr double kSliceSeconds = 0.05;

}  // namespace

std::vector<Index> logarithmic_grid(Index steps, Index least_gap) {
  std::vector<Index> grid{0};
  for (int k = 0; grid.back() < steps; ++k) {
    const double next = std::round(std::pow(10.0, k / kPointsPerDecade));
    const Index step = next < static_cast<double>(steps) ? static_cast<Index>(next) : steps;
    if (step == steps || step - grid.back() >= std::max<Index>(1, least_gap)) grid.push_back(step);
  }
  return grid;
}

Index observation_gap(Index d, Index width) {
  constexpr double kFlopsPerMillisecond = 2e7;
  const auto side = static_cast<double>(std::min(d, width));
  const double cost =
      static_cast<double>(d) * static_cast<double>(width) * side / kFlopsPerMillisecond;
  return static_cast<Index>(std::clamp(cost * cost, 1.0, 4 * side));
}

Trajectory train(Trainer& trainer, const std::vector<Index>& grid, const StepObserver& keep_going) {
  Trajectory curve;
  continue_training(trainer, grid, curve, keep_going);
  return curve;
}

void continue_training(Trainer& trainer, const std::vector<Index>& grid, Trajectory& curve,
                       const StepObserver& keep_going) {
  using Clock = std::chrono::steady_clock;
  std::erase_if(curve.points, [&](const Observation& point) {
    return point.step > trainer.step() || !std::ranges::binary_search(grid, point.step);
  });
  curve.status = RunStatus::finished;
  Index slice = 16;
  for (const Index target : std::span(grid).subspan(curve.points.size())) {
    while (trainer.step() < target && curve.status == RunStatus::finished) {
      const bool whole_slice = target - trainer.step() >= slice;
      const auto start = Clock::now();
      const bool stable = trainer.advance_to(whole_slice ? trainer.step() + slice : target);
      const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
      curve.stepping_seconds += seconds;
      if (whole_slice && seconds < kSliceSeconds) slice *= 2;
      if (!stable) {
        curve.status = RunStatus::diverged;
      } else if (keep_going && !keep_going(trainer.step()) && trainer.step() < grid.back()) {
        curve.status = RunStatus::interrupted;
      }
    }
    if (curve.status == RunStatus::diverged) break;
    const Observation point = trainer.observe();
    const double first = curve.points.empty() ? point.excess_risk : curve.points[0].excess_risk;
    if (std::isfinite(point.excess_risk) && point.excess_risk <= kBlowUp * std::max(1.0, first)) {
      curve.points.push_back(point);
    } else {
      curve.status = RunStatus::diverged;
    }
    if (curve.status != RunStatus::finished) break;
  }
  curve.steps = trainer.step();
}

}  // namespace quadlaw
