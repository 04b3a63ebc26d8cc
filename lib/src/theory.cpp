#include "quadlaw/theory.hpp"

#include <algorithm>
#include <cmath>

#include "theory_rules.hpp"

namespace quadlaw {
namespace {

/// Terms added one by one before a sum is handed to its integral.
constexpr int kLeadingTerms = 64;

/// ∫ x^−q over [a, b], in a form that holds through q = 1.
double power_integral(double q, double a, double b) {
  const double span = std::log1p((b - a) / a);
  return q == 1 ? span : std::pow(a, 1 - q) * std::expm1((1 - q) * span) / (1 - q);
}

/// Σ f(i) for i = 1, …, last, for an f that is smooth in log i: term by term at first, then by
/// the midpoint rule in log i, 256 points to an e-fold.
template <class Term>
double smooth_sum(const Term& f, double last) {
  constexpr int kExactTerms = 1024;
  double sum = 0;
  for (int i = 1; i <= kExactTerms && i <= last; ++i) sum += f(i);
  if (last <= kExactTerms) return sum;
  const double first = kExactTerms + 0.5;
  const double span = std::log((last + 0.5) / first);
  const int points = static_cast<int>(std::ceil(256 * span));
  for (int k = 0; k < points; ++k) {
    const double index = first * std::exp(span * (k + 0.5) / points);
    sum += f(index) * index * span / points;
  }
  return sum;
}

/// Z_r Σ_{i ≤ modes} s_i.
double leading_signal(const PowerLaw& law, Index modes) {
  return power_sum(law.alpha + law.beta, 1, static_cast<double>(modes));
}

}  // namespace

double power_sum(double exponent, double first, double last) {
  const double q = exponent;
  double sum = 0;
  for (int n = 0; n < kLeadingTerms && first + n <= last; ++n) sum += std::pow(first + n, -q);
  const double a = first + kLeadingTerms;
  if (a > last) return sum;
  // Euler–Maclaurin, through the fifth derivative.
  const auto corrections = [q](double x) {
    const double third = (q + 1) * (q + 2) / (x * x);
    const double fifth = third * (q + 3) * (q + 4) / (x * x);
    return q * std::pow(x, -q - 1) * (1.0 / 12 - third / 720 + fifth / 30240);
  };
  return sum + power_integral(q, a, last) + (std::pow(a, -q) + std::pow(last, -q)) / 2 +
         corrections(a) - corrections(last);
}

Theory::Theory(const PowerLaw& law, double init_scale)
    : law_(law),
      init_scale_(init_scale),
      z_(std::sqrt(power_sum(2 * (law.alpha + law.beta), 1, static_cast<double>(law.r)))) {}

Mode<double> Theory::mode(double index) const {
  return power_law_mode(index, law_.alpha, law_.beta, z_);
}

double Theory::start(double index) const {
  return starting_level(mode(index), init_scale_, law_.d);
}

double Theory::effective_dimension() const {
  return power_sum(law_.beta, 1, static_cast<double>(law_.d));
}

double Theory::rank_floor(Index width) const {
  return power_sum(2 * (law_.alpha + law_.beta), static_cast<double>(width) + 1,
                   static_cast<double>(law_.r)) /
         square(z_);
}

double Theory::escape_time(double index) const { return sgd_half_time(mode(index), start(index)); }

double Theory::stiefel_escape_time(double index, Index width) const {
  return stiefel_half_time(mode(index), width, law_.d);
}

double Theory::flow_risk(double time, Index width) const {
  const auto idle = [&](double i) { return mode_flow_risk({mode(i).sigma, 0}, start(i), time); };
  const auto taught = [&](double i) { return mode_flow_risk(mode(i), start(i), time); };
  const auto modes = static_cast<double>(std::min(width, law_.d));
  const double learnable = std::min(modes, static_cast<double>(law_.r));
  return smooth_sum(taught, learnable) + (smooth_sum(idle, modes) - smooth_sum(idle, learnable)) +
         rank_floor(width);
}

double Theory::step_size(double c, Index modes) const {
  return scaled_step(c, effective_dimension(), leading_signal(law_, modes) / z_);
}

Schedule Theory::schedule(Algorithm algorithm, Index width, double noise) const {
  return plan_schedule({law_.d, law_.r, init_scale_, effective_dimension(), 1,
                        [&](Index index) { return mode(static_cast<double>(index)); },
                        [&](Index count) { return leading_signal(law_, count) / z_; }},
                       algorithm, width, noise);
}

// With κ = η/(4δ), the bias error settles within 1/κ steps and has variance κ · risk.
double default_delta(double eta) { return std::max(0.02, 12.5 * eta); }

}  // namespace quadlaw
