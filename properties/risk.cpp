// The closed-form risk (2.1), and the gradients that the updates claim to follow.
#include "quadlaw/risk.hpp"

#include "properties/generators.hpp"
#include "quadlaw/flow.hpp"
#include "quadlaw/stiefel.hpp"

namespace quadlaw::properties {
namespace {

/// Central differences. With 60 digits and a step of 1e-20, they are good to about 1e-39.
template <class Function>
RealMatrix gradient_of(const Function& f, RealMatrix at) {
  const Real h = 1e-20;
  RealMatrix gradient(at.rows(), at.cols());
  for (Index n = 0; n < at.size(); ++n) {
    const Real entry = at(n);
    at(n) = entry + h;
    const Real above = f(at);
    at(n) = entry - h;
    gradient(n) = (above - f(at)) / (2 * h);
    at(n) = entry;
  }
  return gradient;
}

RC_GTEST_PROP(Risk, TheClosedFormIsTheDenseOneInHighPrecision, ()) {
  const Problem problem = pick_problem(12, 14);
  const auto teacher = precise(problem.spectrum());
  const auto student = precise(problem.student());
  const RealMatrix m = student_matrix(teacher, student);
  const auto dense = [&](const Real& bias) {
    return static_cast<double>((teacher.signal - m).squaredNorm() +
                               square<Real>(bias - m.trace()) / 2);
  };
  const Index size = problem.law.d + problem.width;
  const double norm = square(1 + static_cast<double>(m.trace()));
  const double literal = excess_risk(problem.spectrum().teacher(), problem.student());
  assert_rounding(std::abs(literal - dense(student.bias)), size, norm);
  const Trainer trainer(problem.spectrum(), {.rates = {1, 1}}, problem.student().weights);
  assert_rounding(std::abs(trainer.observe().excess_risk - dense(0)), size, norm);
}

RC_GTEST_PROP(Gradient, SgdDescendsTheSampleLoss, ()) {
  const Problem problem = pick_problem(5, 4);
  const Rates<double> rates{pick_up_to(1), pick_up_to(1)};
  const auto start = precise(problem.student());
  const auto sample = precise(problem.sample());
  const auto loss = [&](const RealMatrix& w, const Real& b) {
    return square<Real>(sample.y - (w.transpose() * sample.x).squaredNorm() / start.width + b) / 2;
  };
  const RealMatrix by_weights =
      gradient_of([&](const RealMatrix& w) { return loss(w, start.bias); }, start.weights);
  const RealMatrix by_bias =
      gradient_of([&](const RealMatrix& b) { return loss(start.weights, b(0)); },
                  RealMatrix::Constant(1, 1, start.bias));

  // The main text's steps are η r_s/4 for the weights and η/(4δ) for the bias.
  const auto after = sgd_step(problem.student(), problem.sample(), rates);
  const Index size = problem.law.d + problem.width;
  const double reach =
      1 + problem.sample().x.squaredNorm() * (1 + problem.student().weights.squaredNorm());
  assert_rounding(
      distance(after.weights, start.weights - Real(rates.eta * start.width / 4) * by_weights), size,
      square(reach));
  const Real bias = start.bias - rates.eta * by_bias(0) / (4 * rates.delta);
  assert_rounding(std::abs(after.bias - static_cast<double>(bias)), size, reach / rates.delta);
}

RC_GTEST_PROP(Gradient, ThePopulationFlowDescendsTheMatrixError, ()) {
  const Problem problem = pick_problem(5, 4);
  const auto teacher = precise(problem.spectrum());
  const auto start = precise(problem.student());
  const auto error = [&](const RealMatrix& w) {
    return (teacher.signal - student_matrix(teacher, Student<RealMatrix>{w, 0, start.width}))
        .squaredNorm();
  };
  const Doubles weights = problem.student().weights;
  const Doubles drift =
      population_drift(problem.spectrum().teacher(), weights, problem.student().width);
  assert_rounding(distance(drift, Real(-start.width / 4) * gradient_of(error, start.weights)),
                  problem.law.d + problem.width, std::pow(1 + weights.norm(), 3));
}

RC_GTEST_PROP(Gradient, TheTangentStepAscendsTheCorrelationAlongTheManifold, ()) {
  const Problem problem = pick_problem(5, 4, Algorithm::stiefel);
  const double eta = pick_up_to(1);
  const Doubles weights = haar_weights(problem.law.d, problem.width, problem.seed);
  const RealMatrix w = weights.cast<Real>();
  const auto sample = precise(problem.sample());
  const RealMatrix gradient = gradient_of(
      [&](const RealMatrix& at) { return sample.y * (at.transpose() * sample.x).squaredNorm(); },
      w);
  const RealMatrix outer = w * w.transpose();
  assert_rounding(distance(tangent_step(weights, problem.sample(), eta),
                           w + Real(eta / 4) * (gradient - outer * gradient)),
                  problem.law.d + problem.width,
                  weights.norm() + static_cast<double>(gradient.norm()));
}

}  // namespace
}  // namespace quadlaw::properties
