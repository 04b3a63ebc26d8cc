// What the numeric guard watches. A feature that computes numbers adds its own here.
#include <fmt/format.h>

#include <cmath>

#include "quadlaw/activation.hpp"
#include "quadlaw/coarse_flow.hpp"
#include "quadlaw/exponent_experiment.hpp"
#include "quadlaw/exponents.hpp"
#include "quadlaw/flow.hpp"
#include "quadlaw/power_law_fit.hpp"
#include "quadlaw/sampled_alignment.hpp"
#include "quadlaw/span_risk.hpp"
#include "quadlaw/spectrum_theory.hpp"
#include "quadlaw/stiefel.hpp"
#include "quadlaw/stiefel_flow.hpp"
#include "quadlaw/theory.hpp"
#include "quadlaw/trajectory.hpp"
#include "reports/baseline.hpp"

namespace quadlaw::reports {
namespace {

// Compilers and vector widths move a float64 quantity by under 1e-13 and a float32 one by under
// 1e-5. A relative change of 1e-6 in an update rule moves some float64 ones by over 1e-7.
constexpr double kDoubleAllowance = 1e-10;
constexpr double kSingleAllowance = 1e-4;
// An iterative solution is settled only to about the root of its stopping tolerance.
constexpr double kSolverAllowance = 1e-4;

constexpr PowerLaw kWatchedLaw{0.6, 0.35, 37, 21};
constexpr Index kWatchedWidth = 11;
constexpr std::uint64_t kWatchedSeed = 0x0123456789ABCDEF;
constexpr Rates<double> kWatchedRates{0.004, 0.05};

class Watch {
 public:
  void add(const std::string& name, double value, Precision precision = Precision::float64) {
    quantities.push_back(
        {name, value, precision == Precision::float64 ? kDoubleAllowance : kSingleAllowance});
  }

  void add_solved(const std::string& name, double value) {
    quantities.push_back({name, value, kSolverAllowance});
  }

  /// Every entry counts, and each with its own weight, so signs and places matter too.
  void add_matrix(const std::string& name, const Matrix<double>& a,
                  Precision precision = Precision::float64) {
    const Vector<double> pattern = Vector<double>::LinSpaced(a.size(), -1, 2) * a.cwiseAbs().mean();
    add(name, (a.reshaped() - pattern).norm(), precision);
  }

  std::vector<Quantity> quantities;
};

void watch_sampler(Watch& watch) {
  const Steps steps{(Index{1} << 32) - 2, 5};
  const Matrix<double> draws = normals({kWatchedSeed}, 4, steps);
  for (Index i = 0; i < 4; ++i) watch.add(fmt::format("sampler.normal_{}", i), draws(i, i));
  watch.add_matrix("sampler.float32", normals<float>({kWatchedSeed}, 9, steps).cast<double>(),
                   Precision::float32);
  watch.add_matrix("sampler.samples",
                   draw_samples(power_law_spectrum(kWatchedLaw), 0.3, kWatchedSeed, steps));
  watch.add_matrix("sampler.gaussian_weights", gaussian_weights(9, 5, kWatchedSeed, 0.5));
  watch.add_matrix("sampler.haar_weights", haar_weights(9, 5, kWatchedSeed));
}

void watch_run(Watch& watch, const std::string& name, const PowerLaw& law, Index width,
               const Training& training) {
  const bool stiefel = training.algorithm == Algorithm::stiefel;
  Trainer trainer(power_law_spectrum(law), training,
                  stiefel ? haar_weights(law.d, width, kWatchedSeed)
                          : gaussian_weights(law.d, width, kWatchedSeed));
  for (const Observation& point : train(trainer, {0, 45, 700}).points) {
    watch.add(fmt::format("{}.risk_at_{}", name, point.step), point.excess_risk,
              training.precision);
  }
  watch.add_matrix(name + ".weights", trainer.weights(), training.precision);
  watch.add(name + ".first_overlap", trainer.mode_overlaps().front(), training.precision);
  if (!stiefel) watch.add(name + ".bias", trainer.bias(), training.precision);
}

void watch_kernel(Watch& watch, int threads) {
  Training training{.rates = kWatchedRates, .noise = 0.3, .seed = kWatchedSeed, .threads = threads};
  for (const Algorithm algorithm : {Algorithm::stiefel, Algorithm::sgd}) {
    const std::string name = algorithm == Algorithm::sgd ? "sgd" : "stiefel";
    training.algorithm = algorithm;
    training.precision = Precision::float32;
    watch_run(watch, name + ".float32", kWatchedLaw, kWatchedWidth, training);
    training.precision = Precision::float64;
    watch_run(watch, name + ".float64", kWatchedLaw, kWatchedWidth, training);
    watch_run(watch, name + ".threaded", {0.35, 0.6, 523, 300}, 131, training);
  }
  for (const Activation activation : kActivations) {
    training.activation = activation;
    if (activation == Activation::quadratic) continue;
    watch_run(watch, std::string(laws(activation).name), kWatchedLaw, kWatchedWidth, training);
  }
}

void watch_literal_steps(Watch& watch) {
  const auto spectrum = power_law_spectrum(kWatchedLaw);
  const Matrix<double> samples = draw_samples(spectrum, 0.3, kWatchedSeed, {0, 200});
  Matrix<double> frame = haar_weights(kWatchedLaw.d, kWatchedWidth, kWatchedSeed);
  Student<Matrix<double>> student{frame, 0, kWatchedWidth};
  watch.add_matrix("literal.tangent_step", tangent_step(frame, sample_at(samples, 0), 0.5));
  for (Index step = 0; step < samples.cols(); ++step) {
    student = sgd_step(student, sample_at(samples, step), kWatchedRates);
    frame = stiefel_step(frame, sample_at(samples, step), kWatchedRates.eta);
  }
  watch.add_matrix("literal.sgd.weights", student.weights);
  watch.add("literal.sgd.bias", student.bias);
  watch.add_matrix("literal.stiefel.weights", frame);
}

void watch_theory(Watch& watch) {
  const auto spectrum = power_law_spectrum(kWatchedLaw);
  const auto risks = population_flow(
      spectrum, gaussian_weights(kWatchedLaw.d, kWatchedWidth, kWatchedSeed), {3, 30});
  watch.add("flow.population_at_3", risks[0]);
  watch.add("flow.population_at_30", risks[1]);
  watch.add("flow.coarse_at_30",
            CoarseFlow(spectrum, gaussian_weights(kWatchedLaw.d, kWatchedWidth, kWatchedSeed))
                .advance_to(30));
  watch.add_matrix("flow.ideal", ideal_flow(spectrum, 0.01, 500));

  const Theory theory({0.6, 0.35, 1000000, 50000}, 0.1);
  watch.add("theory.effective_dimension", theory.effective_dimension());
  watch.add("theory.rank_floor", theory.rank_floor(100));
  watch.add("theory.escape_time", theory.escape_time(7));
  watch.add("theory.stiefel_escape_time", theory.stiefel_escape_time(7, 100));
  watch.add("theory.flow_risk", theory.flow_risk(3e5, 60000));
  watch.add("theory.time_exponent", time_exponent(0.6, 0.35));
  for (const Algorithm algorithm : {Algorithm::sgd, Algorithm::stiefel}) {
    const Schedule plan = Theory({0.6, 0.35, 300, 200}).schedule(algorithm, 16, 0.5);
    const std::string name = algorithm == Algorithm::sgd ? "schedule.sgd" : "schedule.stiefel";
    watch.add(name + ".eta", plan.rates.eta);
    watch.add(name + ".delta", plan.rates.delta);
    watch.add(name + ".time", plan.time);
  }
}

void watch_given_spectrum(Watch& watch) {
  const SpectrumTheory theory(normalised_spectrum(Vector<double>::LinSpaced(40, 3, 0.1),
                                                  Vector<double>::LinSpaced(40, -1, 2).cwiseAbs()),
                              0.5);
  const Schedule plan = theory.schedule(Algorithm::sgd, 8, 0.5);
  watch.add("spectrum.rank_floor", theory.rank_floor(8));
  watch.add("spectrum.escape_time", theory.escape_time(Algorithm::sgd, {2, 0.3}, 8));
  watch.add("spectrum.flow_risk", theory.flow_risk(4, 8));
  watch.add("spectrum.eta", plan.rates.eta);
  watch.add("spectrum.delta", plan.rates.delta);
  watch.add("spectrum.time", plan.time);
}

void watch_fit(Watch& watch) {
  const Matrix<double> noise = normals({kWatchedSeed}, 2, {0, 400});
  std::vector<LearningCurve> seeds(noise.rows());
  for (Index n = 0; n < noise.rows(); ++n) {
    double drift = 0;
    for (Index i = 0; i < noise.cols(); ++i) {
      const auto t = static_cast<double>(square(i + 1));
      drift = 0.7 * drift + 0.01 * noise(n, i);
      seeds[n].push_back({t, (std::min(3 * std::pow(t, -0.5), 1.0) + 0.01) * (1 + drift)});
    }
  }
  const PowerLawFit chosen = fit_power_law({seeds[0]});
  const PowerLawFit both = fit_power_law(seeds, Interval{100, 1e5});
  for (const auto& [name, fit] : {std::pair{"fit.one", chosen}, std::pair{"fit.seeds", both}}) {
    watch.add_solved(fmt::format("{}.exponent", name), fit.exponent);
    watch.add_solved(fmt::format("{}.low", name), fit.interval.low);
    watch.add_solved(fmt::format("{}.high", name), fit.interval.high);
    watch.add_solved(fmt::format("{}.value_at_1000", name), fit.at(1000));
  }
  watch.add("fit.one.window_start", chosen.window.low);
  watch.add("fit.local_slope", binned_curve(seeds[0]).at(20).local_slope);
}

void watch_alignment(Watch& watch) {
  const auto spectrum = power_law_spectrum(kWatchedLaw);
  const Matrix<double> frame = haar_weights(kWatchedLaw.d, kWatchedWidth, kWatchedSeed);
  const auto risks = stiefel_flow(spectrum, frame, {5, 1e4});
  watch.add("alignment.ideal_risk", span_risk(spectrum, frame));
  watch.add("flow.stiefel_at_5", risks[0]);
  watch.add("flow.stiefel_at_10000", risks[1]);

  const AlignmentData data = draw_alignment_data(spectrum, frame, {200, 0.3, kWatchedSeed});
  watch.add_matrix("alignment.features", data.features);
  watch.add_matrix("alignment.labels", data.labels);
  watch.add("alignment.gap", alignment_gap(data, frame.topLeftCorner(kWatchedWidth, 2), 5));
  const Alignment fit = solve_alignment(data, 1, {.tolerance = 1e-10});
  watch.add_solved("alignment.risk", excess_risk(spectrum, frame, fit));
  watch.add("alignment.chosen_lambda", tune_alignment(data).fit.lambda);
}

void watch_exponent(Watch& watch) {
  watch.add("exponent.design_steps", design_exponent_experiment(0.6, 0.35).total_steps);
  const auto result = measure_exponent({{0.5, 0.5, 8, 8}, 8, 0.1, 2, 4, 0.004, 0.05, 6, 1e5}, 1);
  watch.add("exponent.measured", result.measured);
  watch.add("exponent.low", result.interval.low);
  watch.add("exponent.high", result.interval.high);
  watch.add("exponent.rate",
            measure_slopes({{0.5, 0.5, 16, 16}, 16, 0.01, 2, 4, 0.004, 0.05}, 1).rate);
  watch.add("exponent.raw_slope", result.raw_slope);
}

}  // namespace

std::vector<Quantity> measure_quantities(int threads) {
  Watch watch;
  watch_sampler(watch);
  watch_kernel(watch, threads);
  watch_literal_steps(watch);
  watch_theory(watch);
  watch_given_spectrum(watch);
  watch_fit(watch);
  watch_alignment(watch);
  watch_exponent(watch);
  return watch.quantities;
}

}  // namespace quadlaw::reports
