#include "verify/support/paths.hpp"

#include <algorithm>
#include <cmath>

#include "quadlaw/trainer.hpp"
#include "verify/support/larger.hpp"

namespace quadlaw::verify {
namespace {

Matrix<double> starting_weights(const Regime& regime, std::uint64_t seed) {
  if (!regime.balanced) return gaussian_weights(regime.law.d, regime.width, seed);
  return std::sqrt(static_cast<double>(regime.width) / regime.dimension()) *
         Matrix<double>::Identity(regime.law.d, regime.width);
}

/// Adds a reading taken `elapsed` after the last, or the first reading if `elapsed` is 0.
void extend_track(Track& track, double value, double elapsed) {
  if (elapsed == 0) track = {value, value, value, 0};
  track.integral += elapsed * (track.end + value) / 2;
  track.end = value;
  track.sup = larger(track.sup, value);
}

}  // namespace

Index Regime::modes_above(double level) const {
  const double boundary = std::pow(reduced_time / level, 1 / (law.alpha + 2 * law.beta));
  return std::min(law.r, static_cast<Index>(std::ceil(boundary)) - 1);
}

double Regime::horizon() const {
  const double z = 1 / power_law_spectrum(law).signal[0];
  return reduced_time * z / 2 * std::log(dimension() / z);
}

Index Regime::steps() const { return static_cast<Index>(horizon() / rates.eta); }

double Regime::growth_after(Index skipped) const {
  const double rate = power_law_spectrum(law).mode(skipped).rate();
  return std::pow(1 + 2 * rates.eta * rate, static_cast<double>(steps()));
}

Regime theorem_regime(double d, double reduced_time) {
  const auto size = static_cast<Index>(d);
  return {.law = {.alpha = 0.5, .beta = 1, .d = size, .r = size},
          .width = std::lround(2 * std::sqrt(d)),
          .rates = {std::pow(d, -1.25) / 4, std::pow(d, -0.5) / 4},
          .reduced_time = reduced_time};
}

double Path::distance_to(const Vector<double>& levels) const {
  return std::sqrt(square(size.end) - 2 * diagonal.dot(levels) + levels.squaredNorm());
}

Path follow_path(const Regime& regime, std::uint64_t seed) {
  const Spectrum<double> spectrum = power_law_spectrum(regime.law);
  const Index d = regime.law.d;
  const Index k = regime.fast_modes();
  const Index tail_size = d - regime.modes_above(regime.rho);
  const auto steps = static_cast<double>(regime.steps());
  const double eta = regime.rates.eta;
  const Vector<double> scale = (spectrum.sigma / static_cast<double>(regime.width)).cwiseSqrt();
  Trainer trainer(spectrum, {.rates = regime.rates, .noise = regime.noise, .seed = seed},
                  starting_weights(regime, seed));

  constexpr int kLate = Path::kCheckpoints / 6;
  Path path{.regime = regime};
  Vector<double> matched;  // ℓ̃ of (B.35)
  for (Index checkpoint = 0, last = 0; checkpoint <= Path::kCheckpoints; ++checkpoint) {
    const double share = square(static_cast<double>(checkpoint) / Path::kCheckpoints);
    const Index step = std::max(checkpoint, static_cast<Index>(share * steps));
    const bool alive = trainer.advance_to(step);
    const double elapsed = eta * static_cast<double>(step - last);
    const auto record = [&](Track& track, double value) {
      extend_track(track, alive ? value : std::nan(""), elapsed);
    };

    const Observation seen = trainer.observe();
    const Matrix<double> v = scale.asDiagonal() * trainer.weights();  // M = VVᵀ
    const Matrix<double> fast_rows = v.topRows(k) * v.transpose();    // (H R)
    path.diagonal = v.rowwise().squaredNorm();
    if (checkpoint == 0) matched = path.diagonal.head(k);
    for (; last < step; ++last) {
      for (Index i = 0; i < k; ++i) matched[i] = ideal_step(matched[i], spectrum.mode(i), eta);
    }

    record(path.bias, std::abs(seen.bias_error));
    if (!alive || checkpoint > Path::kCheckpoints - kLate) path.late_bias += path.bias.end / kLate;
    const double transient = std::exp(-eta * static_cast<double>(step) / (8 * regime.rates.delta));
    record(path.bias_excess, path.bias.end - transient * path.bias.start);
    record(path.matrix_error, seen.matrix_error);
    const double energy = seen.matrix_error - 1 + 2 * spectrum.signal.dot(path.diagonal);  // ‖M‖²
    record(path.size, std::sqrt(energy));

    record(path.slow, path.diagonal.segment(k, d - k - tail_size).sum());
    record(path.tail, path.diagonal.tail(tail_size).sum());
    record(path.rest, path.slow.end + path.tail.end);
    const double cross = fast_rows.rightCols(d - k).squaredNorm();
    record(path.cross_norm, std::sqrt(cross));
    record(path.rest_norm, std::sqrt(std::abs(energy - fast_rows.squaredNorm() - cross)));

    double coherence = 0;
    double mismatch = 0;
    for (Index i = 0; i < k; ++i) {
      mismatch = larger(mismatch, std::abs(fast_rows(i, i) / matched[i] - 1));
      for (Index j = 0; j < i; ++j) {
        coherence =
            larger(coherence, std::abs(fast_rows(i, j)) / std::sqrt(matched[i] * matched[j]));
      }
    }
    record(path.coherence, coherence);
    record(path.mismatch, mismatch);
    if (!alive) break;
  }
  return path;
}

}  // namespace quadlaw::verify
