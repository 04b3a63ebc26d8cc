#include "verify/scalars/ball.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

// Last, because FLINT defines `ulong` and `slong` as macros. FLINT 3 contains Arb.
#if __has_include(<flint/arb_hypgeom.h>)
#include <flint/arb.h>
#include <flint/arb_hypgeom.h>
#include <flint/fmpq.h>
#else
#include <arb_hypgeom.h>
#endif

namespace quadlaw::verify {

struct Ball::Value {
  Value() { arb_init(ball); }
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;
  ~Value() { arb_clear(ball); }

  arb_t ball;
};

namespace {

constexpr slong kBits = 256;

arb_srcptr raw(const Ball& a) { return a.value().ball; }

/// Calls an Arb function, whose first argument is its result.
template <class Function, class... Arguments>
Ball compute(Function function, Arguments... arguments) {
  auto result = std::make_shared<Ball::Value>();
  function(result->ball, arguments...);
  return Ball(std::move(result));
}

void set_rational(arb_ptr result, mpq_srcptr value) {
  fmpq_t exact;
  fmpq_init(exact);
  fmpq_set_mpq(exact, value);
  arb_set_fmpq(result, exact, kBits);
  fmpq_clear(exact);
}

/// Arb's incomplete gamma function is slow and wide near the mode of a large shape.
bool in_bulk(const Ball& shape, const Ball& x) { return midpoint(x) < 2 * midpoint(shape); }

/// P(G ≤ x) = x^a e^−x / Γ(a + 1) · Σ x^n / ((a + 1)…(a + n)), whose terms are all positive.
Ball gamma_series(const Ball& shape, const Ball& x) {
  Ball term = pow(x, shape) * exp(-x - compute(arb_lgamma, raw(shape + 1), kBits));
  Ball sum = 0;
  Ball next = shape + 1;
  while (midpoint(next - x) < 1 || midpoint(term) > 1e-70 * midpoint(sum)) {
    sum = sum + term;
    term = term * x / next;
    next = next + 1;
  }
  // What is left falls at least as fast as a geometric series.
  return sum + hull(0, term * next / (next - x));
}

bool is_narrow(const Ball& a, double width) {
  const Ball spread =
      compute(arb_get_rad_arb, raw(a)) / max(1, abs(compute(arb_get_mid_arb, raw(a))));
  return arb_is_finite(raw(a)) != 0 && midpoint(spread) <= width;
}

/// Whether the balls are in ascending order.
Outcome ascending(std::initializer_list<Ball> balls, double width, const std::string& detail) {
  if (!std::ranges::all_of(balls, [&](const Ball& a) { return is_narrow(a, width); })) {
    return {Truth::undecided, detail + ": the enclosure is too wide"};
  }
  bool certain = true;
  for (const Ball* a = balls.begin(); a + 1 != balls.end(); ++a) {
    if (arb_gt(raw(a[0]), raw(a[1])) != 0) return exactly(false, detail);
    certain = certain && arb_le(raw(a[0]), raw(a[1])) != 0;
  }
  return certain ? exactly(true, detail)
                 : Outcome{Truth::undecided, detail + ": the enclosures overlap"};
}

}  // namespace

Ball::Ball(long value) : Ball(compute(arb_set_si, value)) {}
Ball::Ball(const Rational& value) : Ball(compute(set_rational, value.backend().data())) {}
Ball::Ball(std::shared_ptr<const Value> value) : value_(std::move(value)) {}

Ball operator+(const Ball& a, const Ball& b) { return compute(arb_add, raw(a), raw(b), kBits); }
Ball operator-(const Ball& a, const Ball& b) { return compute(arb_sub, raw(a), raw(b), kBits); }
Ball operator*(const Ball& a, const Ball& b) { return compute(arb_mul, raw(a), raw(b), kBits); }
Ball operator/(const Ball& a, const Ball& b) { return compute(arb_div, raw(a), raw(b), kBits); }
Ball operator-(const Ball& a) { return compute(arb_neg, raw(a)); }

Ball abs(const Ball& a) { return compute(arb_abs, raw(a)); }
Ball exp(const Ball& a) { return compute(arb_exp, raw(a), kBits); }
Ball log(const Ball& a) { return compute(arb_log, raw(a), kBits); }
Ball sqrt(const Ball& a) { return compute(arb_sqrt, raw(a), kBits); }
Ball pow(const Ball& base, const Ball& exponent) {
  return compute(arb_pow, raw(base), raw(exponent), kBits);
}
Ball min(const Ball& a, const Ball& b) { return compute(arb_min, raw(a), raw(b), kBits); }
Ball max(const Ball& a, const Ball& b) { return compute(arb_max, raw(a), raw(b), kBits); }
Ball hull(const Ball& a, const Ball& b) { return compute(arb_union, raw(a), raw(b), kBits); }

Ball hurwitz_zeta(const Ball& s, const Ball& first) {
  // For s < 1 Arb gives the analytic continuation, which is not the sum.
  if (arb_gt(raw(s), raw(1)) == 0) return compute(arb_indeterminate);
  return compute(arb_hurwitz_zeta, raw(s), raw(first), kBits);
}

Ball gamma_cdf(const Ball& shape, const Ball& x) {
  return in_bulk(shape, x) ? gamma_series(shape, max(0, x)) : 1 - gamma_tail(shape, x);
}

Ball gamma_tail(const Ball& shape, const Ball& x) {
  if (in_bulk(shape, x)) return 1 - gamma_series(shape, max(0, x));
  return compute(arb_hypgeom_gamma_upper, raw(shape), raw(x), /*regularized=*/1, kBits);
}

Ball beta_cdf(const Ball& a, const Ball& b, const Ball& x) {
  return compute(arb_hypgeom_beta_lower, raw(a), raw(b), raw(x), /*regularized=*/1, kBits);
}

double midpoint(const Ball& a) { return arf_get_d(arb_midref(raw(a)), ARF_RND_NEAR); }

std::string to_string(const Ball& a, int digits) {
  if (arb_is_finite(raw(a)) == 0) return "[-inf, inf]";
  Real low;
  Real high;
  arb_get_interval_mpfr(low.backend().data(), high.backend().data(), raw(a));
  std::array<char, 256> text{};
  const int shown = std::clamp(digits, 1, 60);
  mpfr_snprintf(text.data(), text.size(), "[%.*RDg, %.*RUg]", shown, low.backend().data(), shown,
                high.backend().data());
  return text.data();
}

Outcome certainly_at_most(const Ball& value, const Ball& bound, const std::string& what,
                          double width) {
  return ascending(
      {value, bound}, width,
      fmt::format("{} {}, allowed at most {}", what, to_string(value), to_string(bound)));
}

Outcome certainly_at_least(const Ball& value, const Ball& bound, const std::string& what,
                           double width) {
  return ascending(
      {bound, value}, width,
      fmt::format("{} {}, needed at least {}", what, to_string(value), to_string(bound)));
}

Outcome certainly_between(const Ball& value, const Ball& low, const Ball& high,
                          const std::string& what, double width) {
  return ascending({low, value, high}, width,
                   fmt::format("{} {}, expected {:.6g} to {:.6g}", what, to_string(value),
                               midpoint(low), midpoint(high)));
}

}  // namespace quadlaw::verify
