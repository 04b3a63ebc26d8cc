// The population flow, well enough for a plot: within about 1% of population_flow, at a fifth of
// its cost, and in legs of the caller's choosing.
#pragma once

#include "quadlaw/matrix.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

class CoarseFlow {
 public:
  /// The start must be small, as the paper's is: ‖M₀‖_op below the largest s_i.
  CoarseFlow(Spectrum<double> spectrum, Matrix<double> weights);

  /// Goes on to this time, and returns ‖S* − M‖² there.
  double advance_to(double time);

 private:
  Spectrum<double> spectrum_;
  Matrix<double> weights_;
  double now_ = 0;
};

}  // namespace quadlaw
