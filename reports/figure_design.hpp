// The runs behind the paper's three figures. docs/figures.md says which settings are our choice.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "quadlaw/trainer.hpp"
#include "verify/core/claim.hpp"

namespace quadlaw::reports::figures {

/// Slopes are fitted between the escapes of two modes. Theory fixes it before anything is run.
struct Window {
  int first_mode;
  int last_mode;
  Index first_step;
  Index last_step;
};

/// The deterministic curve that is shown beside a run. It starts from the run's own W₀.
enum class Flow {
  none,
  population,
  second_hermite,  ///< the same for the even part of squared ReLU, which is not that run's own flow
  stiefel,
};

struct Run {
  std::string name;
  PowerLaw law;
  Index width;
  Training training;
  Flow flow;
  Window window{};
  std::vector<Index> grid{};  ///< the steps at which the risk is taken, with the window's ends
  bool aligned = false;       ///< whether that is the risk after ideal alignment
  bool may_diverge = false;   ///< whether diverging is a finding, and not a failure

  double time(Index step) const { return training.rates.eta * static_cast<double>(step); }
  double predicted_slope() const;  ///< Theorem 1's p

  /// In floating-point operations: a step is two products of W with a vector.
  double compute(Index step) const {
    return 4 * static_cast<double>(law.d * width) * static_cast<double>(step);
  }
};

struct Design {
  int number;
  verify::Tier tier;
  std::string title;
  std::vector<Run> runs;
};

/// `number` is 1, 2 or 3.
Design design_figure(int number, verify::Tier tier, std::uint64_t seed);

Matrix<double> start_weights(const Run& run);

/// Gives the risk of the run's flow at ascending steps, or NaN if it has none.
std::function<double(Index)> follow_flow(const Run& run, const Matrix<double>& start);

}  // namespace quadlaw::reports::figures
