// Products of a tall d × r_s matrix, in float64, a panel of rows at a time. They use the kernel's
// instruction set, where Eigen's products would use the compiler's baseline.
#pragma once

#include <limits>

#include "kernel/padded.hpp"

namespace quadlaw::kernel {

inline constexpr Size kTallPanel = 64;

/// Calls action(first, count) on consecutive ranges of at most `height` rows.
template <class Action>
void for_each_panel(Size first, Size end, Size height, const Action& action) {
  for (Size row = first; row < end; row += height) action(row, std::min(height, end - row));
}

/// Accumulates Aᵀ diag(w) A.
class Gram {
 public:
  explicit Gram(Size columns)
      : columns_(columns),
        rows_(kTallPanel, columns),
        weighted_(kTallPanel, columns),
        sum_(columns, columns) {}

  /// At most kTallPanel rows of A, and their weights.
  template <class Panel, class Weights>
  void add(const Panel& panel, const Weights& weights) {
    const Size count = panel.rows();
    rows_.view().topRows(count) = panel.template cast<double>();
    weighted_.view().topRows(count) = weights.asDiagonal() * rows_.view().topRows(count);
    primitives<double>().multiply({sum_.from(0), transposed(weighted_.from(0)), rows_.from(0),
                                   columns_, columns_, count, true});
  }

  Matrix<double> sum() const { return sum_.view().selfadjointView<Eigen::Upper>(); }

 private:
  Size columns_;
  Padded<double> rows_;
  Padded<double> weighted_;
  Padded<double> sum_;
};

/// Aᵀ diag(w) A.
template <class Tall, class Weights>
Matrix<double> gram(const Tall& a, const Weights& weights) {
  Gram sum(a.cols());
  for_each_panel(0, a.rows(), kTallPanel, [&](Size first, Size count) {
    sum.add(a.middleRows(first, count), weights.segment(first, count));
  });
  return sum.sum();
}

template <class Tall>
Matrix<double> gram(const Tall& a) {
  return gram(a, Vector<double>::Ones(a.rows()));
}

/// A ← AF in place, for a square F.
template <class Tall>
void multiply_right(Tall&& a, const Matrix<double>& f) {
  const Size n = a.cols();
  Padded<double> factor(n, n);
  Padded<double> before(kTallPanel, n);
  Padded<double> after(kTallPanel, n);
  factor.view() = f;
  for_each_panel(0, a.rows(), kTallPanel, [&](Size first, Size count) {
    before.view().topRows(count) = a.middleRows(first, count).template cast<double>();
    after.clear();
    for_each_panel(0, n, kTallPanel, [&](Size k, Size depth) {
      const Rows<double> left{before[0] + k, before.from(0).stride};
      primitives<double>().multiply({after.from(0), plain(left), factor.from(k), count, n, depth});
    });
    a.middleRows(first, count) =
        after.view().topRows(count).template cast<typename std::decay_t<Tall>::Scalar>();
  });
}

/// The largest defect that polish() can be relied on to remove.
inline constexpr double kPolishRange = 0.1;

/// Moves nearly orthonormal columns to their polar factor by Newton–Schulz steps, each of which
/// squares the defect. Returns the defect ‖AᵀA − I‖_max that it found.
template <class Tall>
double polish(Tall&& a) {
  constexpr double kEpsilon = std::numeric_limits<typename std::decay_t<Tall>::Scalar>::epsilon();
  const Matrix<double> identity = Matrix<double>::Identity(a.cols(), a.cols());
  double found = 0;
  for (int round = 0; round < 8; ++round) {
    const Matrix<double> error = gram(a) - identity;
    const double defect = error.cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
    if (round == 0) found = defect;
    if (!(defect > 8 * kEpsilon && defect < kPolishRange)) break;
    multiply_right(a, identity - error / 2);
    if (error.squaredNorm() < kEpsilon) break;
  }
  return found;
}

}  // namespace quadlaw::kernel
