#include "quadlaw/sampled_alignment.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>

#include "quadlaw/eigensystem.hpp"
#include "quadlaw/random.hpp"
#include "quadlaw/stiefel_flow.hpp"

namespace quadlaw {
namespace {

/// Ragged sizes, and weights that hold only part of the teacher.
struct Phase2 : testing::Test {
  Spectrum<double> spectrum = power_law_spectrum({0.35, 0.35, 11, 4});
  Matrix<double> weights = haar_weights(11, 7, 3);
  AlignmentData data = draw_alignment_data(spectrum, weights, {150, 0.5, 1});
  double lambda = 2;
  double mu = 7 * lambda;

  static Matrix<double> matrix_of(const Alignment& fit) {
    return fit.factor * fit.factor.transpose();
  }
  Vector<double> residuals(const Matrix<double>& b, double bias) const {
    const Matrix<double> zb = data.features * b;
    return (data.labels - zb.cwiseProduct(data.features).rowwise().sum()).array() + bias;
  }
  Matrix<double> gradient(const Vector<double>& rho) const {
    const Matrix<double> weighted = rho.asDiagonal() * data.features;
    return mu * Matrix<double>::Identity(7, 7) - 2 * data.features.transpose() * weighted;
  }
  double objective(const Matrix<double>& b) const {
    return residuals(b, -residuals(b, 0).mean()).squaredNorm() + mu * b.trace();
  }

  /// Projected gradient descent on B and b, with a step that needs no search.
  Matrix<double> slow_solution() const {
    const double step = 1 / (2 * data.features.rowwise().squaredNorm().squaredNorm());
    Matrix<double> b = Matrix<double>::Zero(7, 7);
    for (int k = 0; k < 4000; ++k) {
      const Eigensystem e = eigensystem(b - step * gradient(residuals(b, -residuals(b, 0).mean())));
      const Matrix<double> root = e.vectors * e.values.cwiseMax(0).cwiseSqrt().asDiagonal();
      b = root * root.transpose();
    }
    return b;
  }
};

TEST_F(Phase2, FeaturesAreLateStepsOfTheStreamSeenThroughTheWeights) {
  const auto tall = power_law_spectrum({0.35, 0.35, 131, 70});
  const Matrix<double> w = haar_weights(131, 5, 2);
  const AlignmentData drawn = draw_alignment_data(tall, w, {70, 0.5, 9});
  const Matrix<double> samples = draw_samples(tall, 0.5, 9, {kFirstAlignmentStep, 70});
  const Matrix<double> x = samples.topRows(131);
  EXPECT_LT((drawn.features - x.transpose() * w).norm(), 1e-12);
  EXPECT_LT((drawn.labels - samples.row(131).transpose()).norm(), 1e-12);
  EXPECT_GT((samples - draw_samples(tall, 0.5, 9, {0, 70})).norm(), samples.norm());
}

TEST_F(Phase2, TheSolutionMeetsTheKktConditions) {
  const Alignment fit = solve_alignment(data, lambda, {.tolerance = 1e-10});
  ASSERT_EQ(fit.status, AlignmentStatus::certified);
  const Vector<double> rho = residuals(matrix_of(fit), fit.bias);
  const Eigensystem slack = eigensystem(gradient(rho));
  EXPECT_NEAR(rho.sum(), 0, 1e-10);
  EXPECT_GT(slack.values.minCoeff(), -1e-7 * mu);
  EXPECT_LT((gradient(rho) * fit.factor).norm(), 1e-6 * mu);
  EXPECT_EQ((slack.values.array() < 1e-6 * mu).count(), fit.rank());
  EXPECT_GT(fit.rank(), 1);
  EXPECT_LT(fit.rank(), 7);
  EXPECT_EQ(fit.lambda, lambda);
}

TEST_F(Phase2, ASlowSolverFindsTheSameMatrix) {
  const Alignment fit = solve_alignment(data, lambda, {.tolerance = 1e-10});
  EXPECT_LT((matrix_of(fit) - slow_solution()).norm(), 1e-6);
}

TEST_F(Phase2, TheCertificateRejectsPerturbedSolutionsAndBoundsTheirLoss) {
  const Alignment fit = solve_alignment(data, lambda);
  EXPECT_LE(fit.gap, 1e-4);
  EXPECT_NEAR(alignment_gap(data, fit.factor, lambda), fit.gap, 1e-12);
  const double least = objective(slow_solution());
  for (const Matrix<double>& u : std::vector<Matrix<double>>{
           1.01 * fit.factor, 0.99 * fit.factor, fit.factor.leftCols(fit.rank() - 1),
           fit.factor + gaussian_weights(7, fit.rank(), 5, 0.03), Matrix<double>(7, 0)}) {
    const double gap = alignment_gap(data, u, lambda);
    EXPECT_GT(gap, 1e-4);
    EXPECT_GE(gap, 1 - least / objective(u * u.transpose()));
  }
  EXPECT_GT(alignment_gap(data, fit.factor, mu), 1e-2);
}

TEST_F(Phase2, TheRiskIsThatOfTheWholeStudentMatrix) {
  const SampledAlignment result = align(spectrum, weights, {150, 0.5, 1});
  const Matrix<double> v = spectrum.teacher().root * weights * result.fit.factor;
  const Matrix<double> m = v * v.transpose();
  const Matrix<double> signal = spectrum.signal.asDiagonal();
  EXPECT_GT(result.fit.rank(), 0);
  EXPECT_NEAR(result.excess_risk,
              (signal - m).squaredNorm() + square(result.fit.bias - m.trace()) / 2, 1e-13);
  data = draw_alignment_data(spectrum, weights, {200'000, 0, 2});
  EXPECT_NEAR(residuals(matrix_of(result.fit), result.fit.bias).squaredNorm() / 400'000,
              result.excess_risk, 0.05 * result.excess_risk);
}

TEST_F(Phase2, TheRiskFallsToTheIdealAlignmentsAsOneOverT) {
  const double ideal = stiefel_flow(spectrum, weights, {0})[0];
  for (const Index count : {500, 5'000, 50'000}) {
    const SampledAlignment result = align(spectrum, weights, {count, 0.5, 1});
    EXPECT_EQ(result.fit.status, AlignmentStatus::certified);
    EXPECT_GT(result.excess_risk, ideal);
    // Least squares in 29 unknowns would leave about 29 (ideal + noise²/2)/T, which is under 29/T.
    EXPECT_LT(result.excess_risk - ideal, 100 / static_cast<double>(count));
  }
}

TEST_F(Phase2, ThePathStartsWhereBVanishesAndPassesTheChosenPenalty) {
  const TunedAlignment tuned = tune_alignment(data);
  EXPECT_EQ(solve_alignment(data, 1.01 * tuned.path[0].lambda).rank(), 0);
  EXPECT_EQ(solve_alignment(data, 0.9 * tuned.path[0].lambda).rank(), 1);
  const PenaltyTrial& chosen = tuned.path.at(tuned.path.size() - 3);
  EXPECT_EQ(tuned.fit.lambda, chosen.lambda);
  for (const PenaltyTrial& trial : tuned.path) {
    EXPECT_LE(chosen.held_out_error, trial.held_out_error * (1 + 1.0 / 30));
  }
  EXPECT_LE(alignment_gap(data, tuned.fit.factor, tuned.fit.lambda), 1e-4);
}

TEST_F(Phase2, FewerSamplesThanFeaturesAndBadScalesAreSolved) {
  const auto steep = power_law_spectrum({0, 4, 70, 3});
  AlignmentData few = draw_alignment_data(steep, haar_weights(70, 67, 1), {40, 0.1, 1});
  const TunedAlignment plain = tune_alignment(few);
  few.features *= 1e-20;
  few.labels *= 1e20;
  const TunedAlignment scaled = tune_alignment(few);
  EXPECT_EQ(plain.fit.status, AlignmentStatus::certified);
  EXPECT_EQ(scaled.fit.status, AlignmentStatus::certified);
  EXPECT_NEAR(scaled.fit.factor.norm() / plain.fit.factor.norm() / 1e30, 1, 1e-2);
}

TEST_F(Phase2, ASolveThatRunsOutOfRoundsSaysSo) {
  const Alignment fit = solve_alignment(data, lambda, {.rounds = 2});
  EXPECT_EQ(fit.status, AlignmentStatus::uncertified);
  EXPECT_GT(fit.gap, 1e-4);
  EXPECT_NEAR(alignment_gap(data, fit.factor, lambda), fit.gap, 1e-12);
}

TEST_F(Phase2, ACallerCanStopItAtAnyPointAndIsNotAskedAgain) {
  int calls = 0;
  align(spectrum, weights, {150, 0.5, 1}, {.keep_going = [&] { return ++calls > 0; }});
  for (int stop = 1; stop <= calls; ++stop) {
    int asked = 0;
    const SampledAlignment result =
        align(spectrum, weights, {150, 0.5, 1}, {.keep_going = [&] { return ++asked != stop; }});
    ASSERT_EQ(result.fit.status, AlignmentStatus::interrupted) << stop;
    ASSERT_EQ(asked, stop);
    ASSERT_TRUE(std::isfinite(result.excess_risk));
  }
}

TEST_F(Phase2, OneSampleOrEqualLabelsLeaveOnlyTheBias) {
  const Alignment one = solve_alignment({data.features.topRows(1), data.labels.head(1)}, lambda);
  EXPECT_EQ(one.bias, -data.labels[0]);
  data.labels.setConstant(0.1);
  const Alignment equal = tune_alignment(data).fit;
  EXPECT_DOUBLE_EQ(equal.bias, -0.1);
  for (const Alignment& fit : {one, equal}) {
    EXPECT_EQ(fit.status, AlignmentStatus::certified);
    EXPECT_EQ(fit.rank(), 0);
    EXPECT_EQ(fit.gap, 0);
  }
}

TEST_F(Phase2, TwoSamplesAtWidthOneHaveAClosedForm) {
  // z = (1, 2) and y = (0, 6) leave (6 − 3B)²/2 + λB, least at B = 2 − λ/9.
  AlignmentData two{Vector<double>::LinSpaced(2, 1, 2), Vector<double>::LinSpaced(2, 0, 6)};
  const Alignment fit = solve_alignment(two, 9);
  EXPECT_NEAR(fit.factor.squaredNorm(), 1, 1e-12);
  EXPECT_NEAR(fit.bias, -0.5, 1e-12);
  two.labels *= -1;
  EXPECT_EQ(solve_alignment(two, 1e-9).rank(), 0);
}

TEST_F(Phase2, BadInputIsRefused) {
  EXPECT_THROW(align(spectrum, weights, {0}), std::invalid_argument);
  EXPECT_THROW(align(spectrum, weights, {4}), std::invalid_argument);
  EXPECT_THROW(align(spectrum, weights, {50, NAN}), std::invalid_argument);
  EXPECT_THROW(align(spectrum, weights.topRows(9), {50}), std::invalid_argument);
  EXPECT_THROW(solve_alignment(data, 0), std::invalid_argument);
  EXPECT_THROW(solve_alignment({data.features, data.labels.head(9)}, 1), std::invalid_argument);
  EXPECT_THROW(alignment_gap(data, weights, 1), std::invalid_argument);
  EXPECT_THROW(excess_risk(spectrum, weights.leftCols(2), solve_alignment(data, 1)),
               std::invalid_argument);
  data.labels[3] = NAN;
  EXPECT_THROW(tune_alignment(data), std::invalid_argument);
  EXPECT_THROW(eigensystem(Matrix<double>::Constant(3, 3, NAN)), std::domain_error);
}

TEST_F(Phase2, MemoryGrowsWithTheFeaturesAndNotWithDTimesT) {
  EXPECT_GT(alignment_bytes(1e6, 64, 1e6), 3 * 8 * 64e6);
  EXPECT_LT(alignment_bytes(1e6, 64, 1e6), 10 * 8 * 64e6);
}

}  // namespace
}  // namespace quadlaw
