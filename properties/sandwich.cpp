// The sandwich recursion (B.4) and what follows from it, in floating point.
#include <Eigen/Eigenvalues>

#include "properties/generators.hpp"
#include "quadlaw/risk.hpp"
#include "quadlaw/sgd.hpp"

namespace quadlaw::properties {
namespace {

/// (B.4), written from the paper: A M Aᵀ with A = I + (η/2) ρ Σχ, and Σχ = Σ^½ x xᵀ Σ^−½.
template <class T>
Matrix<T> sandwich_factor(const Matrix<T>& root, const Matrix<T>& x, const T& eta, const T& rho) {
  const Matrix<T> g = x.cwiseQuotient(root.diagonal());
  const Matrix<T> pushed = root * x;
  return Matrix<T>::Identity(x.rows(), x.rows()) + (eta * rho / 2) * pushed * g.transpose();
}

RC_GTEST_PROP(Sandwich, AStepOfTheWeightsIsTheSandwichInHighPrecision, ()) {
  const Problem problem = pick_problem(8, 6);
  const double eta = pick_up_to(0.5);
  const auto teacher = precise(problem.spectrum());
  const auto before = precise(problem.student());
  const auto sample = precise(problem.sample());
  const RealMatrix m = student_matrix(teacher, before);
  const RealMatrix a = sandwich_factor<Real>(teacher.root, sample.x, eta, residual(before, sample));

  const auto after = sgd_step(problem.student(), problem.sample(), {eta, 0.1});
  const double error =
      distance(student_matrix(problem.spectrum().teacher(), after), a * m * a.transpose());
  assert_rounding(error, problem.law.d + problem.width,
                  static_cast<double>(a.squaredNorm() * m.norm()));
}

RC_GTEST_PROP(Sandwich, TheRecursionKeepsMPositiveSemidefiniteAtAnyStepSize, ()) {
  const Problem problem = pick_problem(8, 4);
  const double eta = std::pow(10.0, static_cast<double>(pick(-3, 6)));
  const auto teacher = problem.spectrum().teacher();
  Doubles m = student_matrix(teacher, problem.student());
  double scale = m.norm();
  for (Index step = 0; step < 3; ++step) {
    const auto sample = problem.sample(step);
    const Doubles a = sandwich_factor<double>(teacher.root, sample.x, eta, sample.y);
    m = a * m * a.transpose();
    scale *= square(a.operatorNorm());
    const double lowest = Eigen::SelfAdjointEigenSolver<Doubles>(m).eigenvalues()[0];
    assert_rounding(lowest > 0 ? 0 : -lowest, problem.law.d, scale);
  }
}

RC_GTEST_PROP(Sandwich, RotatingTheNeuronsLeavesMAndItsTrajectoryUnchanged, ()) {
  const Problem problem = pick_problem(24, 12);
  const auto spectrum = problem.spectrum();
  const Training training{.rates = {0.01 / spectrum.sigma.sum(), 0.1}, .seed = problem.seed};
  const auto trained = [&](const Doubles& weights) {
    Trainer trainer(spectrum, training, weights);
    RC_ASSERT(trainer.advance_to(50));
    return student_matrix(spectrum.teacher(),
                          Student<Doubles>{trainer.weights(), 0, problem.student().width});
  };
  const Doubles weights = problem.student().weights;
  const Doubles m = trained(weights);
  RC_ASSERT(m != student_matrix(spectrum.teacher(), problem.student()));
  const Doubles rotation = haar_weights(problem.width, problem.width, pick_seed());
  assert_rounding((trained(weights * rotation) - m).norm(), problem.law.d + problem.width,
                  m.norm());
}

}  // namespace
}  // namespace quadlaw::properties
