// Phase 2 of Section 3.2, from finitely many samples. With z = Wᵀx and B = ΩΩᵀ/r_s it is convex:
//   minimise Σ (y − zᵀBz + b)² + λ r_s tr B over B ⪰ 0 and b.
// docs/alignment.md gives the method and its certificate.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "quadlaw/matrix.hpp"
#include "quadlaw/spectrum.hpp"

namespace quadlaw {

/// Fresh samples are the steps of a seed's stream from this one on, which no training reaches.
inline constexpr Index kFirstAlignmentStep = Index{1} << 62;

/// One sample in this many is held out to choose λ, so there must be at least this many.
inline constexpr Index kHeldOutOneIn = 5;

struct AlignmentSampling {
  Index count;       ///< T
  double noise = 0;  ///< standard deviation of the label noise
  std::uint64_t seed = 0;
};

struct AlignmentData {
  Matrix<double> features;  ///< T × r_s, a row zᵀ for each sample
  Vector<double> labels;
};

struct AlignmentControl {
  double tolerance = 1e-4;  ///< of the relative duality gap
  int rounds = 60;          ///< the most that one solve may take; each ends in a certificate
  /// Asked at every iteration and block of samples. Returns false to stop.
  std::function<bool()> keep_going{};
};

enum class AlignmentStatus {
  certified,    ///< the gap is within the tolerance
  uncertified,  ///< the rounds ran out first
  interrupted
};

struct Alignment {
  AlignmentStatus status;
  Matrix<double> factor;  ///< U, r_s × rank, with B = UUᵀ; so Ω = √r_s U, padded with zeros
  double bias;            ///< b
  double lambda;          ///< λ; 0 if it was left to choose and B = 0 is best at every λ
  double gap;             ///< the objective is within this share of its minimum, whatever `status`

  Index rank() const { return factor.cols(); }
};

/// A value of λ that was tried.
struct PenaltyTrial {
  double lambda;          ///< on the scale of all T samples
  double held_out_error;  ///< the mean of (y − ŷ)²/2
};

struct TunedAlignment {
  Alignment fit;                   ///< on all T samples
  std::vector<PenaltyTrial> path;  ///< by falling λ
};

struct SampledAlignment : TunedAlignment {
  double excess_risk;  ///< of the population, exactly: ‖S* − M‖² + e²/2
};

// Each function throws std::invalid_argument, naming the cause, for input that it cannot take.

/// All of Phase 2: draws the samples, chooses λ, solves, and evaluates.
SampledAlignment align(const Spectrum<double>& spectrum, const Matrix<double>& weights,
                       const AlignmentSampling& sampling, const AlignmentControl& control = {});

/// An upper estimate of the bytes that align() takes, beyond its arguments.
double alignment_bytes(double d, double width, double samples);

/// Fresh samples as W sees them. If stopped, it returns those drawn so far.
AlignmentData draw_alignment_data(const Spectrum<double>& spectrum, const Matrix<double>& weights,
                                  const AlignmentSampling& sampling,
                                  const std::function<bool()>& keep_going = {});

/// Solves at one λ > 0. One sample is enough.
Alignment solve_alignment(const AlignmentData& data, double lambda,
                          const AlignmentControl& control = {});

/// Chooses λ on the last fifth of the samples, then solves on all of them.
TunedAlignment tune_alignment(const AlignmentData& data, const AlignmentControl& control = {});

/// The certificate of any B = UUᵀ with its best b: a bound on (objective − minimum)/objective.
double alignment_gap(const AlignmentData& data, const Matrix<double>& factor, double lambda);

/// The population excess risk of the predictor ‖UᵀWᵀx‖² − b.
double excess_risk(const Spectrum<double>& spectrum, const Matrix<double>& weights,
                   const Alignment& fit);

}  // namespace quadlaw
