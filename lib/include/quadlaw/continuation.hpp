// A learning curve that is saved while it grows, and taken up again.
#pragma once

#include <vector>

#include "quadlaw/trajectory.hpp"

namespace quadlaw {

/// As train(), but for a trainer restored from a checkpoint, with the curve that was saved beside
/// it. Points that are off the grid or ahead of the trainer are dropped, so the result is that of
/// one unbroken call of train(). `keep_going` may read the curve, to save it.
void continue_training(Trainer& trainer, const std::vector<Index>& grid, Trajectory& curve,
                       const StepObserver& keep_going = {});

}  // namespace quadlaw
