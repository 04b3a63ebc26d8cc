// The two algorithms on the blocked kernel. Their coefficients come from the literal formulas.
#pragma once

#include <cmath>

#include "kernel/engine.hpp"
#include "quadlaw/sgd.hpp"
#include "quadlaw/stiefel.hpp"

namespace quadlaw::kernel {

/// What a rule carries from step to step, besides W. Checkpoint describes the fields.
template <class T>
struct Memory {
  double bias;
  double residual_scale;
  Padded<T> probe;
};

/// Takes one step of SGD, or returns false because the run has diverged.
template <class T>
bool step_sgd(Engine<T>& engine, Memory<T>& memory, const Training& training) {
  // A residual this many times the first one, and every label so far, does not come back.
  constexpr double kBlowUp = 1e8;
  Block<T>& block = engine.block();
  const auto width = static_cast<double>(engine.width());
  const double rho =
      block.label() - prediction(block.activate(training.activation), width, memory.bias);
  memory.residual_scale =
      std::max(memory.residual_scale, std::abs(engine.step() == 0 ? rho : block.label()));
  if (!(std::abs(rho) < kBlowUp * memory.residual_scale)) return false;
  const auto coefficients = sgd_coefficients(rho, memory.bias, training.rates);
  memory.bias = coefficients.bias;
  block.take(0, coefficients.gain);
  return true;
}

/// The same for Stiefel SGD.
///
/// The rank-one step assumes WᵀW = I and does not restore it: a rounding error E goes to AEA, with
/// A = I + μuuᵀ. That grows exponentially once W holds most of the variance of x. A probe vector
/// goes through the same factors, and W is polished when the probe says that E may have grown.
template <class T>
bool step_stiefel(Engine<T>& engine, Memory<T>& memory, const Training& training) {
  constexpr T kGrowthLimit = 3;
  constexpr double kAmplificationLimit = 4;
  // Rounding also adds up without growth. Polishing every kPeriod · r_s steps costs under 1%.
  constexpr Size kPeriod = 256;
  Block<T>& block = engine.block();
  const Size width = engine.width();
  const double inside = block.activate(Activation::quadratic);
  const double outside = std::max(0.0, block.squared_input() - inside);
  // At width = d, I − WWᵀ = 0 exactly, and rounding must not be mistaken for a gradient.
  const double a = width < engine.dimension() ? stiefel_gain(training.rates.eta, block.label()) : 0;
  if (!std::isfinite(a * a * inside * block.squared_input())) return false;
  const auto [mu, nu] = polar_coefficients(a, inside, outside);
  engine.ops().carry(memory.probe.from(0), 1, width, block.u(), static_cast<T>(mu), 0, nullptr);
  bool orthonormal = true;
  // The rounding in `outside` reaches WᵀW multiplied by ν²‖x‖²‖u‖². That is large only for a huge
  // step on a sample that lies almost inside the span, and such a step is taken literally.
  if (square(nu) * block.squared_input() * inside > kAmplificationLimit) {
    const Sample<Matrix<double>> sample{engine.next_input(), block.label()};
    block.take(0, 0);
    engine.edit([&](auto w) {
      const Matrix<double> before = w.template cast<double>();
      w = stiefel_step(before, sample, training.rates.eta).template cast<T>();
      orthonormal = polish(w) < kPolishRange;
    });
  } else {
    block.take(mu, nu);
  }

  const T growth = engine.ops().of(Activation::quadratic).activate(memory.probe[0], width);
  const bool due = growth > kGrowthLimit || engine.step() % (kPeriod * width) == 0;
  if (due) engine.edit([&](auto w) { orthonormal = polish(w) < kPolishRange && orthonormal; });
  // An error made from now on starts at full size, however far earlier ones have shrunk.
  if ((due || growth < T(0.9)) && growth > 0) memory.probe.view() /= std::sqrt(growth);
  return orthonormal;
}

}  // namespace quadlaw::kernel
