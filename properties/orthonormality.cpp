// Stiefel SGD stays on the manifold, and its rank-one step is the polar factor.
#include "properties/generators.hpp"
#include "quadlaw/stiefel.hpp"

namespace quadlaw::properties {
namespace {

/// By Newton–Schulz iteration, which converges for singular values in (0, 1].
RealMatrix polar_factor(RealMatrix a) {
  const RealMatrix identity = RealMatrix::Identity(a.cols(), a.cols());
  a /= a.norm();
  for (RealMatrix error = identity; error.norm() > 1e-25;) {
    error = a.transpose() * a - identity;
    const RealMatrix correction = a * error;
    a -= correction / 2;
  }
  return a;
}

double defect(const Doubles& w) {
  return (w.transpose() * w - Doubles::Identity(w.cols(), w.cols()))
      .cwiseAbs()
      .maxCoeff<Eigen::PropagateNaN>();
}

RC_GTEST_PROP(Orthonormality, TheRankOneStepIsThePolarFactorInHighPrecision, ()) {
  const Problem problem = pick_problem(7, 4, Algorithm::stiefel);
  const double eta = pick_up_to(4);
  const Doubles weights = haar_weights(problem.law.d, problem.width, problem.seed);
  const auto sample = problem.sample();
  const RealMatrix reference =
      polar_factor(tangent_step<RealMatrix>(weights.cast<Real>(), precise(sample), eta));
  assert_rounding(distance(stiefel_step(weights, sample, eta), reference), problem.law.d,
                  1 + eta * std::abs(sample.y) * sample.x.squaredNorm());
}

RC_GTEST_PROP(Orthonormality, HaarWeightsAreOrthonormalEvenWhenSquare, ()) {
  const Index d = pick(1, 90);
  const Index width = pick(0, 1) == 0 ? d : pick(1, d);
  assert_rounding(defect(haar_weights(d, width, pick_seed())), 1, 1);
}

// With a wide student and a steep spectrum, the bare rank-one step amplifies rounding without end.
RC_GTEST_PROP(Orthonormality, TheKernelHoldsItAtAnyStepSizeAndWidth, ()) {
  const Problem problem = pick_problem(20, 20, Algorithm::stiefel);
  const bool single = pick(0, 1) == 0;
  Trainer trainer(problem.spectrum(),
                  {.algorithm = Algorithm::stiefel,
                   .precision = single ? Precision::float32 : Precision::float64,
                   .rates = {std::pow(10.0, static_cast<double>(pick(-2, 6))), 1},
                   .seed = problem.seed},
                  haar_weights(problem.law.d, problem.width, problem.seed));
  RC_ASSERT(trainer.advance_to(pick(1000, 3000)));
  RC_ASSERT(defect(trainer.weights()) < (single ? 1e-4 : 1e-12));
}

}  // namespace
}  // namespace quadlaw::properties
