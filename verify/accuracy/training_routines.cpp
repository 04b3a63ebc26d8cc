// The sampler, the literal steps, the kernel and the risks.
#include "quadlaw/activation.hpp"
#include "quadlaw/activation_formulas.hpp"
#include "quadlaw/alignment.hpp"
#include "quadlaw/span_risk.hpp"
#include "quadlaw/stiefel.hpp"
#include "quadlaw/trainer.hpp"
#include "verify/accuracy/trials.hpp"

namespace quadlaw::verify::accuracy {
namespace {

constexpr Index kLargest = 12;
constexpr Index kKernelSteps = 40;

struct Setup {
  Setup(Trial& trial, Algorithm algorithm)
      : law(trial.law(6, kLargest)), width(trial.count("r_s", 1, 4)), seed(trial.seed()) {
    student = {algorithm == Algorithm::sgd ? gaussian_weights(law.d, width, seed)
                                           : haar_weights(law.d, width, seed),
               0, static_cast<double>(width)};
  }

  PowerLaw law;
  Index width;
  std::uint64_t seed;
  Spectrum<double> spectrum = power_law_spectrum(law);
  Student<Matrix<double>> student;
};

template <class T>
double normal_error(Trial& trial) {
  const Stream stream{trial.seed()};
  const Index coordinate = trial.count("coordinate", 0, 63);
  const Index step = trial.count("step", 0, Index{1} << 40);
  const Real reference = reference_normal(stream, coordinate, step);
  const double draw = normals<T>(stream, coordinate + 1, {step, 1})(coordinate);
  // Rounding the uniform to float32 moves a small radius by ε/radius.
  const Real scale = std::is_same_v<T, float> ? 1 + 1 / abs(reference) : Real(1);
  return static_cast<double>(abs(draw - reference) / scale);
}

double label_error(Trial& trial) {
  const Setup s(trial, Algorithm::sgd);
  const auto reference = make_sample<RealMatrix, RealMatrix>(
      precise(s.spectrum), normals({s.seed}, s.law.d, {0, 1}).cast<Real>(), 0);
  const double label = draw_samples(s.spectrum, 0, s.seed, {0, 1})(s.law.d);
  return static_cast<double>(abs(label - reference.y) / (1 + abs(reference.y)));
}

double frame_error(Trial& trial) {
  const RealMatrix frame = Setup(trial, Algorithm::stiefel).student.weights.cast<Real>();
  const RealMatrix gram = frame.transpose() * frame;
  return relative_error(Matrix<double>::Identity(gram.rows(), gram.rows()), gram);
}

template <Algorithm kAlgorithm>
double literal_error(Trial& trial) {
  const Setup s(trial, kAlgorithm);
  const double eta = trial.number("η", 1e-4, 1);
  const auto sample = sample_at(draw_samples(s.spectrum, 0, s.seed, {0, 1}), 0);
  if (kAlgorithm == Algorithm::stiefel) {
    return relative_error(stiefel_step(s.student.weights, sample, eta),
                          stiefel_step(precise(s.student).weights, precise(sample), eta));
  }
  return relative_error(sgd_step(s.student, sample, {eta, 1}).weights,
                        sgd_step(precise(s.student), precise(sample), {eta, 1}).weights);
}

/// Against one-sample steps on the same samples.
template <class Phi>
double kernel_error(Trial& trial, Training training) {
  const Setup s(trial, training.algorithm);
  training.rates = {trial.number("η", 1e-4, 3e-3), 0.1};
  training.seed = s.seed;
  Trainer trainer(s.spectrum, training, s.student.weights);
  trainer.advance_to(kKernelSteps);
  const auto samples = draw_samples(s.spectrum, 0, s.seed, {0, kKernelSteps}, training.activation);
  const Rates<Real> rates{training.rates.eta, training.rates.delta};
  Student<RealMatrix> reference = precise(s.student);
  for (Index n = 0; n < kKernelSteps; ++n) {
    const Sample<RealMatrix> sample = precise(sample_at(samples, n));
    if (training.algorithm == Algorithm::stiefel) {
      reference.weights = stiefel_step(reference.weights, sample, rates.eta);
    } else {
      reference = activated_step(Phi::value, Phi::slope, reference, sample, rates);
    }
  }
  return relative_error(trainer.weights(), reference.weights);
}

double risk_error(Trial& trial) {
  const Setup s(trial, Algorithm::sgd);
  const Real reference = excess_risk(precise(s.spectrum), precise(s.student));
  const double risk =
      Trainer(s.spectrum, {.rates = {1, 1}}, s.student.weights).observe().excess_risk;
  return static_cast<double>(abs(risk - reference) / (1 + reference));
}

double aligned_error(Trial& trial) {
  const Setup s(trial, Algorithm::stiefel);
  const Real reference = aligned_risk(overlaps(precise(s.spectrum), precise(s.student).weights));
  return static_cast<double>(abs(span_risk(s.spectrum, s.student.weights) - reference));
}

template <class Phi, Activation kActivation>
double moment_error(Trial& trial) {
  const double v = trial.number("Var a", 1e-4, 10);
  const double w = trial.number("Var b", 1e-4, 10);
  const double c = (trial.number("1 + correlation", 0.1, 1.99) - 1) * std::sqrt(v * w);
  const Real scale = sqrt(Phi::product_mean(v, v, v) * Phi::product_mean(w, w, w));
  return static_cast<double>(
      abs(laws(kActivation).product_mean({v, w, c}) - Phi::product_mean(v, w, c)) / scale);
}

template <class Phi>
void add_kernel(std::vector<Routine>& routines, const std::string& name, Training training) {
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    const bool single = precision == Precision::float32;
    const double size = std::sqrt(kKernelSteps);
    training.precision = precision;
    routines.push_back({"Trainer, " + name + (single ? ", float32" : ", float64"),
                        "‖W‖, after " + std::to_string(kKernelSteps) + " steps",
                        single ? rounding<float>(size) : rounding(size), 12,
                        [=](Trial& trial) { return kernel_error<Phi>(trial, training); }});
  }
}

}  // namespace

std::vector<Routine> training_routines() {
  using formulas::Gelu, formulas::Relu2, formulas::Square;
  std::vector<Routine> routines{
      {"normals, float64", "1", rounding(1), 2000, normal_error<double>},
      {"normals, float32", "1 + 1/|draw|", rounding<float>(1), 2000, normal_error<float>},
      {"draw_samples, the label", "1 + |y|", rounding(kLargest), 100, label_error},
      {"haar_weights, WᵀW", "‖I‖", rounding(1), 100, frame_error},
      {"sgd_step", "‖W‖", rounding(kLargest), 100, literal_error<Algorithm::sgd>},
      {"stiefel_step", "‖W‖", rounding(kLargest), 100, literal_error<Algorithm::stiefel>}};
  add_kernel<Square<Real>>(routines, "SGD", {});
  add_kernel<Square<Real>>(routines, "Stiefel SGD", {Algorithm::stiefel});
  add_kernel<Relu2<Real>>(routines, "relu2", {.activation = Activation::relu2});
  add_kernel<Gelu<Real>>(routines, "gelu", {.activation = Activation::gelu});
  const std::string by_moments = "(Eφ(a)² Eφ(b)²)^½";
  routines.insert(routines.end(), {{"Trainer::observe, the excess risk", "1 + risk",
                                    rounding(kLargest), 100, risk_error},
                                   {"span_risk", "1", rounding(kLargest), 100, aligned_error},
                                   {"Eφ(a)φ(b), relu2", by_moments, rounding(1), 300,
                                    moment_error<Relu2<Real>, Activation::relu2>},
                                   {"Eφ(a)φ(b), gelu", by_moments, rounding(1), 300,
                                    moment_error<Gelu<Real>, Activation::gelu>}});
  return routines;
}

}  // namespace quadlaw::verify::accuracy
