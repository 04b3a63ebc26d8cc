#include "verify/support/certified_law.hpp"

#include <fmt/format.h>

#include "quadlaw/spectrum.hpp"

namespace quadlaw::verify {

Ball power_of_ten(long exponent) { return pow(Ball(10), exponent); }

CertifiedLaw::CertifiedLaw(const Hundredths& pair, std::optional<long> rank)
    : pair_(pair),
      rank_(rank),
      alpha_(Ball(pair.alpha) / 100),
      beta_(Ball(pair.beta) / 100),
      z_(sqrt(unscaled_tail(0))) {}

std::string CertifiedLaw::label() const {
  return fmt::format("(α, β) = ({}, {})", pair_.alpha / 100.0, pair_.beta / 100.0);
}

Mode<Ball> CertifiedLaw::mode(long index) const {
  return power_law_mode(Ball(index), alpha_, beta_, z_);
}

Ball CertifiedLaw::kappa(long index) const { return z_ * mode(index).rate(); }

Ball CertifiedLaw::unscaled_tail(long index) const {
  const Ball q = 2 * (alpha_ + beta_);
  return hurwitz_zeta(q, index + 1) - (rank_ ? hurwitz_zeta(q, *rank_ + 1) : Ball(0));
}

Ball CertifiedLaw::tail(long index) const { return unscaled_tail(index) / square(z_); }

Ball CertifiedLaw::time_unit(const Ball& d) const { return z_ / 2 * log(d / z_); }

Ball CertifiedLaw::unlearned_risk(long index, const Ball& d, const Ball& time) const {
  // There are at most d levels, each in [0, (σ_i/d) exp(2τ_i t)], and σ_i and τ_i fall with i.
  // That bounds ‖ℓ‖, and then ‖s − ℓ‖ is within ‖ℓ‖ of ‖s‖.
  const Mode<Ball> next = mode(index + 1);
  const Ball levels = next.sigma * exp(2 * next.rate() * time) / sqrt(d);
  return square(sqrt(tail(index)) + hull(-levels, levels));
}

Ball small_step(const Ball& d) { return 1 / (d * pow(log(d), 9)); }

Ball discrete_shortfall(const Ball& start, const Ball& c, const Ball& steps) {
  // A step multiplies the odds a/(1 − a) by between (1 + c)² and 1/(1 − 2c). Their logarithms are
  // bounded by c − c²/2 ≤ log(1 + c) and −log(1 − 2c) ≤ 2c/(1 − 2c), which lose nothing at tiny c.
  const auto after = [&](const Ball& growth) {
    return 1 / (1 + start / (1 - start) * exp(growth));
  };
  return hull(after((steps - 1) * c * (2 - c)), after(steps * 2 * c / (1 - 2 * c)));
}

Ball iterated_shortfall(Ball start, const Ball& c, const Ball& steps) {
  for (auto n = static_cast<long>(midpoint(steps)); n > 0; --n) start = logistic_step(start, c);
  return 1 - start;
}

}  // namespace quadlaw::verify
