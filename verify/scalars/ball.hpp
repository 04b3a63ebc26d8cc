// Arb's balls as a scalar: every operation returns an enclosure of the true result.
// Outside a function's domain the result is unbounded, and no comparison with it is decided.
#pragma once

#include <concepts>
#include <memory>
#include <string>

#include "verify/core/outcome.hpp"
#include "verify/scalars/rational.hpp"

namespace quadlaw::verify {

class Ball {
 public:
  struct Value;  ///< Arb's type, known to ball.cpp alone

  Ball(long value = 0);
  Ball(std::floating_point auto) = delete;  ///< write Ball(3) / 5, not 0.6
  explicit Ball(const Rational& value);
  explicit Ball(std::shared_ptr<const Value> value);

  const Value& value() const { return *value_; }

 private:
  std::shared_ptr<const Value> value_;
};

Ball operator+(const Ball& a, const Ball& b);
Ball operator-(const Ball& a, const Ball& b);
Ball operator*(const Ball& a, const Ball& b);
Ball operator/(const Ball& a, const Ball& b);
Ball operator-(const Ball& a);

Ball abs(const Ball& a);
Ball exp(const Ball& a);
Ball log(const Ball& a);
Ball sqrt(const Ball& a);
Ball pow(const Ball& base, const Ball& exponent);
Ball min(const Ball& a, const Ball& b);
Ball max(const Ball& a, const Ball& b);

/// Contains both balls and all that lies between them.
Ball hull(const Ball& a, const Ball& b);

/// Σ (first + k)^−s over k ≥ 0, for s > 1.
Ball hurwitz_zeta(const Ball& s, const Ball& first);

/// P(G ≤ x) for G ~ Gamma(shape, 1). A χ² with k degrees is 2G with shape k/2.
Ball gamma_cdf(const Ball& shape, const Ball& x);

/// P(G > x). Beyond twice the shape it is accurate however small it is.
Ball gamma_tail(const Ball& shape, const Ball& x);

/// P(B ≤ x) for B ~ Beta(a, b).
Ball beta_cdf(const Ball& a, const Ball& b, const Ball& x);

/// The nearest double to the centre. It is for choosing sizes, and certifies nothing.
double midpoint(const Ball& a);

/// "[low, high]", rounded outwards, so that the text encloses the value too.
std::string to_string(const Ball& a, int digits = 6);

/// The widest enclosure that a comparison accepts unless told otherwise: the radius over the larger
/// of 1 and the magnitude.
inline constexpr double kBallWidth = 1e-9;

/// True if value ≤ bound at every point of both balls, false if at none. It is undecided
/// otherwise, and whenever either ball is wider than `width`.
Outcome certainly_at_most(const Ball& value, const Ball& bound, const std::string& what,
                          double width = kBallWidth);

/// The same for value ≥ bound.
Outcome certainly_at_least(const Ball& value, const Ball& bound, const std::string& what,
                           double width = kBallWidth);

/// The same for low ≤ value ≤ high.
Outcome certainly_between(const Ball& value, const Ball& low, const Ball& high,
                          const std::string& what, double width = kBallWidth);

}  // namespace quadlaw::verify
