#include "quadlaw/theory.hpp"

#include <algorithm>
#include <cmath>

#include "quadlaw/logistic.hpp"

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
  return square(init_scale_) * mode(index).sigma / static_cast<double>(law_.d);
}

double Theory::effective_dimension() const {
  return power_sum(law_.beta, 1, static_cast<double>(law_.d));
}

double Theory::rank_floor(Index width) const {
  return power_sum(2 * (law_.alpha + law_.beta), static_cast<double>(width) + 1,
                   static_cast<double>(law_.r)) /
         square(z_);
}

double Theory::escape_time(double index) const {
  const Mode<double> m = mode(index);
  return m.signal > 2 * start(index) ? quadlaw::escape_time(m, start(index)) : 0;
}

double Theory::stiefel_escape_time(double index, Index width) const {
  const Mode<double> m = mode(index);
  const double overlap = static_cast<double>(width) / static_cast<double>(law_.d);
  return overlap < 0.5 ? quadlaw::escape_time(m, m.signal * overlap) : 0;
}

double Theory::flow_risk(double time, Index width) const {
  // A mode without signal decays from ℓ₀ as dℓ/dt = −2σℓ².
  const auto idle = [&](double i) {
    return square(start(i) / (1 + 2 * mode(i).sigma * start(i) * time));
  };
  const auto taught = [&](double i) {
    const Mode<double> m = mode(i);
    // A signal far below the start changes nothing, and would cancel in the closed form.
    return m.signal > 1e-8 * start(i) ? square(logistic_shortfall(m, start(i), time)) : idle(i);
  };
  const auto modes = static_cast<double>(std::min(width, law_.d));
  const double learnable = std::min(modes, static_cast<double>(law_.r));
  return smooth_sum(taught, learnable) + (smooth_sum(idle, modes) - smooth_sum(idle, learnable)) +
         rank_floor(width);
}

double Theory::step_size(double c, Index modes) const {
  const double signal = power_sum(law_.alpha + law_.beta, 1, static_cast<double>(modes)) / z_;
  return c / (effective_dimension() * signal);
}

Schedule Theory::schedule(Algorithm algorithm, Index width, double noise) const {
  // SGD's gradient noise falls with the risk. Stiefel SGD's does not, and leaves a floor near c.
  const double c = algorithm == Algorithm::stiefel ? 0.025 : 0.1;
  constexpr double kLongest = 1e7;  // steps; fewer modes are aimed at until a run is this short
  const auto plan = [&](Index modes) {
    const auto k = static_cast<double>(modes);
    // The gradient noise grows with the labels' variance, and with ‖M₀‖² from a large start.
    const double variance = 1 + square(noise) / 2 + square(start(1) * effective_dimension());
    const double eta = std::min(step_size(c, modes) / variance, 2e-3);
    const double escape =
        algorithm == Algorithm::stiefel ? stiefel_escape_time(k, width) : escape_time(k);
    return Schedule{{eta, default_delta(eta)}, modes, escape + 2 / mode(k).rate()};
  };
  Schedule schedule = plan(std::max<Index>(1, std::min(width / 2, law_.r)));
  while (schedule.modes > 1 && !(schedule.time < kLongest * schedule.rates.eta)) {
    schedule = plan(schedule.modes / 2);
  }
  return schedule;
}

// With κ = η/(4δ), the bias error settles within 1/κ steps and has variance κ · risk.
double default_delta(double eta) { return std::max(0.02, 12.5 * eta); }

}  // namespace quadlaw
