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
  constexpr Size kLine = 64 / sizeof(T);
  const Size ahead = std::ssize(p.needed_next);
  const Size portion =
      ahead == 0 ? 0 : round_up(3 * kRowGroup * ahead / (p.rows * vectors) + 1, kLine);
  Size fetched = 0;
  const auto fetch = [&] {
    for (const Size end = std::min(ahead, fetched + portion); fetched < end; fetched += kLine) {
      hwy::Prefetch(p.needed_next.data() + fetched);
    }
  };
  for (Size row = 0; row < p.rows; row += kRowGroup) {
    Size v = p.upper_only ? row / kLanes : 0;
    // A tile one vector wide runs at half speed, so four vectors are split as two and two.
    for (; vectors - v >= 3 && vectors - v != 4; v += 3) {
      fetch();
      tile<3>(p, row, v * kLanes);
    }
    for (; vectors - v >= 2; v += 2) {
      fetch();
      tile<2>(p, row, v * kLanes);
    }
    if (v < vectors) tile<1>(p, row, v * kLanes);
  }
}

/// carry() for `Count` rows, which share each load of u and overlap their sums.
template <int Count, class T>
HWY_INLINE void carry_rows(Rows<T> z, Size columns, const T* u, T mu, T nu, const T* k) {
  const hn::ScalableTag<T> d;
  constexpr Size kLanes = hn::MaxLanes(d);
  hn::Vec<decltype(d)> weight[Count];
  QUADLAW_UNROLL
  for (auto& entry : weight) entry = hn::Zero(d);
  if (mu != 0) {
    for (Size j = 0; j < columns; j += kLanes) {
      const auto direction = hn::Load(d, u + j);
      QUADLAW_UNROLL
      for (int t = 0; t < Count; ++t)
        weight[t] = hn::MulAdd(direction, hn::Load(d, z[t] + j), weight[t]);
    }
    QUADLAW_UNROLL
    for (auto& entry : weight) entry = hn::Mul(hn::Set(d, mu), hn::SumOfLanes(d, entry));
  }
  if (k != nullptr) {
    QUADLAW_UNROLL
    for (int t = 0; t < Count; ++t)
      weight[t] = hn::MulAdd(hn::Set(d, nu), hn::Set(d, k[t]), weight[t]);
  }
  for (Size j = 0; j < columns; j += kLanes) {
    const auto direction = hn::Load(d, u + j);
    QUADLAW_UNROLL
    for (int t = 0; t < Count; ++t) {
      hn::Store(hn::MulAdd(weight[t], direction, hn::Load(d, z[t] + j)), d, z[t] + j);
    }
  }
}

template <class T>
void carry(Rows<T> z, Size count, Size columns, const T* u, T mu, T nu, const T* k) {
  const auto from = [k](Size t) { return k == nullptr ? k : k + t; };
  Size t = 0;
  for (; t + 4 <= count; t += 4) carry_rows<4>(z.from(t), columns, u, mu, nu, from(t));
  for (; t < count; ++t) carry_rows<1>(z.from(t), columns, u, mu, nu, from(t));
}

}  // namespace quadlaw::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
