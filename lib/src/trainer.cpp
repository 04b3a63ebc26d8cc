#include "quadlaw/trainer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>
#include <utility>
#include <variant>

#include "kernel/rules.hpp"
#include "observation.hpp"

namespace quadlaw {
namespace {

void require(bool holds, const char* fault) {
  if (!holds) throw std::invalid_argument(fault);
}

void validate(const Spectrum<double>& spectrum, const Training& training,
              const Matrix<double>& weights) {
  const bool stiefel = training.algorithm == Algorithm::stiefel;
  require(weights.size() > 0, "the weights need at least one row and one column");
  require(spectrum.sigma.size() == weights.rows() && spectrum.signal.size() == weights.rows(),
          "the spectrum needs one σ and one s for each row of the weights");
  require(spectrum.sigma.allFinite() && spectrum.sigma.minCoeff() >= 0,
          "every σ must be finite and not negative");
  require(spectrum.signal.allFinite(), "every s must be finite");
  require(weights.allFinite(), "the initial weights must be finite");
  require(std::isfinite(training.rates.eta) && training.rates.eta > 0,
          "η must be finite and positive");
  require(stiefel || training.rates.delta > 0, "δ must be positive");
  require(std::isfinite(training.noise) && training.noise >= 0,
          "the noise must be finite and not negative");
  require(training.threads >= 0, "the thread count must not be negative");
  require(!stiefel || weights.cols() <= weights.rows(), "Stiefel SGD needs width ≤ d");
  require(!stiefel || training.activation == Activation::quadratic,
          "Stiefel SGD is defined for the quadratic activation only");
}

template <class T>
class Run {
 public:
  Run(const Spectrum<double>& spectrum, const Training& training, Checkpoint& from)
      : engine(spectrum, training, std::exchange(from.weights, {}), from.step),
        memory{from.bias, from.residual_scale, {1, engine.width()}},
        swept_{0, 0, {1, engine.width()}} {
    require(from.step >= 0 && from.probe.size() == engine.width(),
            "a checkpoint needs a step that is not negative, and a probe as long as the width");
    memory.probe.view() = from.probe.transpose().cast<T>();
    engine.sweep();
  }

  bool advance_to(Index step, const Training& training) {
    while (engine.step() < step && !diverged_) {
      if (engine.block().taken() == engine.block().length()) engine.sweep();
      if (engine.step() == engine.swept_step()) remember();
      diverged_ = training.algorithm == Algorithm::stiefel
                      ? !kernel::step_stiefel(engine, memory, training)
                      : !kernel::step_sgd(engine, memory, training);
    }
    return !diverged_;
  }

  Checkpoint checkpoint() {
    if (engine.step() == engine.swept_step()) remember();
    return {engine.swept_step(), engine.swept_weights().template cast<double>(), swept_.bias,
            swept_.residual_scale, swept_.probe.view().transpose().template cast<double>()};
  }

  kernel::Engine<T> engine;
  kernel::Memory<T> memory;

 private:
  void remember() {
    swept_.bias = memory.bias;
    swept_.residual_scale = memory.residual_scale;
    swept_.probe.view() = memory.probe.view();
  }

  kernel::Memory<T> swept_;  ///< as it was at engine.swept_step()
  bool diverged_ = false;
};

Checkpoint starting_point(const Training& training, Matrix<double> weights) {
  if (training.algorithm == Algorithm::stiefel && weights.size() > 0 &&
      weights.cols() <= weights.rows()) {
    constexpr double kAcceptedDefect = 1e-4;  // admits weights that were saved in float32
    require(kernel::polish(weights) < kAcceptedDefect,
            "Stiefel SGD needs initial weights with orthonormal columns");
  }
  const Index width = weights.cols();
  return {.weights = std::move(weights),
          .probe = Vector<double>::Constant(width, 1 / std::sqrt(static_cast<double>(width)))};
}

}  // namespace

struct Trainer::State {
  template <class T>
  State(const Spectrum<double>& given, const Training& settings, Checkpoint& from,
        std::in_place_type_t<Run<T>> type)
      : spectrum(given), training(settings), run(type, given, settings, from) {}

  Spectrum<double> spectrum;
  Training training;
  std::variant<Run<double>, Run<float>> run;
};

Trainer::Trainer(const Spectrum<double>& spectrum, const Training& training, Matrix<double> weights)
    : Trainer(spectrum, training, starting_point(training, std::move(weights))) {}

Trainer::Trainer(const Spectrum<double>& spectrum, const Training& training,
                 Checkpoint checkpoint) {
  validate(spectrum, training, checkpoint.weights);
  state_ =
      training.precision == Precision::float32
          ? std::make_unique<State>(spectrum, training, checkpoint, std::in_place_type<Run<float>>)
          : std::make_unique<State>(spectrum, training, checkpoint,
                                    std::in_place_type<Run<double>>);
}

Trainer::Trainer(Trainer&&) noexcept = default;
Trainer& Trainer::operator=(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

bool Trainer::advance_to(Index step) {
  const Training& training = state_->training;
  if (training.replay.read && step > training.replay.count) {
    throw std::invalid_argument(
        fmt::format("{} steps need more than the {} samples given", step, training.replay.count));
  }
  return std::visit([&](auto& run) { return run.advance_to(step, training); }, state_->run);
}

Index Trainer::step() const {
  return std::visit([](auto& run) { return run.engine.step(); }, state_->run);
}

double Trainer::bias() const {
  return std::visit([](auto& run) { return run.memory.bias; }, state_->run);
}

Matrix<double> Trainer::weights() const { return leading_rows(state_->spectrum.dimension()); }

Matrix<double> Trainer::leading_rows(Index count) const {
  require(count >= 1 && count <= state_->spectrum.dimension(), "the row count must be in 1, …, d");
  return std::visit([&](auto& run) { return quadlaw::leading_rows(run.engine, count); },
                    state_->run);
}

Observation Trainer::observe() const {
  const Training& training = state_->training;
  const Spectrum<double>& spectrum = state_->spectrum;
  const auto look = [&](auto& run) {
    if (training.algorithm == Algorithm::stiefel) return observe_stiefel(run.engine, spectrum);
    if (training.activation == Activation::quadratic)
      return observe_sgd(run.engine, spectrum, bias());
    return observe_activated(run.engine, spectrum, bias(), training.activation);
  };
  Observation observation = std::visit(look, state_->run);
  observation.overlaps = mode_overlaps();
  return observation;
}

std::vector<double> Trainer::mode_overlaps() const {
  const Spectrum<double>& spectrum = state_->spectrum;
  const Matrix<double> rows = leading_rows(std::min(kObservedModes, spectrum.dimension()));
  std::vector<double> overlaps;
  for (Index i = 0; i < rows.rows() && spectrum.signal[i] > 0; ++i) {
    overlaps.push_back(state_->training.algorithm == Algorithm::stiefel
                           ? rows.row(i).squaredNorm()
                           : spectrum.sigma[i] * rows.row(i).cwiseAbs2().mean() /
                                 spectrum.signal[i]);
  }
  return overlaps;
}

Checkpoint Trainer::checkpoint() const {
  return std::visit([](auto& run) { return run.checkpoint(); }, state_->run);
}

double training_bytes(const Training& training, double d, double width) {
  const double entry = training.precision == Precision::float32 ? 4 : 8;
  const double padded_row = entry * width + 128;
  const double longest_block = 32;
  const double samples = longest_block * (entry + (training.replay.read ? 16 : 0));
  const double spectra = 8 * 8;
  const double overlaps =
      6 * 8 * square(training.activation == Activation::quadratic ? std::min(d, width) : width);
  const double projections = (3 + std::min(d / 512, 32.0)) * longest_block * padded_row;
  return d * (padded_row + 8 * width + samples + spectra) + overlaps + projections;
}

}  // namespace quadlaw
