#include "quadlaw/power_law_fit.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <span>

#include "quadlaw/parallel.hpp"
#include "quadlaw/random.hpp"
#include "quadlaw/regression.hpp"

namespace quadlaw::fit_test {

using Shape = std::function<double(double)>;
using testing::HasSubstr;

double half_power(double t) { return 3 / std::sqrt(t) + 0.01; }

std::vector<double> every_step(int count) {
  std::vector<double> steps(count);
  std::ranges::generate(steps, [step = 0]() mutable { return ++step; });
  return steps;
}

/// Noise that keeps the share `memory` of itself from one row to the next.
struct Wobble {
  double size = 0;
  double memory = 0;
  bool additive = false;
};

LearningCurve curve_of(const Shape& shape, const std::vector<double>& times,
                       const Wobble& wobble = {}, std::uint64_t seed = 1) {
  const Matrix<double> draws = normals({seed}, std::ssize(times) + 1, {0, 1});
  LearningCurve curve;
  double error = draws(0);
  for (const double t : times) {
    const double fresh = draws(std::ssize(curve) + 1);
    error = wobble.memory * error + std::sqrt(1 - square(wobble.memory)) * fresh;
    const double noise = wobble.size * error;
    curve.push_back({t, wobble.additive ? shape(t) + noise : shape(t) * std::exp(noise)});
  }
  return curve;
}

bool covers(const PowerLawFit& fit, double p) {
  return fit.interval.low <= p && p <= fit.interval.high;
}

TEST(Fit, RecoversACleanCurveInAnyUnitsAndOnAnyGrid) {
  for (const auto& times : {log_spaced(1, 1e5, 9), log_spaced(3, 1e4, 300), every_step(20000)}) {
    for (const double unit : {1.0, 1e-6, 1e150}) {
      const auto fit =
          fit_power_law({curve_of([&](double t) { return unit * half_power(t); }, times)});
      EXPECT_EQ(fit.doubt, "");
      EXPECT_NEAR(fit.exponent, 0.5, 1e-6);
      EXPECT_TRUE(covers(fit, 0.5));
      EXPECT_NEAR(fit.floor / unit, 0.01, 1e-6);
      EXPECT_NEAR(fit.amplitude / unit, 3, 1e-5);
      EXPECT_EQ(fit.points, times.size());
    }
  }
}

TEST(Fit, NeitherTheOrderNorAStepZeroNorTheSignOfTheFloorMatters) {
  LearningCurve curve = curve_of([](double t) { return half_power(t) - 5; }, every_step(500));
  curve.push_back({0, 99});
  std::ranges::reverse(curve);
  const PowerLawFit fit = fit_power_law({curve});
  EXPECT_NEAR(fit.exponent, 0.5, 1e-6);
  EXPECT_NEAR(fit.floor, -4.99, 1e-6);
  curve.push_back({7, NAN});
  EXPECT_THROW(fit_power_law({curve}), std::invalid_argument);
}

TEST(Fit, LeavesOutAnEarlyPlateauUnlessGivenAWindow) {
  const auto curve =
      curve_of([](double t) { return half_power(std::max(t, 100.0)); }, log_spaced(1, 1e5, 200));
  const PowerLawFit chosen = fit_power_law({curve});
  EXPECT_TRUE(chosen.departs);
  EXPECT_GE(chosen.window.low, 100);
  EXPECT_NEAR(chosen.exponent, 0.5, 1e-5);
  const PowerLawFit given = fit_power_law({curve}, Interval{5, 2000});
  EXPECT_NEAR(given.window.low, 5, 0.3);
  EXPECT_NEAR(given.window.high, 2000, 120);
  EXPECT_NE(given.doubt, "");
}

TEST(Fit, AWarmUpOrACountFromZeroGivesNoConfidentWrongAnswer) {
  const Shape warm_up = [](double t) {
    return std::min(1.0, half_power(t < 2000 ? t * t / 4000 : t - 1000));
  };
  EXPECT_TRUE(covers(fit_power_law({curve_of(warm_up, every_step(20000))}), 0.5));
  LearningCurve from_zero = curve_of(half_power, every_step(30));
  for (CurvePoint& point : from_zero) point.t -= 1;
  EXPECT_TRUE(covers(fit_power_law({from_zero}), 0.5));
  const Shape dies_out = [](double t) { return std::exp(-t / 500) + 0.01; };
  EXPECT_NE(fit_power_law({curve_of(dies_out, every_step(20000))}).doubt, "");
}

TEST(Fit, IsUndecidedWhereTheDataCannotTell) {
  const auto steps = every_step(1000);
  EXPECT_THAT(fit_power_law({}).doubt, HasSubstr("no points"));
  EXPECT_THAT(fit_power_law({curve_of(half_power, {1, 2, 3})}).doubt, HasSubstr("there are 3"));
  EXPECT_THAT(fit_power_law({curve_of([](double) { return 2.0; }, steps)}).doubt,
              HasSubstr("does not fall"));
  const std::vector<Shape> others{[](double) { return 1.0; },
                                  [](double t) { return std::sqrt(t); },
                                  [](double t) { return 1 - 1 / (1 + t); },
                                  [](double t) { return 20 - std::log(t); },
                                  [](double t) { return 2 - t / 1000; },
                                  [](double t) { return std::exp(-t / 100) + 0.01; }};
  for (std::size_t n = 0; n < others.size(); ++n) {
    EXPECT_NE(fit_power_law({curve_of(others[n], steps, {0.01})}).doubt, "") << "shape " << n;
  }
}

TEST(Fit, SeedsThatDisagreeWidenTheIntervalAndOnlyTheirSharedRangeIsUsed) {
  std::vector<LearningCurve> seeds;
  for (const double p : {0.48, 0.5, 0.52}) {
    seeds.push_back(curve_of([p](double t) { return std::pow(t, -p); },
                             every_step(static_cast<int>(2000 * p))));
  }
  const PowerLawFit fit = fit_power_law(seeds, Interval{0, HUGE_VAL});
  EXPECT_EQ(fit.window.high, 960);
  const double student = 4.303 * 0.02 / std::sqrt(3.0);
  EXPECT_NEAR(fit.interval.low, 0.5 - student, 1e-4);
  EXPECT_NEAR(fit.interval.high, 0.5 + student, 1e-4);
}

TEST(Fit, TheLocalSlopeIsThatOfTheLogarithms) {
  const auto bins = binned_curve(curve_of(half_power, log_spaced(1, 1e6, 48)));
  ASSERT_EQ(bins.size(), 48);
  for (const CurveBin& bin : std::span(bins).subspan(3, 42)) {
    EXPECT_NEAR(bin.local_slope, 0.5 * (1 - 0.01 / bin.y), 0.002);
  }
}

struct Scenario {
  const char* name;
  Shape shape;
  double p;
  std::vector<double> times;
  Wobble wobble;
  int curves = 400;
};

// The table in docs/fit.md. An honest 95% interval covers under 91% of 400 curves about once in
// 3000 tries. The bound on the width keeps an interval from passing by being vague.
TEST(SlowFit, TheIntervalCoversTheTruthAsOftenAsItSays) {
  const auto sparse = log_spaced(1, 1e5, 200);
  const auto dense = every_step(5000);
  const Shape plateau = [](double t) { return half_power(std::max(t, 100.0)); };
  const Shape late = [](double t) { return half_power(t + 50); };
  const std::vector<Scenario> scenarios{
      {"15 points, independent", half_power, 0.5, log_spaced(1, 1e5, 15), {0.03}},
      {"200 points, independent", half_power, 0.5, sparse, {0.05}},
      {"200 points, memory 0.9", half_power, 0.5, sparse, {0.05, 0.9}},
      {"200 points, memory 0.98", half_power, 0.5, sparse, {0.05, 0.98}},
      {"every step, memory 0.99", half_power, 0.5, dense, {0.05, 0.99}},
      {"every step, additive", half_power, 0.5, dense, {0.02, 0.5, true}},
      {"a high floor",
       [](double t) { return 10 * std::pow(t, -0.2) + 1.7; },
       0.2,
       dense,
       {0.01, 0.9}},
      {"an early plateau", plateau, 0.5, sparse, {0.02, 0.5}, 60},
      {"a late clock", late, 0.5, sparse, {0.02, 0.5}, 60}};
  std::uint64_t first_seed = 1;
  for (const Scenario& s : scenarios) {
    Eigen::ArrayXd covered(s.curves);
    Eigen::ArrayXd widths(s.curves);
    run_jobs(s.curves, [&](Index n) {
      const auto fit = fit_power_law({curve_of(s.shape, s.times, s.wobble, first_seed + n)});
      covered[n] = covers(fit, s.p) ? 1 : 0;
      widths[n] = fit.interval.high - fit.interval.low;
    });
    first_seed += s.curves;
    std::printf("%-26s covers %.1f%% of %d, mean width %.3f\n", s.name, 100 * covered.mean(),
                s.curves, widths.mean());
    EXPECT_GE(covered.mean(), 0.91) << s.name;
    EXPECT_LT(widths.mean(), 0.3 * s.p) << s.name;
  }
}

}  // namespace quadlaw::fit_test
