// The largest stable step and the samples to a fixed risk, against d, for both algorithms.
// docs/separation.md gives the method and the measured table.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "quadlaw/spectrum.hpp"
#include "quadlaw/trainer.hpp"
#include "verify/core/claim.hpp"

namespace quadlaw::verify {

/// An algorithm, and the risk by which it is judged.
struct Learner {
  Algorithm algorithm;
  bool aligned;  ///< after ideal alignment, as in Figure 2, whose own samples are not counted
};
inline constexpr Learner kPlainSgd{Algorithm::sgd, false};
inline constexpr Learner kAlignedSgd{Algorithm::sgd, true};
inline constexpr Learner kAlignedStiefel{Algorithm::stiefel, true};

/// A width of 8, or Figure 2's d/32 but at least 4.
enum class WidthRule { fixed, growing };

/// The median over seeds, and their range.
struct SeedRange {
  double median;
  double low;
  double high;
};

struct SeparationRow {
  PowerLaw law;
  double effective_dimension;
  WidthRule rule;
  Index width;
  Learner learner;
  /// The risk to reach, from about 1: 0.3, which takes two modes. For β = 0 it is 0.5, which takes
  /// one: a barrier to that risk is a barrier to every lower one.
  double target;
  /// A step is stable if the run meets the target at its horizon. Infinite if the largest step
  /// tried is stable, as for Stiefel SGD when a random span meets the target.
  SeedRange largest_step;
  double best_step;   ///< of those at which every seed meets the target; NaN if there is none
  SeedRange samples;  ///< at the best step; infinite if there is none
};

/// Which series to measure. The default is the whole table.
struct SeparationPlan {
  std::vector<double> betas{0, 0.35, 0.8};
  std::vector<WidthRule> rules{WidthRule::fixed, WidthRule::growing};
  std::vector<Learner> learners{kPlainSgd, kAlignedSgd, kAlignedStiefel};
  std::size_t seeds = 5;  ///< an odd number
};

/// Rows that differ in d alone, in ascending order.
using SeparationSeries = std::vector<SeparationRow>;

/// A series for each β, rule and learner, nested in that order. Each has four dimensions that
/// span a factor of 64, and the tier sets the first.
std::vector<SeparationSeries> measure_separation(const SeparationPlan& plan,
                                                 const Context& context);

/// A run from the paper's start for this algorithm, with the noise, δ and precision of the table.
Trainer separation_run(const PowerLaw& law, Index width, Algorithm algorithm, double eta,
                       std::uint64_t seed);

/// The log-log slope of a column's median against d.
double growth_in_d(const SeparationSeries& series, SeedRange SeparationRow::*column);

/// The same slope for r_eff = tr Σ / ‖Σ‖, which tends to 1 − β.
double effective_growth(const SeparationSeries& series);

/// Median samples against d, for each series of fixed width.
std::vector<Exhibit> sample_curves(const std::vector<SeparationSeries>& table);

/// Such as "β = 0.8, r_s = 8, d = 256 to 16384: 700 to 900 samples".
std::string describe(const SeparationSeries& series);

}  // namespace quadlaw::verify
