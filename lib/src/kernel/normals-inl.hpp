// Philox4x32-10 and Box–Muller, with a step in each lane. Included once for each target.
//
// The key is the seed and the counter is (coordinate / 4, purpose, step mod 2³², step / 2³²). Words
// 0 and 1 of the output make the group's first two coordinates, and words 2 and 3 the others.

HWY_BEFORE_NAMESPACE();
namespace quadlaw::kernel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = std::uint32_t[kRowGroup][Draws::kMaxSteps];

// Each 32-bit word sits in the low half of a 64-bit lane. MulEven ignores the high half, so the
// junk that gathers there is never cleared.
HWY_INLINE void philox(const Draws& draws, Size group, Words& words) {
  const hn::ScalableTag<std::uint64_t> d;
  const hn::ScalableTag<std::uint32_t> halves;
  const hn::Rebind<std::uint32_t, decltype(d)> narrow;
  constexpr Size kLanes = hn::MaxLanes(d);
  constexpr int kChains = 2;  // independent counters, to hide the latency of a round
  const auto multiplier0 = hn::Set(halves, 0xD2511F53U);
  const auto multiplier1 = hn::Set(halves, 0xCD9E8D57U);

  for (Size t = 0; t < draws.steps; t += kChains * kLanes) {
    hn::Vec<decltype(d)> c[kChains][4];
    QUADLAW_UNROLL
    for (int n = 0; n < kChains; ++n) {
      c[n][0] = hn::Set(d, static_cast<std::uint64_t>(group));
      c[n][1] = hn::Set(d, draws.purpose);
      c[n][2] = hn::Add(hn::Iota(d, 0),
                        hn::Set(d, static_cast<std::uint64_t>(draws.first_step + t + n * kLanes)));
      c[n][3] = hn::ShiftRight<32>(c[n][2]);
    }
    QUADLAW_UNROLL
    for (std::uint64_t round = 0; round < 10; ++round) {
      const auto key0 = hn::Set(d, draws.seed + round * 0x9E3779B9U);
      const auto key1 = hn::Set(d, (draws.seed >> 32U) + round * 0xBB67AE85U);
      QUADLAW_UNROLL
      for (auto& w : c) {
        const auto product0 = hn::MulEven(hn::BitCast(halves, w[0]), multiplier0);
        const auto product1 = hn::MulEven(hn::BitCast(halves, w[2]), multiplier1);
        w[0] = hn::Xor(hn::ShiftRight<32>(product1), hn::Xor(w[1], key0));
        w[2] = hn::Xor(hn::ShiftRight<32>(product0), hn::Xor(w[3], key1));
        w[1] = product1;
        w[3] = product0;
      }
    }
    QUADLAW_UNROLL
    for (int n = 0; n < kChains; ++n) {
      QUADLAW_UNROLL
      for (int k = 0; k < 4; ++k) {
        hn::StoreU(hn::TruncateTo(narrow, c[n][k]), narrow, &words[k][t + n * kLanes]);
      }
    }
  }
}

/// Words below 2³¹ as floating-point numbers.
template <class D, class V>
HWY_INLINE hn::Vec<D> to_real(D d, V words) {
  const auto integers = hn::BitCast(hn::Rebind<std::int32_t, D>(), words);
  if constexpr (sizeof(hn::TFromD<D>) == 4) {
    return hn::ConvertTo(d, integers);
  } else {
    return hn::PromoteTo(d, integers);
  }
}

// The first word's top 31 bits give the radius, so no draw exceeds 6.66 (probability 2e-10). The
// second word's top 31 bits give an angle in (−π/4, π/4), where the cosine can be had from the
// sine without loss. The two bits left over choose the quadrant.
template <class T>
HWY_INLINE void box_muller(const std::uint32_t* radial, const std::uint32_t* angular, Size steps,
                           T* first, T* second) {
  const hn::ScalableTag<T> d;
  const hn::Rebind<std::uint32_t, decltype(d)> words;
  constexpr Size kLanes = hn::MaxLanes(d);
  const auto one = hn::Set(d, T(1));
  const auto low_bit = hn::Set(words, 1);
  const auto unit = hn::Set(d, T(0x1p-31));
  const auto half_unit = hn::Set(d, T(0x1p-32));

  // Two short loops, not one long one, so that the processor overlaps their iterations.
  for (Size t = 0; t < steps; t += kLanes) {
    const auto word = hn::LoadU(words, radial + t);
    const auto uniform = hn::MulAdd(to_real(d, hn::ShiftRight<1>(word)), unit, half_unit);
    const auto radius = hn::Sqrt(hn::Mul(hn::Set(d, T(-2)), hn::Log(d, uniform)));
    const auto sign = hn::NegMulAdd(hn::Set(d, T(2)), to_real(d, hn::And(word, low_bit)), one);
    hn::Store(hn::Mul(radius, sign), d, first + t);
  }
  for (Size t = 0; t < steps; t += kLanes) {
    const auto word = hn::LoadU(words, angular + t);
    const auto uniform = hn::MulAdd(to_real(d, hn::ShiftRight<1>(word)), unit, half_unit);
    constexpr T kQuarterTurn = std::numbers::pi_v<T> / 2;
    const auto sine =
        hn::Sin(d, hn::MulSub(uniform, hn::Set(d, kQuarterTurn), hn::Set(d, kQuarterTurn / 2)));
    const auto cosine = hn::Sqrt(hn::NegMulAdd(sine, sine, one));
    const auto swap = hn::Eq(to_real(d, hn::And(word, low_bit)), one);
    const auto radius = hn::Load(d, first + t);
    hn::Store(hn::Mul(radius, hn::IfThenElse(swap, sine, cosine)), d, first + t);
    hn::Store(hn::Mul(radius, hn::IfThenElse(swap, cosine, sine)), d, second + t);
  }
}

template <class T>
void normals(const Draws& request, Rows<T> out) {
  const Draws draws = request;  // a local copy, which no store can alias
  Words words;
  for (Size i = 0; i < draws.coordinates; i += kRowGroup) {
    philox(draws, (draws.first_coordinate + i) / kRowGroup, words);
    box_muller(words[0], words[1], draws.steps, out[i], out[i + 1]);
    box_muller(words[2], words[3], draws.steps, out[i + 2], out[i + 3]);
  }
}

}  // namespace quadlaw::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
