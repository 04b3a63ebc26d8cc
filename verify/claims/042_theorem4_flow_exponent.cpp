// Theorem 4, second link: the Stiefel flow's exponent tends to Theorem 1's as d/r_s grows.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "quadlaw/exponents.hpp"
#include "quadlaw/regression.hpp"
#include "quadlaw/stiefel_flow.hpp"
#include "quadlaw/theory.hpp"
#include "verify/core/claim.hpp"

namespace quadlaw::verify::theorem4_flow_exponent {
namespace {

constexpr std::array kRatios{16.0, 1e6, 1e48};  ///< d/r_s; only the first fits in memory

struct Setting {
  PowerLaw teacher;  ///< with d = r
  Index width;
  int looks;
  std::uint64_t seed;
};

struct Slopes {
  double raw;
  double adjusted;  ///< with the signal beyond r added to the risk
};

/// Σ σ_i over r < i ≤ d.
double idle_variance(const Setting& s, double ratio) {
  return power_sum(s.teacher.beta, static_cast<double>(s.teacher.r) + 1,
                   ratio * static_cast<double>(s.width));
}

/// Between the times when modes 4 and r_s/2 outweigh the coordinates beyond r.
Slopes slopes_of(const Setting& s, double ratio, const Spectrum<double>& spectrum,
                 const Matrix<double>& start) {
  const auto escape = [&](Index mode) {
    const Mode<double> m = spectrum.mode(mode - 1);
    const double odds = idle_variance(s, ratio) / (m.sigma * static_cast<double>(s.width));
    return std::log1p(odds) / (2 * m.rate());
  };
  const auto times = log_spaced(escape(4), escape(s.width / 2), s.looks);
  std::vector<double> risks = stiefel_flow(spectrum, start, times);
  const double raw = -log_log_slope(times, risks);
  const double beyond =
      square(spectrum.signal[0]) * power_sum(2 * (s.teacher.alpha + s.teacher.beta),
                                             static_cast<double>(s.teacher.r) + 1, HUGE_VAL);
  for (double& risk : risks) risk += beyond;
  return {raw, -log_log_slope(times, risks)};
}

/// A Gaussian matrix spans a uniform subspace, and its first r rows are the same for every d.
Slopes in_full(const Setting& s, double ratio) {
  PowerLaw law = s.teacher;
  law.d = std::llround(ratio) * s.width;
  return slopes_of(s, ratio, power_law_spectrum(law),
                   normals({s.seed, Purpose::initial_weights}, law.d, {0, s.width}));
}

/// The rows beyond r never move, and enter only through Σ σ_i w_i w_iᵀ. Here that is replaced by
/// its mean, a multiple of I, which r_s rows can carry at any d.
Slopes condensed(const Setting& s, double ratio) {
  PowerLaw law = s.teacher;
  law.d = law.r + s.width;
  Spectrum<double> spectrum = power_law_spectrum(law);
  Matrix<double> start = normals({s.seed, Purpose::initial_weights}, law.d, {0, s.width});
  spectrum.sigma.tail(s.width).setConstant(idle_variance(s, ratio));
  start.bottomRows(s.width).setIdentity();
  return slopes_of(s, ratio, spectrum, start);
}

Findings tends(double alpha, double beta, const Context& context) {
  const Index width = context.by_tier(48, 128);
  const int starts = context.by_tier(3, 1);
  const auto mean = [&](const auto& route, double ratio) {
    Slopes sum{0, 0};
    for (int n = 0; n < starts; ++n) {
      const Slopes one = route({{alpha, beta, 4 * width, 4 * width},
                                width,
                                context.by_tier(48, 96),
                                context.run_seed(n)},
                               ratio);
      sum = {sum.raw + one.raw / starts, sum.adjusted + one.adjusted / starts};
    }
    return sum;
  };
  const Slopes full = mean(in_full, kRatios[0]);
  const std::array slopes{mean(condensed, kRatios[0]), mean(condensed, kRatios[1]),
                          mean(condensed, kRatios[2])};
  const auto check = [&](double p) {
    return each_of(
        {near(slopes[2].adjusted, p, 0.02,
              fmt::format("at d/r_s = 16, 1e6, 1e48 the raw slopes are {:.3f}, {:.3f}, {:.3f}, and "
                          "the adjusted ones {:.3f}, {:.3f},",
                          full.raw, slopes[1].raw, slopes[2].raw, full.adjusted,
                          slopes[1].adjusted)),
         at_most(std::abs((slopes[2].adjusted - p) / (full.adjusted - p)), 0.5,
                 "last error over first"),
         near(slopes[0].adjusted, full.adjusted, 0.01, "condensed against full, at d/r_s = 16,")});
  };
  const double p = time_exponent(alpha, beta);
  return examine(check, p,
                 {{"p + 0.05", p + 0.05},
                  {"p − 0.05", p - 0.05},
                  {"α + β under p's numerator", width_exponent(alpha, beta) / (alpha + beta)}});
}

Claim at(double alpha, double beta) {
  return {.id = fmt::format("theorem4.flow_exponent_a{:03.0f}_b{:03.0f}", 100 * alpha, 100 * beta),
          .ref = "Theorem 4",
          .title = fmt::format("the flow tends to p = {:.3f} at α = {}, β = {}",
                               time_exponent(alpha, beta), alpha, beta),
          .statement =
              "As d/r_s grows, the ideally aligned risk of the Stiefel flow falls as t^−p with "
              "Theorem 1's p = (2(α+β) − 1)/(α + 2β).",
          .hypotheses =
              "Two adjustments, neither of which uses p: the signal Σs_i² beyond r is added to the "
              "risk; and, to reach a large d, the Gram matrix of W₀'s rows beyond r is replaced by "
              "its mean. Time is not adjusted.",
          .method =
              "The log-log slope between the times when modes 4 and r_s/2 outweigh the coordinates "
              "beyond r, from a uniform W₀. At d/r_s = 1e48 it must be within 0.02 of p, with at "
              "most half the error that it has at d/r_s = 16. There the flow is also computed with "
              "all d rows, and the two slopes must agree to 0.01.",
          .sizes = "r_s = 48 and r = 192, the mean of 3 starts; paper tier: 128 and 512, one start",
          .evidence = Evidence::simulated,
          .verdict = Verdict::supported,
          .note =
              "The slope nears p only as log(d/r_s) grows. The theorem asks for r_s ≫ d/polylog d, "
              "which lets that logarithm grow, but no faster than log log d. So at any size that "
              "can be run, its regime is that of the first slope, which falls short of p; the "
              "larger ratios show the limit, and lie outside that regime at this r_s. The raw "
              "slope does not tend to p while r is fixed.",
          .rests_on = {"Proposition 30"},
          .false_alarm = std::nullopt,
          .run = [=](const Context& context) { return tends(alpha, beta, context); }};
}

}  // namespace

std::vector<Claim> claims() { return {at(0.6, 0.1), at(0.35, 0.35), at(0.1, 0.6)}; }

}  // namespace quadlaw::verify::theorem4_flow_exponent
