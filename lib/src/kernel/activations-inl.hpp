// The activations of quadlaw/activation.hpp, on vectors. Included once for each target.

HWY_BEFORE_NAMESPACE();
namespace quadlaw::kernel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class V>
struct Activated {
  V value;       ///< φ(u)
  V half_slope;  ///< φ′(u)/2
};

template <Activation kKind, class D>
HWY_INLINE Activated<hn::Vec<D>> evaluate(D d, hn::Vec<D> u) {
  using T = hn::TFromD<D>;
  if constexpr (kKind == Activation::quadratic) {
    return {hn::Mul(u, u), u};
  } else if constexpr (kKind == Activation::relu2) {
    const auto positive = hn::IfThenZeroElse(hn::Lt(u, hn::Zero(d)), u);  // keeps a NaN
    return {hn::Mul(positive, positive), positive};
  } else {
    const auto half = hn::Set(d, T(0.5));
    const auto size = hn::Min(hn::Abs(u), hn::Set(d, T(MillsRatio::kRange)));
    const auto density = hn::Mul(hn::Set(d, T(std::numbers::inv_sqrtpi / std::numbers::sqrt2)),
                                 hn::Exp(d, hn::Neg(hn::Mul(half, hn::Mul(size, size)))));
    const auto knee = hn::Set(d, T(MillsRatio::kKnee));
    const auto t = hn::Div(hn::Sub(knee, size), hn::Add(knee, size));
    auto ratio = hn::Zero(d);
    for (const T coefficient : mills_ratio_polynomial<T>()) {
      ratio = hn::MulAdd(ratio, t, hn::Set(d, coefficient));
    }
    const auto tail = hn::Mul(density, ratio);
    const auto cdf = hn::IfThenElse(hn::Lt(u, hn::Zero(d)), tail, hn::Sub(hn::Set(d, T(1)), tail));
    return {hn::Mul(u, cdf), hn::Mul(half, hn::MulAdd(u, density, cdf))};
  }
}

template <Activation kKind, class T>
T activate(T* u, Size columns) {
  const hn::ScalableTag<T> d;
  constexpr Size kLanes = hn::MaxLanes(d);
  auto sum = hn::Zero(d);
  for (Size j = 0; j < columns; j += kLanes) {
    const auto phi = evaluate<kKind>(d, hn::Load(d, u + j));
    sum = hn::Add(sum, phi.value);
    hn::Store(phi.half_slope, d, u + j);
  }
  std::fill(u + columns, u + round_up(columns, kLanes), T(0));  // φ′(0) need not vanish
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

template <Activation kKind, class T>
void colour(Rows<T> g, Size rows, Size steps, const Coordinate<T>* coordinates, T* labels) {
  const hn::ScalableTag<T> d;
  constexpr Size kLanes = hn::MaxLanes(d);
  constexpr Size kVectors = kColumnGroup / kLanes;
  for (Size t = 0; t < steps; t += kColumnGroup) {
    hn::Vec<decltype(d)> label[kVectors];
    QUADLAW_UNROLL
    for (auto& sum : label) sum = hn::Zero(d);
    for (Size i = 0; i < rows; ++i) {
      const Coordinate<T> at = coordinates[i];
      _Pragma("GCC unroll 4") for (Size v = 0; v < kVectors; ++v) {
        T* place = g[i] + t + v * kLanes;
        const auto x = hn::Mul(hn::Set(d, at.root), hn::Load(d, place));
        hn::Store(x, d, place);
        if (at.weight == 0) continue;
        const auto centred = hn::Sub(evaluate<kKind>(d, x).value, hn::Set(d, at.mean));
        label[v] = hn::MulAdd(hn::Set(d, at.weight), centred, label[v]);
      }
    }
    QUADLAW_UNROLL
    for (Size v = 0; v < kVectors; ++v) {
      T* place = labels + t + v * kLanes;
      hn::Store(hn::Add(label[v], hn::Load(d, place)), d, place);
    }
  }
}

}  // namespace quadlaw::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
