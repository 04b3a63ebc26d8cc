// Spectra, sums, flows and fits.
#include "quadlaw/alignment.hpp"
#include "quadlaw/coarse_flow.hpp"
#include "quadlaw/flow.hpp"
#include "quadlaw/power_law_fit.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/stiefel_flow.hpp"
#include "quadlaw/theory.hpp"
#include "verify/accuracy/trials.hpp"

namespace quadlaw::verify::accuracy {
namespace {

double spectrum_error(Trial& trial) {
  const PowerLaw law = trial.law(1, 40);
  return relative_error(power_law_spectrum(law).signal, power_law_spectrum<Real>(law).signal);
}

double power_sum_error(Trial& trial) {
  const double q = trial.number("exponent", 0.05, 4);
  const Index last = trial.count("terms", 1, 400);
  Real sum = 0;
  for (Index i = 1; i <= last; ++i) sum += pow(Real(i), Real(-q));
  return relative_error(power_sum(q, 1, static_cast<double>(last)), sum);
}

double escape_error(Trial& trial) {
  const Mode<double> mode{trial.number("σ", 1e-3, 1), trial.number("s", 1e-3, 1)};
  const double start = trial.number("ℓ₀", 1e-15, 1e-4);
  return relative_error(escape_time(mode, start),
                        escape_time<Real>({mode.sigma, mode.signal}, start));
}

double shortfall_error(Trial& trial) {
  const Mode<double> mode{trial.number("σ", 0.1, 1), trial.number("s", 0.1, 1)};
  const double start = trial.number("ℓ₀", 1e-15, 1e-2);
  const double time = trial.number("t", 0.1, 100);
  const Real reference = logistic_shortfall<Real>({mode.sigma, mode.signal}, start, time);
  return static_cast<double>(abs(logistic_shortfall(mode, start, time) - reference) / mode.signal);
}

double ideal_flow_error(Trial& trial) {
  constexpr Index kSteps = 100;
  const Spectrum<double> spectrum = power_law_spectrum(trial.law(2, 8));
  const double eta = trial.number("η", 1e-3, 0.5);
  RealMatrix levels = spectrum.sigma.cast<Real>() / Real(spectrum.dimension());
  for (Index i = 0; i < levels.size(); ++i) {
    for (Index n = 0; n < kSteps; ++n) {
      levels(i) = ideal_step<Real>(levels(i), {spectrum.sigma[i], spectrum.signal[i]}, eta);
    }
  }
  return relative_error(ideal_flow(spectrum, eta, kSteps), levels);
}

enum class Flow { population, coarse, stiefel };

/// For the population flow, the reference takes midpoint steps short enough to leave about 1e-5.
template <Flow kFlow>
double flow_error(Trial& trial) {
  const PowerLaw law = trial.law(4, 6);
  const Index width = trial.count("r_s", 1, 3);
  const Matrix<double> start = gaussian_weights(law.d, width, trial.seed(), 0.5);
  const double time = trial.number("t", 1, 8);
  const Spectrum<double> spectrum = power_law_spectrum(law);
  const Teacher<RealMatrix> teacher = precise(spectrum);
  RealMatrix w = start.cast<Real>();
  if (kFlow == Flow::stiefel) {
    for (Index i = 0; i < law.d; ++i) w.row(i) *= exp(Real(time) * spectrum.mode(i).rate());
    return static_cast<double>(
        abs(stiefel_flow(spectrum, start, {time})[0] - aligned_risk(overlaps(teacher, w))));
  }
  constexpr int kSteps = 800;
  const Real h = Real(time) / kSteps;
  for (int n = 0; n < kSteps; ++n) {
    const RealMatrix middle = w + h / 2 * population_drift(teacher, w, Real(width));
    w += h * population_drift(teacher, middle, Real(width));
  }
  const double risk = kFlow == Flow::coarse ? CoarseFlow(spectrum, start).advance_to(time)
                                            : population_flow(spectrum, start, {time})[0];
  return static_cast<double>(abs(risk - matrix_error(overlaps(teacher, w), Real(width))));
}

/// The exponent that comes back from a curve made in high precision.
template <bool kWithFloor>
double fit_error(Trial& trial) {
  const double p = trial.number("p", 0.1, 2);
  const double floor = kWithFloor ? trial.number("floor", 1e-4, 1) : 0;
  const auto times = log_spaced(1, 1e4, static_cast<int>(trial.count("points", 10, 200)));
  std::vector<double> values;
  LearningCurve curve;
  for (const double t : times) {
    values.push_back(static_cast<double>(pow(Real(t), Real(-p)) + floor));
    curve.push_back({t, values.back()});
  }
  return relative_error(
      kWithFloor ? fit_power_law({curve}).exponent : -log_log_slope(times, values), p);
}

}  // namespace

std::vector<Routine> theory_routines() {
  const std::string steps = "1; includes the error of its time steps";
  return {{"power_law_spectrum", "‖S*‖", rounding(1), 50, spectrum_error},
          {"power_sum", "the sum", rounding(1), 50, power_sum_error},
          {"escape_time", "the time", rounding(1), 300, escape_error},
          {"logistic_shortfall", "s", rounding(1), 300, shortfall_error},
          {"ideal_flow", "‖L‖, after 100 steps", rounding(100), 30, ideal_flow_error},
          {"stiefel_flow", "1", rounding(6), 50, flow_error<Flow::stiefel>},
          {"population_flow", steps, 1e-3, 6, flow_error<Flow::population>},
          {"CoarseFlow", steps, 1e-2, 6, flow_error<Flow::coarse>},
          {"log_log_slope", "the slope", rounding(10), 30, fit_error<false>},
          {"fit_power_law, the exponent", "p; includes the error of binning", 1e-5, 12,
           fit_error<true>}};
}

}  // namespace quadlaw::verify::accuracy
