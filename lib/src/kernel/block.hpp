// The steps of one block, taken one by one without touching W.
//
// Both algorithms step by W += (μ Wu + ν x) uᵀ with u = Wᵀx; for SGD, μ = 0. Given z_t = Wᵀx_t and
// K = XᵀX at the start of the block, step s has u = z_s, and changes each later z_t by
// (μ u·z_t + ν K_st) u. Row s then becomes νu, and later steps change it in the same way but
// without K, which leaves z_s = ν_s u_s Π_{t>s} (I + μ_t u_t u_tᵀ). The block's whole effect is
//
//     W += (X + W Uᵀ diag(μ/ν)) Z.
#pragma once

#include "kernel/padded.hpp"

namespace quadlaw::kernel {

/// What a sweep over W gathers about the next block.
template <class T>
struct Projections {
  Projections(Size block, Size width) : z(block, width), k(block, block), labels(1, block) {}

  void clear() {
    z.clear();
    k.clear();
    labels.clear();
  }

  void add(const Projections& other) {
    z.view() += other.z.view();
    k.view() += other.k.view();
    labels.view() += other.labels.view();
  }

  Padded<T> z;
  Padded<T> k;  ///< on and above the diagonal
  Padded<T> labels;
};

template <class T>
class Block {
 public:
  /// `rotates` says whether μ can be nonzero.
  Block(Size length, Size width, bool rotates)
      : length_(length),
        width_(width),
        rotates_(rotates),
        seen_(length, width),
        pulled_(rotates ? width : 1, length) {}

  Size length() const { return length_; }
  Size taken() const { return taken_; }    ///< the index of the next step
  Size applied() const { return first_; }  ///< how many of those W already has
  Projections<T>& projections() { return seen_; }

  /// After a sweep: W has every step before this one.
  void restart(Size step) { first_ = taken_ = step; }

  // Of the next step.
  const T* u() const { return seen_.z[taken_]; }
  double squared_input() const { return seen_.k[taken_][taken_]; }
  double label() const { return seen_.labels[0][taken_]; }

  /// Returns Σ φ(u_j), and leaves φ′(u)/2 in u's place for take(). For the square that is u itself.
  double activate(Activation kind) { return ops_.of(kind).activate(seen_.z[taken_], width_); }

  void take(double mu, double nu) {
    const Size s = taken_++;
    T* u = seen_.z[s];
    ops_.carry(seen_.z.from(s + 1), length_ - s - 1, width_, u, static_cast<T>(mu),
               static_cast<T>(nu), seen_.k[s] + s + 1);
    if (rotates_) {
      ops_.carry(seen_.z.from(first_), s - first_, width_, u, static_cast<T>(mu), 0, nullptr);
      pulled_.view().col(s) =
          static_cast<T>(nu == 0 ? 0 : mu / nu) * seen_.z.view().row(s).transpose();
    }
    Vector<T>::MapAligned(u, width_) *= static_cast<T>(nu);
  }

  /// Brings a panel of W up to date. `x` is the same panel of the samples, and is used up.
  void apply(Rows<T> w, Rows<T> x, Size rows) const {
    if (taken_ == first_) return;
    if (rotates_) ops_.multiply({x, plain(w), pulled_.from(0), rows, taken_, width_});
    ops_.multiply({w, plain(Rows<T>{x.data + first_, x.stride}), seen_.z.from(first_), rows, width_,
                   taken_ - first_});
  }

 private:
  const Primitives<T>& ops_ = primitives<T>();
  Size length_;
  Size width_;
  bool rotates_;
  Projections<T> seen_;
  Padded<T> pulled_;  ///< Uᵀ diag(μ/ν)
  Size first_ = 0;
  Size taken_ = 0;
};

}  // namespace quadlaw::kernel
