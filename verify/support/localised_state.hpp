// States of SGD inside the localised event of Lemma 12, on which moments are computed exactly.
#pragma once

#include <string>
#include <vector>

#include "verify/core/claim.hpp"
#include "verify/prover/free_algebra.hpp"
#include "verify/scalars/rational.hpp"

namespace quadlaw::verify {

/// The symbols that a quantity may use beside those of free_step().
struct Probes {
  FreeMatrix p = FreeMatrix::symbol("P", "d", "d", Kind::diagonal_projector);
  FreeMatrix i = FreeMatrix::symbol("e_i", "d", kOne);  ///< the first axis
  FreeMatrix j = FreeMatrix::symbol("e_j", "d", kOne);  ///< the second
};

/// Values for those symbols, with σ₁ ≤ 1 and ‖S*‖ = 1.
struct LocalisedState {
  std::string name;
  RationalMatrix root;
  RationalMatrix signal;
  RationalMatrix weights;
  RationalMatrix projector;
  Rational width = 1;
  Rational e = 0;
  Rational deviation = 0;  ///< of a Gaussian noise; at most 1
  Rational delta = Rational(1) / 4;
  /// The last coordinate stands for this many alike, which puts any d within reach. Unless this is
  /// 1, every matrix must be square and diagonal.
  Rational copies = 1;
};

/// E (X − centre)^p over g and the noise, where X is the quantity at this state.
Rational moment(const LocalisedState& state, const FreeScalar& quantity, unsigned p,
                const Rational& centre = 0);

/// M = I/√n on n = 256^level coordinates that the teacher does not use, where σ = n^−¼ as under a
/// power law with β = ¼. So ‖M‖ = 1, r_s = n and s = n^¼; δ is close to 1/log²n. P is that block.
LocalisedState flat_state(unsigned level);

/// M and S* on one axis, where the moments grow fastest with p.
LocalisedState spiked_state();

/// The states above, one with u = 10⁻¹² and δ = 10⁻⁶, and random dense ones with noise.
std::vector<LocalisedState> localised_states(const Context& context);

}  // namespace quadlaw::verify
