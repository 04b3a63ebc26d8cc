// Online SGD and Stiefel SGD on the blocked kernel, with the trajectory of sgd_step and
// stiefel_step. The result does not depend on the thread count or on where the caller stops.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "quadlaw/activation_kind.hpp"
#include "quadlaw/matrix.hpp"
#include "quadlaw/random.hpp"
#include "quadlaw/sgd.hpp"
#include "quadlaw/spectrum.hpp"
#include "quadlaw/vector_target.hpp"

namespace quadlaw {

enum class Algorithm { sgd, stiefel };
enum class Precision { float64, float32 };

/// Given samples in place of drawn ones.
struct Replay {
  Index count = 0;
  /// Returns these steps laid out as by draw_samples. Called in order, on the caller's thread.
  std::function<Matrix<double>(const Steps&)> read;
};

struct Training {
  Algorithm algorithm = Algorithm::sgd;
  Precision precision = Precision::float64;
  Rates<double> rates{0, 1};  ///< Stiefel SGD has no bias, and ignores δ
  double noise = 0;           ///< standard deviation of the label noise
  std::uint64_t seed = 0;
  int threads = 1;  ///< at most this many; 0 means every core
  Replay replay;
  Activation activation = Activation::quadratic;  ///< the only one that Stiefel SGD takes
};

/// How many of the leading modes an Observation follows, at most.
inline constexpr Index kObservedModes = 16;

/// The population quantities of the present weights.
struct Observation {
  Index step;
  double excess_risk;   ///< for Stiefel SGD, after ideal alignment
  double matrix_error;  ///< the risk without e²/2; for SGD on the square, ‖S* − M‖²
  double bias_error;    ///< e = E(y − ŷ) = b − tr M; for Stiefel SGD, 0
  std::vector<double> overlaps{};  ///< see Trainer::mode_overlaps
};

/// All that a Trainer needs to go on bit for bit, given the same settings, build and vector target.
struct Checkpoint {
  Index step = 0;
  Matrix<double> weights;
  double bias = 0;
  double residual_scale = 1;  ///< against which SGD is judged to have diverged
  Vector<double> probe{};     ///< r_s numbers that tell Stiefel SGD when to polish W
};

class Trainer {
 public:
  /// Starts from b = 0. Throws std::invalid_argument, naming the cause, if the sizes disagree, a
  /// setting is out of range, or Stiefel SGD is given columns that are not orthonormal.
  Trainer(const Spectrum<double>& spectrum, const Training& training, Matrix<double> weights);
  Trainer(const Spectrum<double>& spectrum, const Training& training, Checkpoint checkpoint);
  Trainer(Trainer&&) noexcept;
  Trainer& operator=(Trainer&&) noexcept;
  ~Trainer();

  /// Trains until `step` steps are done in all. Returns false if the run diverged on the way,
  /// and then step() is the last step that was taken.
  bool advance_to(Index step);

  Index step() const;
  double bias() const;
  Matrix<double> weights() const;
  Matrix<double> leading_rows(Index count) const;  ///< of the weights, at O(count · r_s) cost
  Observation observe() const;                     ///< O(d r_s²), computed in float64

  /// How much of each leading mode with signal is learned, from 0 to about 1: M_ii/s_i for SGD, and
  /// (WWᵀ)_ii for Stiefel SGD. At most kObservedModes of them.
  std::vector<double> mode_overlaps() const;

  /// From the start of the present block of steps, so up to 32 steps before step().
  Checkpoint checkpoint() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// An upper estimate of the bytes that a Trainer and one float64 copy of its weights take.
double training_bytes(const Training& training, double d, double width);

}  // namespace quadlaw
