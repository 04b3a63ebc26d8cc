// The blocked kernel has the trajectory of the literal one-sample steps.
#include "properties/generators.hpp"
#include "quadlaw/activation.hpp"
#include "quadlaw/alignment.hpp"
#include "quadlaw/stiefel.hpp"

namespace quadlaw::properties {
namespace {

struct Setting {
  Spectrum<double> spectrum;
  Training training;
  Doubles weights;

  Trainer trainer() const { return {spectrum, training, weights}; }
  Doubles samples(Index steps) const {
    return draw_samples(spectrum, training.noise, training.seed, {0, steps}, training.activation);
  }
};

/// Mostly small and ragged, from d = 1 and width 1; sometimes large enough to be cut into shares.
Setting pick_setting() {
  const auto algorithm = pick(0, 1) == 0 ? Algorithm::sgd : Algorithm::stiefel;
  const Index largest = *rc::gen::element<Index>(1, 3, 20, 70, 150);
  Problem problem = pick_problem(largest, *rc::gen::element<Index>(1, 20, 150), algorithm);
  if (pick(0, 11) == 0) {
    problem.law.d = pick(512, 1100);
    problem.width = pick(112, 140);
  }
  Setting setting{problem.spectrum(), {algorithm}, problem.student().weights};
  setting.training.precision = pick(0, 1) == 0 ? Precision::float64 : Precision::float32;
  setting.training.rates = {(0.002 + pick_up_to(0.01)) / setting.spectrum.sigma.sum(), 0.1};
  setting.training.noise = static_cast<double>(pick(0, 1)) / 2;
  setting.training.seed = problem.seed;
  if (algorithm == Algorithm::stiefel) {
    setting.weights = haar_weights(problem.law.d, problem.width, problem.seed);
  } else {
    setting.training.activation = *rc::gen::elementOf(kActivations);
  }
  return setting;
}

Student<Doubles> literal_run(const Setting& setting, const Doubles& samples) {
  const Training& training = setting.training;
  Student<Doubles> student{setting.weights, 0, static_cast<double>(setting.weights.cols())};
  for (Index step = 0; step < samples.cols(); ++step) {
    const auto sample = sample_at(samples, step);
    if (training.algorithm == Algorithm::stiefel) {
      student.weights = stiefel_step(student.weights, sample, training.rates.eta);
    } else if (training.activation == Activation::quadratic) {
      student = sgd_step(student, sample, training.rates);
    } else {
      student = activated_step(training.activation, student, sample, training.rates);
    }
  }
  return student;
}

void assert_same_trajectory(const Setting& setting, const Student<Doubles>& literal, Index steps) {
  Trainer trainer = setting.trainer();
  RC_ASSERT(trainer.advance_to(steps));
  const bool single = setting.training.precision == Precision::float32;
  const double epsilon = single ? std::numeric_limits<float>::epsilon() : kEpsilon;
  const double norm = literal.weights.norm();
  // Each step rounds once, and independent roundings add up as the root of their number.
  const auto size = static_cast<Index>(std::sqrt(static_cast<double>(steps + 1)));
  assert_rounding((trainer.weights() - literal.weights).norm(), size, norm, epsilon);
  assert_rounding(std::abs(trainer.bias() - literal.bias), size, 1 + std::abs(literal.bias),
                  epsilon);
}

RC_GTEST_PROP(BlockedKernel, FollowsTheLiteralStepsOnEveryVectorTarget, ()) {
  const Setting setting = pick_setting();
  const Index steps = pick(0, 100);
  const auto literal = literal_run(setting, setting.samples(steps));
  for_each_vector_target([&] { assert_same_trajectory(setting, literal, steps); });
}

RC_GTEST_PROP(BlockedKernel, ReplaysGivenSamples, ()) {
  Setting setting = pick_setting();
  const Index steps = pick(1, 100);
  const Doubles samples = setting.samples(steps);
  setting.training.seed += 1;
  setting.training.replay = {steps, [&](const Steps& part) -> Doubles {
                               return samples.middleCols(part.first, part.count);
                             }};
  assert_same_trajectory(setting, literal_run(setting, samples), steps);
}

RC_GTEST_PROP(BlockedKernel, ObservesTheRiskOfItsWeights, ()) {
  const Setting setting = pick_setting();
  Trainer trainer = setting.trainer();
  RC_ASSERT(trainer.advance_to(pick(0, 70)));
  const Student<Doubles> student{trainer.weights(), trainer.bias(),
                                 static_cast<double>(setting.weights.cols())};
  const auto o = overlaps(setting.spectrum.teacher(), student.weights);
  double expected = excess_risk(o, student.width, student.bias);
  if (setting.training.algorithm == Algorithm::stiefel) {
    expected = aligned_risk(o);
  } else if (setting.training.activation != Activation::quadratic) {
    const RiskParts parts = activated_risk(setting.training.activation, setting.spectrum, student);
    expected = parts.centred + square(parts.bias_error) / 2;
  }
  assert_rounding(std::abs(trainer.observe().excess_risk - expected),
                  setting.weights.rows() + setting.weights.cols(), 1 + expected);
}

RC_GTEST_PROP(BlockedKernel, NeitherThreadsNorLookingNorResumingChangesABit, ()) {
  Setting setting = pick_setting();
  if (setting.training.algorithm == Algorithm::stiefel && pick(0, 1) == 0) {
    setting.training.rates.eta = 10;  // large enough to need polishing in the middle of blocks
  }
  const Index steps = pick(1, 200);
  Trainer unbroken = setting.trainer();
  RC_ASSERT(unbroken.advance_to(steps));

  setting.training.threads = 4;
  Trainer broken = setting.trainer();
  RC_ASSERT(broken.advance_to(pick(0, steps)));
  broken.observe();
  Trainer resumed(setting.spectrum, setting.training, broken.checkpoint());
  for (Trainer* trainer : {&broken, &resumed}) {
    RC_ASSERT(trainer->advance_to(steps));
    RC_ASSERT(trainer->bias() == unbroken.bias());
    RC_ASSERT((trainer->weights() - unbroken.weights()).isZero(0));
  }
}

}  // namespace
}  // namespace quadlaw::properties
