// The samples of one block of steps, a panel of coordinates at a time.
#pragma once

#include <vector>

#include "kernel/padded.hpp"
#include "quadlaw/activation.hpp"
#include "quadlaw/random.hpp"
#include "quadlaw/trainer.hpp"

namespace quadlaw::kernel {

template <class T>
class Sampler {
 public:
  Sampler(const Spectrum<double>& spectrum, const Training& training, Size block)
      : d_(spectrum.dimension()),
        block_(block),
        seed_(training.seed),
        noise_(training.noise),
        replay_(training.replay),
        activation_(training.activation),
        coordinates_(round_up(d_, kRowGroup)),
        offsets_(kRowGroup, block) {
    const Vector<double> weights = teacher_coefficients(spectrum, activation_);
    for (Size i = 0; i < d_; ++i) {
      coordinates_[i] = {static_cast<T>(std::sqrt(spectrum.sigma[i])), static_cast<T>(weights[i]),
                         static_cast<T>(laws(activation_).mean(spectrum.sigma[i]))};
    }
  }

  /// Moves to the block that starts at this step.
  void seek(Size first_step) {
    if (first_step == first_step_) return;
    first_step_ = first_step;
    if (replay_.read) {
      const Size count = std::clamp<Size>(replay_.count - first_step, 0, block_);
      given_ = count > 0 ? replay_.read({first_step, count}) : Matrix<double>(d_ + 1, 0);
      offsets_.view().row(0).head(count) = given_.row(d_).cast<T>();
    } else if (noise_ > 0) {
      ops_.normals(draws(Purpose::label_noise, 0, 1), offsets_.from(0));
      offsets_.view().row(0) *= static_cast<T>(noise_);
    }
  }

  /// Writes these coordinates of x, whole row groups of them, and adds their share of each label.
  /// Different panels may be filled at the same time.
  void fill(Size first, Size count, Rows<T> x, T* labels) const {
    if (replay_.read) {
      for (Size i = 0; i < count; ++i) {
        const Size known = first + i < d_ ? given_.cols() : 0;
        for (Size t = 0; t < known; ++t) x[i][t] = static_cast<T>(given_(first + i, t));
        std::fill(x[i] + known, x[i] + block_, T(0));
      }
    } else {
      ops_.normals(draws(Purpose::input, first, count), x);
      ops_.of(activation_).colour(x, count, block_, &coordinates_[first], labels);
    }
  }

  /// The part of each label that no panel holds: the noise, or all of a given label.
  const T* label_offsets() const { return offsets_[0]; }

 private:
  Draws draws(Purpose purpose, Size first, Size count) const {
    return {seed_, static_cast<std::uint32_t>(purpose), first, count, first_step_, block_};
  }

  const Primitives<T>& ops_ = primitives<T>();
  Size d_;
  Size block_;
  std::uint64_t seed_;
  double noise_;
  Replay replay_;
  Activation activation_;
  std::vector<Coordinate<T>> coordinates_;
  Padded<T> offsets_;
  Matrix<double> given_;
  Size first_step_ = -1;
};

}  // namespace quadlaw::kernel
