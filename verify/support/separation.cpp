#include "verify/support/separation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "quadlaw/regression.hpp"
#include "quadlaw/span_risk.hpp"
#include "quadlaw/theory.hpp"

namespace quadlaw::verify {
namespace {

constexpr double kNever = HUGE_VAL;

SeedRange over_seeds(std::vector<double> values) {
  std::ranges::sort(values);
  return {values[values.size() / 2], values.front(), values.back()};
}

struct Attempt {
  double samples = kNever;  ///< until the risk first meets the target, in a run that stays finite
  bool stable = false;      ///< it meets the target at the horizon too
};

/// One run. Once its seed is `settled`, having had a larger stable step, only the samples matter,
/// and the run is given up when it has taken more than any seed did at the best step so far.
Attempt attempt(const SeparationRow& row, double eta, std::uint64_t seed, bool settled) {
  constexpr int kLooks = 20;
  // Half as long again as the ideal flow takes to finish the modes that the target calls for.
  const Theory theory(row.law);
  const double modes = theory.rank_floor(1) < row.target ? 1 : 2;
  const double horizon = 1.5 * (theory.escape_time(modes) + 2 / theory.mode(modes).rate()) / eta;
  const auto spectrum = power_law_spectrum(row.law);
  Trainer trainer = separation_run(row.law, row.width, row.learner.algorithm, eta, seed);
  const auto above_target = [&] {
    return (row.learner.aligned ? span_risk(spectrum, trainer.weights())
                                : trainer.observe().excess_risk) -
           row.target;
  };

  double samples = 0;
  double above = above_target();
  for (int look = 1; !(above <= 0); ++look) {
    const auto before = static_cast<double>(trainer.step());
    if (look > kLooks || (settled && before > row.samples.high)) return {};
    if (!trainer.advance_to(std::llround(horizon * look / kLooks))) return {};
    const double now = above_target();
    samples = std::lerp(before, static_cast<double>(trainer.step()), above / (above - now));
    above = now;
  }
  if (settled && row.learner.algorithm == Algorithm::stiefel) return {samples};  // cannot diverge
  if (!trainer.advance_to(std::llround(horizon))) return {};
  return {samples, above_target() <= 0};
}

/// Goes down a ladder of steps, until every seed has had a stable one and the samples stop falling.
void search_steps(SeparationRow& row, std::size_t seeds, const Context& context) {
  constexpr int kRungs = 20;
  std::vector<double> largest(seeds, 0);
  row.best_step = std::nan("");
  row.samples = {kNever, kNever, kNever};
  double eta = 4 / row.effective_dimension;
  for (int rung = 0; rung < kRungs; ++rung, eta /= std::numbers::sqrt2) {
    std::vector<double> samples;
    for (std::size_t n = 0; n < largest.size(); ++n) {
      const bool settled = largest[n] > 0;
      if (settled && n > 0 && over_seeds(samples).high == kNever) continue;  // the rung is lost
      const Attempt run = attempt(row, eta, context.run_seed(n), settled);
      samples.push_back(run.samples);
      if (!settled && run.stable) largest[n] = rung == 0 ? HUGE_VAL : eta;
    }
    const SeedRange found = over_seeds(samples);
    if (found.high < kNever && found.median < row.samples.median) {
      row.best_step = eta;
      row.samples = found;
    } else if (row.samples.median < kNever && over_seeds(largest).low > 0) {
      break;
    }
  }
  row.largest_step = over_seeds(largest);
}

/// The smallest of a series' dimensions. Anisotropy makes larger ones affordable.
Index first_dimension(double beta, WidthRule rule, const Context& context) {
  if (beta == 0) return rule == WidthRule::fixed ? context.by_tier(16, 32) : 16;
  if (rule == WidthRule::growing) return context.by_tier(16, 64);
  return beta < 0.5 ? context.by_tier(48, 128) : context.by_tier(128, 1024);
}

SeparationSeries measure_series(double beta, WidthRule rule, const Learner& learner,
                                std::size_t seeds, const Context& context) {
  SeparationSeries series;
  for (Index d = first_dimension(beta, rule, context); series.size() < 4; d *= 4) {
    // α + β = 1 keeps the signal s_i ∝ 1/i the same in every row, so that only Σ changes.
    const PowerLaw law{1 - beta, beta, d, std::min<Index>(d, 64)};
    series.push_back({.law = law,
                      .effective_dimension = Theory(law).effective_dimension(),
                      .rule = rule,
                      .width = rule == WidthRule::fixed ? 8 : std::max<Index>(4, d / 32),
                      .learner = learner,
                      .target = beta == 0 ? 0.5 : 0.3});
    search_steps(series.back(), seeds, context);
  }
  return series;
}

template <class Column>
double slope_against_d(const SeparationSeries& series, const Column& column) {
  std::vector<double> dimensions;
  std::vector<double> values;
  for (const SeparationRow& row : series) {
    dimensions.push_back(static_cast<double>(row.law.d));
    values.push_back(column(row));
  }
  return log_log_slope(dimensions, values);
}

}  // namespace

std::vector<SeparationSeries> measure_separation(const SeparationPlan& plan,
                                                 const Context& context) {
  std::vector<SeparationSeries> table;
  for (const double beta : plan.betas) {
    for (const WidthRule rule : plan.rules) {
      for (const Learner& learner : plan.learners) {
        table.push_back(measure_series(beta, rule, learner, plan.seeds, context));
      }
    }
  }
  return table;
}

Trainer separation_run(const PowerLaw& law, Index width, Algorithm algorithm, double eta,
                       std::uint64_t seed) {
  return {power_law_spectrum(law),
          {.algorithm = algorithm,
           .precision = Precision::float32,
           .rates = {eta, 0.1},
           .noise = 0.5,
           .seed = seed},
          algorithm == Algorithm::stiefel ? haar_weights(law.d, width, seed)
                                          : gaussian_weights(law.d, width, seed)};
}

double growth_in_d(const SeparationSeries& series, SeedRange SeparationRow::*column) {
  return slope_against_d(series, [&](const SeparationRow& row) { return (row.*column).median; });
}

double effective_growth(const SeparationSeries& series) {
  return slope_against_d(series, [](const SeparationRow& row) { return row.effective_dimension; });
}

std::vector<Exhibit> sample_curves(const std::vector<SeparationSeries>& table) {
  std::vector<Exhibit> curves;
  for (const SeparationSeries& series : table) {
    const SeparationRow& first = series.front();
    if (first.rule != WidthRule::fixed) continue;
    Exhibit& curve = curves.emplace_back();
    curve.name = fmt::format("{}{}, β = {}",
                             first.learner.algorithm == Algorithm::sgd ? "SGD" : "Stiefel SGD",
                             first.learner.aligned ? ", aligned" : "", first.law.beta);
    for (const SeparationRow& row : series) {
      curve.x.push_back(static_cast<double>(row.law.d));
      curve.y.push_back(row.samples.median);
    }
  }
  return curves;
}

std::string describe(const SeparationSeries& series) {
  const SeparationRow& first = series.front();
  const SeparationRow& last = series.back();
  const std::string width = first.rule == WidthRule::fixed
                                ? fmt::format("{}", first.width)
                                : fmt::format("{} to {}", first.width, last.width);
  return fmt::format("β = {}, r_s = {}, d = {} to {}: {:.0f} to {:.0f} samples", first.law.beta,
                     width, first.law.d, last.law.d, first.samples.median, last.samples.median);
}

}  // namespace quadlaw::verify
