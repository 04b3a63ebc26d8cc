#include "reports/figure_curves.hpp"

#include <algorithm>
#include <mutex>

#include "quadlaw/parallel.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/span_risk.hpp"

namespace quadlaw::reports::figures {
namespace {

/// The work up to this step. A reading costs about as much as 4 r_s steps.
double work_until(const Run& run, Index step) {
  const auto readings = std::ranges::lower_bound(run.grid, step) - run.grid.begin();
  return run.compute(step + 4 * run.width * readings);
}

Curve train_curve(const Run& run, int threads, const StepObserver& keep_going) {
  Curve curve;
  if (!keep_going(0)) return curve;
  const Spectrum<double> spectrum = power_law_spectrum(run.law);
  const Matrix<double> start = start_weights(run);
  Training training = run.training;
  training.threads = threads;
  Trainer trainer(spectrum, training, start);
  const auto flow_at = follow_flow(run, start);
  for (const Index step : run.grid) {
    const Trajectory leg = train(trainer, {step}, keep_going);
    curve.steps = leg.steps;
    curve.status = keep_going(leg.steps) ? leg.status : RunStatus::interrupted;
    if (curve.status != RunStatus::finished) break;
    // Stiefel SGD reports the aligned risk itself.
    const double risk = run.aligned && training.algorithm == Algorithm::sgd
                            ? span_risk(spectrum, trainer.weights())
                            : leg.points.back().excess_risk;
    curve.readings.push_back({step, risk, flow_at(step)});
  }
  return curve;
}

}  // namespace

std::vector<Curve> train_curves(const Design& design,
                                const std::function<bool(double)>& keep_going) {
  double total = 0;
  for (const Run& run : design.runs) total += work_until(run, run.grid.back());
  const auto count = static_cast<int>(design.runs.size());
  const int threads = std::max(1, core_count() / count);

  std::vector<Curve> curves(design.runs.size());
  std::mutex reporting;
  double done = 0;
  run_jobs(count, [&](Index index) {  // the long runs are listed first
    const Run& run = design.runs[index];
    Index counted_steps = 0;
    const auto reached = [&](Index step) {
      const std::scoped_lock lock(reporting);
      done += work_until(run, step) - work_until(run, counted_steps);
      counted_steps = step;
      return keep_going(done / total);
    };
    curves[index] = train_curve(run, threads, reached);
    if (curves[index].status == RunStatus::diverged) reached(run.grid.back());
  });
  return curves;
}

Fit fit_window(const Run& run, const Curve& curve) {
  if (curve.readings.empty() || curve.readings.back().step < run.window.last_step) return {};
  std::vector<double> steps;
  std::vector<double> risks;
  std::vector<double> flows;
  double gap = NAN;
  for (const Reading& reading : curve.readings) {
    if (reading.step < run.window.first_step || reading.step > run.window.last_step) continue;
    steps.push_back(static_cast<double>(reading.step));
    risks.push_back(reading.risk);
    flows.push_back(reading.flow);
    gap = std::fmax(gap, std::abs(reading.risk / reading.flow - 1));
  }
  return {-log_log_slope(steps, risks), -log_log_slope(steps, flows), gap, risks.front()};
}

RunStatus overall_status(const Design& design, const std::vector<Curve>& curves) {
  RunStatus status = RunStatus::finished;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    if (curves[i].status == RunStatus::interrupted) return RunStatus::interrupted;
    if (curves[i].status == RunStatus::diverged && !design.runs[i].may_diverge) {
      status = RunStatus::diverged;
    }
  }
  return status;
}

}  // namespace quadlaw::reports::figures
