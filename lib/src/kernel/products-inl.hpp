// Thin matrix products, without packing. Included once for each target.

HWY_BEFORE_NAMESPACE();
namespace quadlaw::kernel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// One register tile of the product: kRowGroup rows by `Vectors` vectors. The sum starts from zero
/// and meets c only at the end, which rounds a small update once, and hides the wait for c.
template <int Vectors, class T>
HWY_INLINE void tile(const Product<T>& p, Size row, Size column) {
  const hn::ScalableTag<T> d;
  constexpr Size kLanes = hn::MaxLanes(d);
  hn::Vec<decltype(d)> sum[kRowGroup][Vectors];
  QUADLAW_UNROLL
  for (auto& line : sum) {
    QUADLAW_UNROLL
    for (auto& entry : line) entry = hn::Zero(d);
  }
  const T* a = p.a.data + row * p.a.row_stride;
  const T* b = p.b.data + column;
  for (Size k = p.depth; k > 0; --k, a += p.a.depth_stride, b += p.b.stride) {
    hn::Vec<decltype(d)> right[Vectors];
    QUADLAW_UNROLL
    for (int v = 0; v < Vectors; ++v) right[v] = hn::Load(d, b + v * kLanes);
    QUADLAW_UNROLL
    for (int i = 0; i < kRowGroup; ++i) {
      const auto left = hn::Set(d, a[i * p.a.row_stride]);
      QUADLAW_UNROLL
      for (int v = 0; v < Vectors; ++v) sum[i][v] = hn::MulAdd(left, right[v], sum[i][v]);
    }
  }
  QUADLAW_UNROLL
  for (int i = 0; i < kRowGroup; ++i) {
    QUADLAW_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      T* c = p.c[row + i] + column + v * kLanes;
      hn::Store(hn::Add(hn::Load(d, c), sum[i][v]), d, c);
    }
  }
}

template <class T>
void multiply(const Product<T>& product) {
  constexpr Size kLanes = hn::MaxLanes(hn::ScalableTag<T>());
  const Product<T> p = product;  // a local copy, which no store can alias
  const Size vectors = round_up(p.columns, kLanes) / kLanes;
  for (Size row = 0; row < p.rows; row += kRowGroup) {
    Size v = p.upper_only ? row / kLanes : 0;
    // A tile one vector wide runs at half speed, so four vectors are split as two and two.
    for (; vectors - v >= 3 && vectors - v != 4; v += 3) tile<3>(p, row, v * kLanes);
    for (; vectors - v >= 2; v += 2) tile<2>(p, row, v * kLanes);
    if (v < vectors) tile<1>(p, row, v * kLanes);
  }
}

template <class T>
HWY_INLINE T dot(const T* u, const T* z, Size columns) {
  const hn::ScalableTag<T> d;
  constexpr Size kLanes = hn::MaxLanes(d);
  auto even = hn::Zero(d);
  auto odd = hn::Zero(d);
  Size j = 0;
  for (; j + kLanes < columns; j += 2 * kLanes) {
    even = hn::MulAdd(hn::Load(d, u + j), hn::Load(d, z + j), even);
    odd = hn::MulAdd(hn::Load(d, u + j + kLanes), hn::Load(d, z + j + kLanes), odd);
  }
  if (j < columns) even = hn::MulAdd(hn::Load(d, u + j), hn::Load(d, z + j), even);
  return hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd)));
}

template <class T>
T squared_norm(const T* u, Size columns) {
  return dot(u, u, columns);
}

template <class T>
void carry(Rows<T> z, Size count, Size columns, const T* u, T mu, T nu, const T* k) {
  const hn::ScalableTag<T> d;
  constexpr Size kLanes = hn::MaxLanes(d);
  T weights[Draws::kMaxSteps];
  for (Size t = 0; t < count; ++t) {
    weights[t] = (k != nullptr ? nu * k[t] : 0) + (mu != 0 ? mu * dot(u, z[t], columns) : 0);
  }
  for (Size j = 0; j < columns; j += kLanes) {
    const auto direction = hn::Load(d, u + j);
    for (Size t = 0; t < count; ++t) {
      hn::Store(hn::MulAdd(hn::Set(d, weights[t]), direction, hn::Load(d, z[t] + j)), d, z[t] + j);
    }
  }
}

}  // namespace quadlaw::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
