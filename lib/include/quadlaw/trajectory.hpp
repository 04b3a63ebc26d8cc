// A learning curve: training with observations on a logarithmic grid.
#pragma once

#include <functional>
#include <vector>

#include "quadlaw/trainer.hpp"

namespace quadlaw {

enum class RunStatus { finished, diverged, interrupted };

struct Trajectory {
  RunStatus status = RunStatus::finished;
  Index steps = 0;                  ///< steps taken; for a diverged run, where it diverged
  std::vector<Observation> points;  ///< all finite
  double stepping_seconds = 0;      ///< sampling and stepping, without observations
};

/// Told the number of steps done, several times a second. Returns false to stop the run.
using StepObserver = std::function<bool(Index)>;

/// Step 0, then steps evenly spaced in log but at least `least_gap` apart, then `steps`. But for
/// that last point, the grid of a longer run begins with the grid of a shorter one.
std::vector<Index> logarithmic_grid(Index steps, Index least_gap = 1);

/// A gap at which observing cannot outweigh training: 1 where an observation takes about a
/// millisecond, and up to 4 r_s, since it costs as much as about r_s/2 steps.
Index observation_gap(Index d, Index width);

/// Observes at each step of the ascending grid, and where an interrupted run stopped.
Trajectory train(Trainer& trainer, const std::vector<Index>& grid,
                 const StepObserver& keep_going = {});

}  // namespace quadlaw
