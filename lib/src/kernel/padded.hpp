// Matrix storage in the form that the primitives need.
#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <new>

#include "kernel/primitives.hpp"
#include "quadlaw/matrix.hpp"

namespace quadlaw::kernel {

/// Row-major, aligned, and padded with zeros to whole row groups and cache lines.
template <class T>
class Padded {
 public:
  using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  Padded(Size rows, Size columns)
      : rows_(rows),
        columns_(columns),
        stride_(stride_for(columns)),
        data_(hwy::AllocateAligned<T>(static_cast<std::size_t>(size()))) {
    if (!data_) throw std::bad_alloc();
    clear();
  }

  /// Long rows take an odd number of cache lines, so that a column falls in every cache set.
  static Size stride_for(Size columns) {
    constexpr Size kLine = 64 / sizeof(T);
    const Size lines = round_up(columns, kLine) / kLine;
    return (lines > 4 ? lines | 1 : lines) * kLine;
  }

  void clear() { std::fill_n(data_.get(), size(), T(0)); }

  Rows<T> from(Size row) { return {data_.get() + row * stride_, stride_}; }
  Rows<const T> from(Size row) const { return {data_.get() + row * stride_, stride_}; }
  T* operator[](Size row) { return from(row).data; }
  const T* operator[](Size row) const { return from(row).data; }

  /// The matrix without its padding.
  Eigen::Map<Dense, Eigen::Aligned16, Eigen::OuterStride<>> view() {
    return {data_.get(), rows_, columns_, Eigen::OuterStride<>(stride_)};
  }
  Eigen::Map<const Dense, Eigen::Aligned16, Eigen::OuterStride<>> view() const {
    return {data_.get(), rows_, columns_, Eigen::OuterStride<>(stride_)};
  }

 private:
  Size size() const { return round_up(rows_, kRowGroup) * stride_; }

  Size rows_;
  Size columns_;
  Size stride_;
  hwy::AlignedFreeUniquePtr<T[]> data_;
};

template <class T>
Factor<std::remove_const_t<T>> plain(Rows<T> a) {
  return {a.data, a.stride, 1};
}

template <class T>
Factor<std::remove_const_t<T>> transposed(Rows<T> a) {
  return {a.data, 1, a.stride};
}

}  // namespace quadlaw::kernel
