// Philox4x32-10 and Box–Muller, with a step in each lane. Included once for each target.
//
// The key is the seed and the counter is (coordinate / 4, purpose, step mod 2³², step / 2³²). Words
// 0 and 1 of the output make the group's first two coordinates, and words 2 and 3 the others.

HWY_BEFORE_NAMESPACE();
namespace quadlaw::kernel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The generator's output for one row group. A word is as wide as T, with junk above bit 31.
template <class T>
using Words = hwy::MakeUnsigned<T>[kRowGroup][Draws::kMaxSteps];

// Each 32-bit word sits in the low half of a 64-bit lane. MulEven ignores the high half, so the
// junk that gathers there is never cleared.
template <class T>
HWY_INLINE void philox(const Draws& draws, Size group, Words<T>& words) {
  const hn::ScalableTag<std::uint64_t> d;
  const hn::ScalableTag<std::uint32_t> halves;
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
        if constexpr (sizeof(T) == 4) {
          const hn::Rebind<std::uint32_t, decltype(d)> narrow;
          hn::StoreU(hn::TruncateTo(narrow, c[n][k]), narrow, &words[k][t + n * kLanes]);
        } else {
          hn::StoreU(c[n][k], d, &words[k][t + n * kLanes]);
        }
      }
    }
  }
}

/// Unsigned integers below 2^(mantissa bits) as reals, by placing them in the mantissa.
template <class D, class V>
HWY_INLINE hn::Vec<D> small_to_real(D d, V integers) {
  const auto unit_ulp = hn::Set(d, 1 / std::numeric_limits<hn::TFromD<D>>::epsilon());
  return hn::Sub(hn::Or(hn::BitCast(d, integers), unit_ulp), unit_ulp);
}

/// Bits 1 to 31 of a word, as a real.
template <class D, class V>
HWY_INLINE hn::Vec<D> top_bits(D d, V word) {
  if constexpr (sizeof(hn::TFromD<D>) == 4) {
    return hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<D>(), hn::ShiftRight<1>(word)));
  } else {
    return small_to_real(d, hn::ShiftRight<33>(hn::ShiftLeft<32>(word)));
  }
}

/// Σ c_k z^k, as two chains of half the length.
template <class D, class T, std::size_t kCount>
HWY_INLINE hn::Vec<D> series(D d, hn::Vec<D> z, const std::array<T, kCount>& c) {
  const auto z2 = hn::Mul(z, z);
  hn::Vec<D> chain[2];
  QUADLAW_UNROLL
  for (std::size_t n = 1; n <= kCount; ++n) {
    const std::size_t k = kCount - n;
    chain[k % 2] = n <= 2 ? hn::Set(d, c[k]) : hn::MulAdd(chain[k % 2], z2, hn::Set(d, c[k]));
  }
  return hn::MulAdd(chain[1], z, chain[0]);
}

// The library's Log and Sin spend most of their time on arguments that cannot occur here. On these
// short ranges, Taylor series reach the rounding of T.

/// −2 log u for a normal, positive u = 2^e m with m in [√½, √2), by log m = 2 atanh (m−1)/(m+1).
template <class D>
HWY_INLINE hn::Vec<D> minus_two_log(D d, hn::Vec<D> u) {
  using T = hn::TFromD<D>;
  static constexpr auto kAtanh = [] {
    std::array<T, sizeof(T) == 4 ? 5 : 10> c{};
    for (std::size_t k = 0; k < c.size(); ++k) c[k] = T(-4) / static_cast<T>(2 * k + 1);
    return c;
  }();
  constexpr int kMantissa = std::numeric_limits<T>::digits - 1;
  constexpr T kScale = std::numeric_limits<T>::max_exponent - 1;  // the exponent's bias
  const hn::RebindToUnsigned<D> bits;
  const auto one = hn::Set(d, T(1));
  const auto low = hn::BitCast(bits, hn::Set(d, std::numbers::sqrt2_v<T> / 2));
  const auto shifted = hn::Add(hn::BitCast(bits, u), hn::Sub(hn::BitCast(bits, one), low));
  const auto e = hn::Sub(small_to_real(d, hn::ShiftRight<kMantissa>(shifted)), hn::Set(d, kScale));
  const auto m =
      hn::BitCast(d, hn::Add(hn::And(shifted, hn::Set(bits, hwy::MantissaMask<T>())), low));
  const auto s = hn::Div(hn::Sub(m, one), hn::Add(m, one));
  return hn::MulAdd(s, series(d, hn::Mul(s, s), kAtanh),
                    hn::Mul(e, hn::Set(d, -2 * std::numbers::ln2_v<T>)));
}

/// For |angle| ≤ π/4.
template <class D>
HWY_INLINE hn::Vec<D> small_sine(D d, hn::Vec<D> angle) {
  using T = hn::TFromD<D>;
  static constexpr auto kSine = [] {
    std::array<T, sizeof(T) == 4 ? 5 : 8> c{1};
    for (std::size_t k = 1; k < c.size(); ++k)
      c[k] = -c[k - 1] / static_cast<T>(2 * k * (2 * k + 1));
    return c;
  }();
  return hn::Mul(angle, series(d, hn::Mul(angle, angle), kSine));
}

// The first word's top 31 bits give the radius, so no draw exceeds 6.66 (probability 2e-10). The
// second word's top 31 bits give an angle in (−π/4, π/4), where the cosine can be had from the
// sine without loss. The two bits left over choose the quadrant.
template <class T>
HWY_INLINE void box_muller(const Words<T>& words, Size steps, Rows<T> out) {
  const hn::ScalableTag<T> d;
  const hn::RebindToUnsigned<decltype(d)> bits;
  constexpr Size kLanes = hn::MaxLanes(d);
  constexpr T kSpacing = 0x1p-31;
  constexpr T kQuarterTurn = std::numbers::pi_v<T> / 2;

  // Several short loops, not one long one, so that the processor overlaps their iterations.
  for (Size i = 0; i < kRowGroup; i += 2) {
    for (Size t = 0; t < steps; t += kLanes) {
      const auto uniform = hn::MulAdd(top_bits(d, hn::LoadU(bits, words[i] + t)),
                                      hn::Set(d, kSpacing), hn::Set(d, kSpacing / 2));
      hn::Store(minus_two_log(d, uniform), d, out[i] + t);
    }
  }
  for (Size i = 0; i < kRowGroup; i += 2) {
    for (Size t = 0; t < steps; t += kLanes) {
      const auto angle = hn::MulAdd(top_bits(d, hn::LoadU(bits, words[i + 1] + t)),
                                    hn::Set(d, kQuarterTurn * kSpacing),
                                    hn::Set(d, kQuarterTurn * (kSpacing - 1) / 2));
      hn::Store(small_sine(d, angle), d, out[i + 1] + t);
    }
  }
  for (Size i = 0; i < kRowGroup; i += 2) {
    for (Size t = 0; t < steps; t += kLanes) {
      const auto sign = hn::ShiftLeft<8 * sizeof(T) - 1>(hn::LoadU(bits, words[i] + t));
      const auto radius = hn::Xor(hn::Sqrt(hn::Load(d, out[i] + t)), hn::BitCast(d, sign));
      const auto sine = hn::Load(d, out[i + 1] + t);
      const auto cosine = hn::Sqrt(hn::NegMulAdd(sine, sine, hn::Set(d, T(1))));
      const auto swap =
          hn::RebindMask(d, hn::TestBit(hn::LoadU(bits, words[i + 1] + t), hn::Set(bits, 1)));
      hn::Store(hn::Mul(radius, hn::IfThenElse(swap, sine, cosine)), d, out[i] + t);
      hn::Store(hn::Mul(radius, hn::IfThenElse(swap, cosine, sine)), d, out[i + 1] + t);
    }
  }
}

template <class T>
void normals(const Draws& request, Rows<T> out) {
  const Draws draws = request;  // a local copy, which no store can alias
  alignas(64) Words<T> words;
  for (Size i = 0; i < draws.coordinates; i += kRowGroup) {
    philox<T>(draws, (draws.first_coordinate + i) / kRowGroup, words);
    box_muller<T>(words, draws.steps, out.from(i));
  }
}

}  // namespace quadlaw::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
