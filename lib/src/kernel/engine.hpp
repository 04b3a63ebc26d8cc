// The blocked kernel: W, and the sweep that applies one block to it and projects the next.
#pragma once

#include <bit>
#include <vector>

#include "kernel/block.hpp"
#include "kernel/sampler.hpp"
#include "kernel/tall.hpp"
#include "quadlaw/parallel.hpp"

namespace quadlaw::kernel {

/// Steps in a block. Longer blocks visit W less often, but K = XᵀX costs d · length flops a step.
inline Size block_length(Size width) { return width < 128 ? 16 : 32; }

/// The rows are cut into shares by the sizes alone, and the shares' sums are added in order, so the
/// number of threads cannot change a bit of the result. A share is worth at least some 30 µs.
inline Size share_count(Size d, Size width) {
  const Size most = std::clamp<Size>(std::min((d + 512) / 512, d * (width + 16) / 32768), 1, 32);
  return static_cast<Size>(std::bit_floor(static_cast<std::size_t>(most)));
}

template <class T>
class Engine {
 public:
  Engine(const Spectrum<double>& spectrum, const Training& training, const Matrix<double>& weights,
         Size step)
      : d_(weights.rows()),
        width_(weights.cols()),
        block_(block_length(width_), width_, training.algorithm == Algorithm::stiefel),
        sampler_(spectrum, training, block_.length()),
        w_(d_, width_),
        x_(d_, block_.length()),
        crew_(training.threads),
        start_(step) {
    for_each_panel(0, d_, kTallPanel, [&](Size first, Size count) {
      w_.view().middleRows(first, count) = weights.middleRows(first, count).cast<T>();
    });
    for (Size n = share_count(d_, width_); n > 0; --n)
      partial_.emplace_back(block_.length(), width_);
  }

  const Primitives<T>& ops() const { return ops_; }
  Size dimension() const { return d_; }
  Size width() const { return width_; }
  Size step() const { return start_ + block_.taken(); }
  Size swept_step() const { return start_ + block_.applied(); }
  auto swept_weights() const { return w_.view(); }  ///< W after swept_step() steps
  Matrix<double> next_input() const {
    return x_.view().col(block_.taken()).template cast<double>();
  }
  Block<T>& block() { return block_; }

  /// Applies the steps taken to W, and projects those to come, in one pass while each panel is in
  /// cache. Blocks start at multiples of their length, wherever this is called.
  void sweep() {
    const Size next = step();
    start_ = next - next % block_.length();
    sampler_.seek(start_);
    const Size shares = std::ssize(partial_);
    crew_.run(shares, [&](Size n) { sweep_share(n, shares); });
    Projections<T>& total = block_.projections();
    std::swap(total, partial_[0]);
    for (Size n = 1; n < shares; ++n) total.add(partial_[n]);
    for (Size t = 0; t < block_.length(); ++t) total.labels[0][t] += sampler_.label_offsets()[t];
    block_.restart(next - start_);
  }

  /// Lets `change` edit the up-to-date W, then projects again.
  template <class Change>
  void edit(const Change& change) {
    for_each_panel(0, d_, kPanel, [&](Size first, Size count) {
      block_.apply(w_.from(first), x_.from(first), count);
    });
    block_.restart(block_.taken());
    change(w_.view());
    sweep();
  }

  /// Shows visit(first, panel) the first `rows` rows of the present W. Mid-block, the steps taken
  /// are applied to a copy, so looking leaves no trace on the trajectory.
  template <class Visit>
  void look(Size rows, const Visit& visit) {
    Padded<T> w(std::min(rows, kTallPanel), width_);
    Padded<T> x(std::min(rows, kTallPanel), block_.length());
    for_each_panel(0, rows, kTallPanel, [&](Size first, Size count) {
      w.view().topRows(count) = w_.view().middleRows(first, count);
      x.view().topRows(count) = x_.view().middleRows(first, count);
      block_.apply(w.from(0), x.from(0), count);
      visit(first, w.view().topRows(count));
    });
  }

 private:
  /// Rows of W that go through the whole sweep together.
  static constexpr Size kPanel = 32;

  void sweep_share(Size share, Size shares) {
    Projections<T>& sum = partial_[share];
    const Size groups = round_up(d_, kRowGroup) / kRowGroup;
    const Size length = block_.length();
    const auto boundary = [&](Size n) { return groups * n / shares * kRowGroup; };
    const bool exceeds_cache = d_ * width_ > Size{1} << 18;
    sum.clear();
    for_each_panel(boundary(share), boundary(share + 1), kPanel, [&](Size first, Size count) {
      const Rows<T> w = w_.from(first);
      const Rows<T> x = x_.from(first);
      block_.apply(w, x, count);
      sampler_.fill(first, count, x, sum.labels[0]);
      ops_.multiply({sum.k.from(0), transposed(x), x, length, length, count, true});
      const Size ahead = exceeds_cache ? std::min(kPanel, boundary(share + 1) - first - count) : 0;
      ops_.multiply({sum.z.from(0),
                     transposed(x),
                     w,
                     length,
                     width_,
                     count,
                     false,
                     {w[count], w[count + ahead]}});
    });
  }

  const Primitives<T>& ops_ = primitives<T>();
  Size d_;
  Size width_;
  Block<T> block_;
  Sampler<T> sampler_;
  Padded<T> w_;  ///< without the steps that the block has taken since the last sweep
  Padded<T> x_;
  std::vector<Projections<T>> partial_;  ///< one for each share
  Crew crew_;
  Size start_;
};

}  // namespace quadlaw::kernel
