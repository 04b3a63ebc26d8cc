#include "reports/figure_design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "quadlaw/coarse_flow.hpp"
#include "quadlaw/exponents.hpp"
#include "quadlaw/stiefel_flow.hpp"
#include "quadlaw/theory.hpp"

namespace quadlaw::reports::figures {
namespace {

/// The even part of an activation, as the quadratic model with three factors.
struct EvenPart {
  double start = 1;  ///< on W₀
  double speed = 1;  ///< on time
  double share = 1;  ///< on the risk
};

// The even part of max(u, 0)² is u²/2. The whole has variance 5/4 where the square has 2, so the
// teacher is scaled up by g = (8/5)^½. The factors are then g^−½, g/4 and g²/4.
const double kReluGain = std::sqrt(1.6);
const EvenPart kReluPart{1 / std::sqrt(kReluGain), kReluGain / 4, square(kReluGain) / 4};

struct Pace {
  int first;     ///< the window opens at this mode's escape…
  int last;      ///< …and closes at this one's
  int end;       ///< the run ends at this one's
  int points;    ///< in the window
  double c = 0;  ///< η · trΣ · Σ s_i up to `last`, which sets the gap between SGD and its flow
};

/// The step at which theory has this mode half learned. After alignment that is when it enters the
/// span of W, so the Stiefel flow's clock serves both algorithms.
double escape_step(const Run& run, int mode) {
  const Theory theory(run.law);
  const double time = run.aligned ? theory.stiefel_escape_time(mode, run.width)
                      : run.flow == Flow::second_hermite
                          ? Theory(run.law, kReluPart.start).escape_time(mode) / kReluPart.speed
                          : theory.escape_time(mode);
  return time / run.training.rates.eta;
}

/// Adds the window, and a grid through its ends that is even in log from well before any escape.
Run scheduled(Run run, const Pace& pace, double end_step) {
  const double first = escape_step(run, pace.first);
  const double ratio = std::pow(escape_step(run, pace.last) / first, 1.0 / (pace.points - 1));
  const auto step = [&](int k) -> Index { return std::llround(first * std::pow(ratio, k)); };
  run.window = {pace.first, pace.last, step(0), step(pace.points - 1)};
  run.grid = {0};
  const double earliest = escape_step(run, 1) / 10;
  const Index end = std::llround(end_step);
  for (auto k = static_cast<int>(std::log(earliest / first) / std::log(ratio)); step(k) < end;
       ++k) {
    if (step(k) > run.grid.back()) run.grid.push_back(step(k));
  }
  run.grid.push_back(end);
  return run;
}

Training training_at(double eta, std::uint64_t seed) {
  return {.precision = Precision::float32, .rates = {eta, default_delta(eta)}, .seed = seed};
}

Run sgd_run(const PowerLaw& law, Index width, Activation activation, const Pace& pace,
            std::uint64_t seed) {
  Run run{fmt::format("beta{}-width{}", law.beta, width), law, width,
          training_at(Theory(law).step_size(pace.c, pace.last), seed),
          activation == Activation::quadratic ? Flow::population : Flow::second_hermite};
  run.training.activation = activation;
  return scheduled(run, pace, escape_step(run, pace.end));
}

/// Figure 1's three spectra. Figure 3 takes the first two.
std::array<PowerLaw, 3> spectra(bool full) {
  const Index d = full ? 2048 : 256;
  return {{{0.6, 0.1, d, d / 2}, {0.35, 0.35, d, d / 2}, {0.1, 0.6, d, d / 2}}};
}

std::vector<Run> figure1_runs(bool full, std::uint64_t seed) {
  const Pace pace = full ? Pace{3, 32, 40, 25, 0.15} : Pace{3, 8, 10, 9, 0.05};
  std::vector<Run> runs;
  for (const PowerLaw& law : spectra(full)) {
    for (const Index width : {128, 152, 181, 215}) {
      runs.push_back(sgd_run(law, full ? width : width / 4, Activation::quadratic, pace, seed));
    }
  }
  return runs;
}

std::vector<Run> figure2_runs(bool full, std::uint64_t seed) {
  const PowerLaw law{0.35, 0.35, full ? 16384 : 1024, full ? 2048 : 128};
  const Pace pace{2, 8, 10, 6};
  const double trace = Theory(law).effective_dimension();
  const double small = (full ? 4 : 0.25) / static_cast<double>(law.d);
  const double middle = (full ? 1 : 0.25) / trace;
  const double large = 4 / trace;
  const auto at = [&](const char* name, Algorithm algorithm, double eta) {
    Run run{name, law, full ? 512 : 32, training_at(eta, seed),
            algorithm == Algorithm::stiefel ? Flow::stiefel : Flow::none};
    run.training.algorithm = algorithm;
    run.aligned = true;
    run.may_diverge = algorithm == Algorithm::sgd && eta > small;
    // The large step gets as many samples as the middle one, so that staying stable means more.
    return scheduled(run, pace, escape_step(run, pace.end) * std::max(1.0, eta / middle));
  };
  std::vector<Run> runs{
      at("stiefel-small", Algorithm::stiefel, small), at("sgd-small", Algorithm::sgd, small),
      at("stiefel-large", Algorithm::stiefel, large), at("sgd-large", Algorithm::sgd, large),
      at("sgd-middle", Algorithm::sgd, middle)};
  // All curves begin at one step.
  const Index first = runs[2].grid[1];
  for (Run& run : runs) {
    if (first < run.grid[1]) run.grid.insert(run.grid.begin() + 1, first);
  }
  return runs;
}

std::vector<Run> figure3_runs(bool full, std::uint64_t seed) {
  const Pace pace = full ? Pace{3, 16, 32, 19, 0.15} : Pace{3, 8, 10, 9, 0.05};
  const auto laws = spectra(full);
  const Index width = full ? 128 : 32;
  return {sgd_run(laws[0], width, Activation::relu2, pace, seed),
          sgd_run(laws[1], width, Activation::relu2, pace, seed)};
}

}  // namespace

double Run::predicted_slope() const { return time_exponent(law.alpha, law.beta); }

Design design_figure(int number, verify::Tier tier, std::uint64_t seed) {
  constexpr std::array planners{figure1_runs, figure2_runs, figure3_runs};
  constexpr std::array subjects{"SGD on the quadratic network", "SGD and Stiefel SGD",
                                "SGD on squared ReLU"};
  const auto index = static_cast<std::size_t>(number - 1);
  const bool full = tier == verify::Tier::paper;
  const std::vector<Run> runs = planners.at(index)(full, seed);
  return {number, tier,
          fmt::format("Figure {}{}: {}, d = {}, r = {}", number, full ? "" : " at reduced size",
                      subjects.at(index), runs.front().law.d, runs.front().law.r),
          runs};
}

Matrix<double> start_weights(const Run& run) {
  return run.training.algorithm == Algorithm::stiefel
             ? haar_weights(run.law.d, run.width, run.training.seed)
             : gaussian_weights(run.law.d, run.width, run.training.seed);
}

std::function<double(Index)> follow_flow(const Run& run, const Matrix<double>& start) {
  const Spectrum<double> spectrum = power_law_spectrum(run.law);
  if (run.flow == Flow::none) return [](Index) { return std::nan(""); };
  if (run.flow == Flow::stiefel) {
    return [=](Index step) { return stiefel_flow(spectrum, start, {run.time(step)}).front(); };
  }
  const EvenPart part = run.flow == Flow::second_hermite ? kReluPart : EvenPart{};
  return [=, flow = CoarseFlow(spectrum, part.start * start)](Index step) mutable {
    return part.share * flow.advance_to(part.speed * run.time(step));
  };
}

}  // namespace quadlaw::reports::figures
