// Random problems for the laws of the library, and the comparisons that they share.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <limits>

#include "quadlaw/random.hpp"
#include "quadlaw/trainer.hpp"
#include "verify/accuracy/trials.hpp"

namespace quadlaw::properties {

using verify::Real;
using verify::RealMatrix;
using verify::accuracy::precise;
using Doubles = Matrix<double>;

inline constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

/// Uniform on low, …, high. Without resize, RapidCheck leans toward the low end.
inline Index pick(Index low, Index high) {
  return *rc::gen::resize(100, rc::gen::inRange<Index>(low, high + 1));
}

/// On a grid in (0, high], which shrinks better than a raw double.
inline double pick_up_to(double high) { return high * static_cast<double>(pick(1, 1024)) / 1024; }

inline std::uint64_t pick_seed() {
  return *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
}

struct Problem {
  PowerLaw law;
  Index width;
  std::uint64_t seed;

  Spectrum<double> spectrum() const { return power_law_spectrum(law); }

  Student<Doubles> student() const {
    return {gaussian_weights(law.d, width, seed), 0.25, static_cast<double>(width)};
  }

  Sample<Doubles> sample(Index step = 0) const {
    return sample_at(draw_samples(spectrum(), 0.5, seed, {step, 1}), 0);
  }
};

inline Problem pick_problem(Index largest_d, Index largest_width, Algorithm algorithm = {}) {
  const Index d = pick(1, largest_d);
  const Index width =
      pick(1, algorithm == Algorithm::stiefel ? std::min(d, largest_width) : largest_width);
  return {{pick_up_to(1.5), pick_up_to(1.5), d, pick(1, d)}, width, pick_seed()};
}

/// Asserts error / (size · norm · ε) ≤ 30.
inline void assert_rounding(double error, Index size, double norm, double epsilon = kEpsilon) {
  const verify::Outcome outcome =
      verify::within_rounding(error, {static_cast<double>(size), norm, epsilon}, "");
  if (outcome.truth != verify::Truth::yes) RC_FAIL(outcome.detail);
}

inline double distance(const Doubles& computed, const RealMatrix& reference) {
  return static_cast<double>((computed.cast<Real>() - reference).norm());
}

}  // namespace quadlaw::properties
