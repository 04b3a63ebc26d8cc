// The vectorised operations under the blocked kernel. Only these are compiled for each instruction
// set; everything above them is ordinary C++ that calls through this table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "quadlaw/activation_kind.hpp"

namespace quadlaw::kernel {

using Size = std::ptrdiff_t;

/// Rows come in groups of this many: the height of a register tile, and the normals that one
/// Philox counter yields.
inline constexpr Size kRowGroup = 4;

/// A number of columns that is a whole number of vectors on every target.
inline constexpr Size kColumnGroup = 16;

constexpr Size round_up(Size n, Size multiple) { return (n + multiple - 1) / multiple * multiple; }

/// Row-major storage whose rows are aligned to a cache line.
template <class T>
struct Rows {
  T* data;
  Size stride;

  T* operator[](Size row) const { return data + row * stride; }
  Rows from(Size row) const { return {(*this)[row], stride}; }
  operator Rows<const T>() const { return {data, stride}; }
};

/// The left factor of a product, which may be read transposed.
template <class T>
struct Factor {
  const T* data;
  Size row_stride;
  Size depth_stride;
};

/// c += a b. Rows and columns are rounded up to a row group and a vector, so storage is padded.
template <class T>
struct Product {
  Rows<T> c;
  Factor<T> a;
  Rows<const T> b;
  Size rows;
  Size columns;
  Size depth;
  bool upper_only = false;           ///< entries below the diagonal may be left out
  std::span<const T> needed_next{};  ///< memory to fetch meanwhile, a little with each tile
};

/// A rectangle of one random stream.
struct Draws {
  std::uint64_t seed;
  std::uint32_t purpose;
  Size first_coordinate;  ///< a multiple of kRowGroup
  Size coordinates;       ///< rounded up to kRowGroup
  Size first_step;
  Size steps;  ///< a multiple of kColumnGroup, at most kMaxSteps

  static constexpr Size kMaxSteps = 64;
};

/// One coordinate of the teacher: x = root · g, and it adds weight · (φ(x) − mean) to the label.
template <class T>
struct Coordinate {
  T root;
  T weight;
  T mean;
};

template <class T>
struct ActivationPrimitives {
  /// Turns rows of g into rows of x, and adds their share to each step's label.
  void (*colour)(Rows<T> g, Size rows, Size steps, const Coordinate<T>* coordinates, T* labels);

  /// Returns Σ φ(u_j), and replaces u by φ′(u)/2.
  T (*activate)(T* u, Size columns);
};

template <class T>
struct Primitives {
  /// Standard normals, a row for each coordinate.
  void (*normals)(const Draws& draws, Rows<T> out);

  void (*multiply)(const Product<T>& product);

  /// z_t += (μ u·z_t + ν k_t) u for t < count. `k` may be null, for zeros.
  void (*carry)(Rows<T> z, Size count, Size columns, const T* u, T mu, T nu, const T* k);

  std::array<ActivationPrimitives<T>, kActivations.size()> activations;

  const ActivationPrimitives<T>& of(Activation kind) const {
    return activations.at(static_cast<std::size_t>(kind));
  }
};

/// For the best instruction set that this machine has. T is float or double.
template <class T>
const Primitives<T>& primitives();

}  // namespace quadlaw::kernel
