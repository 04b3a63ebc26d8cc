// The two algorithms on the blocked kernel. Their coefficients come from the literal formulas.
#pragma once

#include <cmath>
#include <stdexcept>

#include "kernel/engine.hpp"
#include "quadlaw/sgd.hpp"
#include "quadlaw/stiefel.hpp"

namespace quadlaw::kernel {

template <class T>
class SgdRule {
 public:
  SgdRule(Engine<T>& engine, const Training& training) : rates_(training.rates) { engine.sweep(); }

  double bias() const { return bias_; }

  /// Takes one step, or returns false because the run has diverged.
  bool step(Engine<T>& engine) {
    Block<T>& block = engine.block();
    const auto width = static_cast<double>(engine.width());
    const double rho = block.label() - prediction(block.squared_activity(), width, bias_);
    if (engine.step() == 0) scale_ += std::abs(rho);
    scale_ = std::max(scale_, std::abs(block.label()));
    if (!(std::abs(rho) < kBlowUp * scale_)) return false;
    const auto coefficients = sgd_coefficients(rho, bias_, rates_);
    bias_ = coefficients.bias;
    block.take(0, coefficients.gain);
    return true;
  }

 private:
  /// A residual this many times the first one, and every label so far, does not come back.
  static constexpr double kBlowUp = 1e8;

  Rates<double> rates_;
  double bias_ = 0;
  double scale_ = 1;
};

// The rank-one step assumes WᵀW = I and does not restore it: a rounding error E goes to AEA, with
// A = I + μuuᵀ. That grows exponentially once W holds most of the variance of x. A probe vector
// goes through the same factors, and W is polished when the probe says that E may have grown.
template <class T>
class StiefelRule {
 public:
  StiefelRule(Engine<T>& engine, const Training& training)
      : eta_(engine.width() < engine.dimension() ? training.rates.eta : 0),  // else I − WWᵀ = 0
        probe_(1, engine.width()) {
    probe_.view().setConstant(1 / std::sqrt(static_cast<T>(engine.width())));
    engine.edit([](auto w) {
      if (!(polish(w) < kAcceptedDefect)) {
        throw std::invalid_argument("Stiefel SGD needs initial weights with orthonormal columns");
      }
    });
  }

  double bias() const { return 0; }

  bool step(Engine<T>& engine) {
    Block<T>& block = engine.block();
    const double inside = block.squared_activity();
    const double outside = std::max(0.0, block.squared_input() - inside);
    const double a = stiefel_gain(eta_, block.label());
    if (!std::isfinite(a * a * inside * block.squared_input())) return false;
    const auto [mu, nu] = polar_coefficients(a, inside, outside);
    ops_.carry(probe_.from(0), 1, engine.width(), block.u(), static_cast<T>(mu), 0, nullptr);
    block.take(mu, nu);

    const T growth = ops_.squared_norm(probe_[0], engine.width());
    const bool due = growth > kGrowthLimit || engine.step() % (kPeriod * engine.width()) == 0;
    if (due) engine.edit([](auto w) { polish(w); });
    if (due || growth < T(0.9)) {  // errors made from now on start at full size
      if (growth > 0) probe_.view() /= std::sqrt(growth);
    }
    return true;
  }

 private:
  static constexpr double kAcceptedDefect = 1e-4;  ///< admits weights that were saved in float32
  static constexpr T kGrowthLimit = 3;
  /// Rounding also adds up without growth. Polishing every kPeriod · r_s steps costs under 1%.
  static constexpr Size kPeriod = 256;

  const Primitives<T>& ops_ = primitives<T>();
  double eta_;
  Padded<T> probe_;
};

}  // namespace quadlaw::kernel
