// Checks a bound on an L^p norm against exact moments, in its constant and in its scaling.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "verify/support/localised_state.hpp"

namespace quadlaw::verify {

/// What the right sides of Lemmas 10, 12 and 22 are made of.
struct Magnitudes {
  double error;        ///< ‖Δ‖
  double m;            ///< ‖M‖
  double trace_sigma;  ///< tr Σ
  double top_sigma;    ///< ‖Σ‖_op
  double root_width;   ///< R_s = 1 + √r_s
  double l_2;          ///< tr Σ²
  double l_p;          ///< tr PΣ²
  double rank_p;       ///< tr P
  double u;            ///< tr PM
  double s;            ///< tr ΣM
  double delta;        ///< δ
  double h_i;          ///< M_ii
  double h_j;          ///< M_jj
  double theta;        ///< tr M − h_i − h_j
};

using RightSide = std::function<double(const Magnitudes& at, double p)>;

enum class LeftSide {
  norm,          ///< ‖X‖_p
  centred_norm,  ///< ‖X − EX‖_p
  mean           ///< |EX|
};

struct MomentBound {
  std::string name;  ///< of X
  FreeScalar quantity;
  LeftSide left;
  RightSide right;
  std::vector<Wrong<RightSide>> wrong{};
};

/// Each bound must hold on localised_states() at p = 2 and 4. A norm must also grow as its bound
/// does from p = 32 to 64, since no state refutes a wrong power of p behind a large constant; the
/// bound with one power of p fewer is added to its wrong variants.
Findings examine_bounds(const Context& context, const std::vector<MomentBound>& bounds);

/// Fills in what all claims checked by examine_bounds have in common.
Claim moment_claim(Claim claim);

}  // namespace quadlaw::verify
