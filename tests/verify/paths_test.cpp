#include "verify/support/paths.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "quadlaw/random.hpp"
#include "verify/prover/wick.hpp"
#include "verify/support/fast_noise.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::paths_test {

/// t̄κ_i is 8.5, 1.5, 0.55, 0.27, 0.15, …: two fast modes, two slow ones and a tail of three.
Regime small_regime() { return {{.alpha = 0.5, .beta = 1, .d = 7, .r = 6}, 3, {0.01, 0.1}, 8.5}; }

TEST(Paths, TheBlocksAreThoseOfTheFullMatrixAfterLiteralSteps) {
  const Regime regime = small_regime();
  const Spectrum<double> spectrum = power_law_spectrum(regime.law);
  const Matrix<double> samples = draw_samples(spectrum, 0, 5, {0, regime.steps()});
  Student<Matrix<double>> student{gaussian_weights(7, 3, 5), 0, 3};
  Vector<double> matched = student_matrix(spectrum.teacher(), student).diagonal().head(2);
  for (Index n = 0; n < regime.steps(); ++n) {
    student = sgd_step(student, sample_at(samples, n), regime.rates);
    for (Index i = 0; i < 2; ++i) matched[i] = ideal_step(matched[i], spectrum.mode(i), 0.01);
  }
  const Matrix<double> m = student_matrix(spectrum.teacher(), student);

  const Path path = follow_path(regime, 5);
  constexpr double kRounding = 1e-10;
  EXPECT_NEAR(path.bias.end, std::abs(student.bias - m.trace()), kRounding);
  EXPECT_NEAR(path.size.end, m.norm(), kRounding);
  EXPECT_NEAR(path.slow.end, m(2, 2) + m(3, 3), kRounding);
  EXPECT_NEAR(path.tail.end, m.diagonal().tail(3).sum(), kRounding);
  EXPECT_NEAR(path.rest_norm.end, m.bottomRightCorner(5, 5).norm(), kRounding);
  EXPECT_NEAR(path.cross_norm.end, m.topRightCorner(2, 5).norm(), kRounding);
  EXPECT_NEAR(path.coherence.end, std::abs(m(0, 1)) / std::sqrt(matched.prod()), kRounding);
  EXPECT_NEAR(path.mismatch.end,
              (m.diagonal().head(2).array() / matched.array() - 1).abs().maxCoeff(), kRounding);
  EXPECT_NEAR(square(path.distance_to(spectrum.signal)), path.matrix_error.end, kRounding);
}

TEST(Paths, ABalancedStartIsThatOfTheIdealFlow) {
  Regime regime = small_regime();
  regime.width = 9;
  regime.balanced = true;
  const Path path = follow_path(regime, 1);
  EXPECT_EQ(path.coherence.start, 0);
  EXPECT_NEAR(path.slow.start, (1.0 / 3 + 1.0 / 4) / 7, 1e-15);
}

TEST(Paths, ADivergedRunFailsEveryTestOfALadder) {
  const PathLadder ladder = climb({}, "δ", {{0.1, 1}, {1e-4, 1}}, [](double delta) {
    Regime regime = small_regime();
    regime.rates.delta = delta;
    return regime;
  });
  const auto sup = [](const Path& path) { return path.size.sup; };
  EXPECT_EQ(ladder.always_at_most(sup, 1e300, "").truth, Truth::no);
  EXPECT_EQ(ladder.attains(sup, sup, 100, "").truth, Truth::no);
  EXPECT_EQ(ladder.vanishes([](const Path& path) { return path.late_bias; }, -100, "").truth,
            Truth::no);
}

TEST(Ladder, AQuantityVanishesOnlyTowardsTheLimitThatItsRungsApproach) {
  const auto value = [](double x, std::uint64_t) { return x; };
  const auto root = [](double x) { return std::sqrt(x); };
  const Ladder<double> down({}, "x", {{4, 1}, {1, 1}}, value);
  const Ladder<double> up({}, "x", {{1, 1}, {4, 1}}, value);
  EXPECT_EQ(down.vanishes(root, 0.4, "").truth, Truth::yes);
  EXPECT_EQ(down.vanishes(root, 0.6, "").truth, Truth::no);
  EXPECT_EQ(up.vanishes(root, 0.1, "").truth, Truth::no);
}

TEST(FastNoise, TheMeanOfTheSecondOrderTermIsThatOfWicksRule) {
  const FreeMatrix error = FreeMatrix::symbol("Δ", "d", "d", Kind::symmetric);
  const FreeMatrix m = FreeMatrix::symbol("M", "d", "d", Kind::symmetric);
  const FreeMatrix g = FreeMatrix::symbol("g", "d", kOne);
  const FreeScalar e = FreeScalar::symbol("e");
  const FreeMatrix chi = g * g.transpose();
  const FreeScalar rho = inner(error, chi) - trace(error) + e;
  EXPECT_TRUE(gaussian_mean(square(rho) * (chi * m * chi), g) ==
              mean_second_order(error, m, e, FreeMatrix::identity("d")));
}

}  // namespace quadlaw::verify::paths_test
