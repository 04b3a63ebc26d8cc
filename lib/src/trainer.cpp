#include "quadlaw/trainer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>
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
}

template <class T, template <class> class Rule>
struct Run {
  Run(const Spectrum<double>& spectrum, const Training& training, Matrix<double>& weights)
      : engine(spectrum, training, std::exchange(weights, {})), rule(engine, training) {}

  bool advance_to(Index step) {
    while (engine.step() < step) {
      if (engine.block().taken() == engine.block().length()) engine.sweep();
      if (!rule.step(engine)) return false;
    }
    return true;
  }

  kernel::Engine<T> engine;
  Rule<T> rule;
};

}  // namespace

struct Trainer::State {
  template <template <class> class Rule>
  void start(const Training& training, Matrix<double>& weights) {
    if (training.precision == Precision::float32) {
      run = std::make_unique<Run<float, Rule>>(spectrum, training, weights);
    } else {
      run = std::make_unique<Run<double, Rule>>(spectrum, training, weights);
    }
  }

  template <class Action>
  auto with_run(const Action& action) {
    return std::visit([&](auto& chosen) { return action(*chosen); }, run);
  }

  Spectrum<double> spectrum;
  Algorithm algorithm;
  Index last_step;
  std::variant<std::unique_ptr<Run<double, kernel::SgdRule>>,
               std::unique_ptr<Run<float, kernel::SgdRule>>,
               std::unique_ptr<Run<double, kernel::StiefelRule>>,
               std::unique_ptr<Run<float, kernel::StiefelRule>>>
      run;
};

Trainer::Trainer(const Spectrum<double>& spectrum, const Training& training, Matrix<double> weights)
    : state_(std::make_unique<State>()) {
  validate(spectrum, training, weights);
  state_->spectrum = spectrum;
  state_->algorithm = training.algorithm;
  state_->last_step =
      training.replay.read ? training.replay.count : std::numeric_limits<Index>::max();
  if (training.algorithm == Algorithm::stiefel) {
    state_->start<kernel::StiefelRule>(training, weights);
  } else {
    state_->start<kernel::SgdRule>(training, weights);
  }
}

Trainer::Trainer(Trainer&&) noexcept = default;
Trainer& Trainer::operator=(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

bool Trainer::advance_to(Index step) {
  if (step > state_->last_step) {
    throw std::invalid_argument(
        fmt::format("{} steps need more than the {} samples given", step, state_->last_step));
  }
  return state_->with_run([&](auto& run) { return run.advance_to(step); });
}

Index Trainer::step() const {
  return state_->with_run([](auto& run) { return run.engine.step(); });
}

double Trainer::bias() const {
  return state_->with_run([](auto& run) { return run.rule.bias(); });
}

Matrix<double> Trainer::weights() const { return leading_rows(state_->spectrum.dimension()); }

Matrix<double> Trainer::leading_rows(Index count) const {
  require(count >= 1 && count <= state_->spectrum.dimension(), "the row count must be in 1, …, d");
  return state_->with_run([&](auto& run) { return quadlaw::leading_rows(run.engine, count); });
}

Observation Trainer::observe() const {
  return state_->with_run([&](auto& run) {
    return state_->algorithm == Algorithm::stiefel
               ? observe_stiefel(run.engine, state_->spectrum)
               : observe_sgd(run.engine, state_->spectrum, run.rule.bias());
  });
}

double training_bytes(const Training& training, double d, double width) {
  const double entry = training.precision == Precision::float32 ? 4 : 8;
  const double padded_row = entry * width + 128;
  const double longest_block = kernel::Draws::kMaxSteps;
  const double samples = longest_block * (entry + (training.replay.read ? 16 : 0));
  const double spectra = 8 * 8;
  const double overlaps = 6 * 8 * square(std::min(d, width));
  const double projections = (3 + std::min(d / 256, 32.0)) * longest_block * padded_row;
  return d * (padded_row + 8 * width + samples + spectra) + overlaps + projections;
}

}  // namespace quadlaw
