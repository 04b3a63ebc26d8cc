// Counter-based random streams. A draw is a function of (seed, purpose, step, coordinate) alone,
// so block size, vector width and threads do not change it, and the two precisions agree to
// float32 rounding.
#pragma once

#include <cstdint>

#include "quadlaw/activation_kind.hpp"
#include "quadlaw/matrix.hpp"
#include "quadlaw/model.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

enum class Purpose : std::uint32_t { input, label_noise, initial_weights };

struct Stream {
  std::uint64_t seed;
  Purpose purpose = Purpose::input;
};

/// A run of consecutive steps, counted from 0.
struct Steps {
  Index first;
  Index count;
};

/// Standard normals, a row for each coordinate and a column for each step. T is float or double.
template <class T = double>
Matrix<T> normals(const Stream& stream, Index coordinates, const Steps& steps);

/// The samples that a Trainer with this seed meets: a column for each step, x and then y.
/// `noise` is the standard deviation of the label noise.
Matrix<double> draw_samples(const Spectrum<double>& spectrum, double noise, std::uint64_t seed,
                            const Steps& steps, Activation activation = Activation::quadratic);

/// Column `step` of such a matrix.
template <class T>
Sample<Matrix<T>> sample_at(const Matrix<T>& samples, Index step) {
  const Index d = samples.rows() - 1;
  return {samples.col(step).head(d), samples(d, step)};
}

/// W₀ for SGD: independent N(0, scale²/d) entries.
Matrix<double> gaussian_weights(Index d, Index width, std::uint64_t seed, double scale = 1);

/// W₀ for Stiefel SGD: uniform among matrices with orthonormal columns. Needs width ≤ d.
Matrix<double> haar_weights(Index d, Index width, std::uint64_t seed);

}  // namespace quadlaw
