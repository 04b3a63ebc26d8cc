#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "quadlaw/flow.hpp"
#include "quadlaw/risk.hpp"
#include "quadlaw/sgd.hpp"
#include "quadlaw/stiefel.hpp"
#include "verify/prover/wick.hpp"

namespace quadlaw::verify {
namespace {

class Prover : public testing::Test {
 protected:
  static FreeMatrix of_kind(const std::string& name, Kind kind) {
    return FreeMatrix::symbol(name, "d", "d", kind);
  }

  FreeMatrix a = of_kind("A", Kind::general);
  FreeMatrix b = of_kind("B", Kind::general);
  FreeMatrix s = of_kind("S", Kind::symmetric);
  FreeMatrix id = FreeMatrix::identity("d");
  FreeMatrix g = FreeMatrix::symbol("g", "d", kOne);
  FreeMatrix v = FreeMatrix::symbol("v", "d", kOne);
  FreeMatrix w = FreeMatrix::symbol("W", "d", "r_s");
  FreeMatrix chi = g * g.transpose();
  FreeScalar t = FreeScalar::symbol("t");
};

TEST_F(Prover, MatricesDoNotCommuteButScalarsDo) {
  EXPECT_NE(a * b, b * a);
  EXPECT_EQ(a * (t * b), t * (a * b));
  EXPECT_EQ((a + b) * (a - b), a * a - a * b + b * a - b * b);
}

TEST_F(Prover, TransposingReversesAProductAndFixesOnlySymmetricSymbols) {
  EXPECT_EQ((a * s).transpose(), s * a.transpose());
  EXPECT_NE(a.transpose(), a);
}

TEST_F(Prover, ATraceIsKeptByRotationAndTranspositionAlone) {
  EXPECT_EQ((a * b * s).trace(), (s * a * b).trace());
  EXPECT_EQ((a * b * s).trace(), (b.transpose() * a.transpose() * s).trace());
  EXPECT_NE((a * b * s).trace(), (b * a * s).trace());
  EXPECT_NE(id.trace(), FreeMatrix::identity("r_s").trace());
  EXPECT_EQ(FreeMatrix::identity(kOne).trace(), 1);
}

TEST_F(Prover, OneByOnePartsBecomeScalars) {
  EXPECT_EQ(chi * a * chi, inner(g, a * g) * chi);
  EXPECT_EQ((chi * a * v * v.transpose()).trace(), inner(v, a.transpose() * g) * inner(g, v));
}

TEST_F(Prover, DividesByNumbersAndNamedScalarsOnly) {
  EXPECT_EQ(t * t / (2 * t) + t / 2, t);
  EXPECT_EQ(-t / t, -1);
  EXPECT_THROW(t / 0, std::invalid_argument);
  EXPECT_THROW(t / (1 + t), std::invalid_argument);
  EXPECT_THROW(t / a.trace(), std::invalid_argument);
}

TEST_F(Prover, RefusesSizesThatDoNotFit) {
  EXPECT_THROW(w * a, std::invalid_argument);
  EXPECT_THROW(w + a, std::invalid_argument);
  EXPECT_THROW(w.trace(), std::invalid_argument);
  EXPECT_THROW(FreeMatrix::symbol("S", "d", "r_s", Kind::symmetric), std::invalid_argument);
  EXPECT_THROW(FreeMatrix::symbol("U", kOne, "d", Kind::block), std::invalid_argument);
  EXPECT_THROW(FreeMatrix::symbol("", "d", "d"), std::invalid_argument);
}

TEST_F(Prover, OrthonormalColumnsCancelOnOneSideOnly) {
  const FreeMatrix q = FreeMatrix::symbol("Q", "d", "r_s", Kind::orthonormal);
  EXPECT_EQ(q.transpose() * q, FreeMatrix::identity("r_s"));
  EXPECT_NE(q * q.transpose(), id);
  EXPECT_EQ((q * q.transpose()).trace(), FreeMatrix::identity("r_s").trace());
}

TEST_F(Prover, DifferentBlocksAreOrthogonal) {
  const FreeMatrix u = FreeMatrix::symbol("U", "d", "k", Kind::block);
  const FreeMatrix x = FreeMatrix::symbol("X", "d", "k", Kind::block);
  EXPECT_EQ(u.transpose() * x, FreeMatrix::zero("k", "k"));
  EXPECT_EQ((u * x.transpose()).trace(), 0);
  EXPECT_NE(u * x.transpose(), FreeMatrix::zero("d", "d"));
}

TEST_F(Prover, DiagonalSymbolsCommuteWithEachOtherAndProjectorsAreIdempotent) {
  const FreeMatrix d = of_kind("D", Kind::diagonal);
  const FreeMatrix p = of_kind("P", Kind::diagonal_projector);
  const FreeMatrix q = of_kind("Q", Kind::projector);
  EXPECT_EQ(p * d * p, d * p);
  EXPECT_EQ((p * a * d * p).trace(), (a * p * d).trace());
  EXPECT_EQ((q * a * q).trace(), (q * q * q * a).trace());
  EXPECT_NE(q * d, d * q);
  EXPECT_NE(d * d, d);
}

TEST_F(Prover, WicksRuleGivesTheKnownMoments) {
  const FreeScalar d = id.trace();
  EXPECT_EQ(gaussian_mean(chi, g), id);
  EXPECT_EQ(gaussian_mean(chi * g, g), FreeMatrix::zero("d", kOne));
  EXPECT_EQ(gaussian_mean(chi * a * chi, g), a + a.transpose() + a.trace() * id);
  EXPECT_EQ(gaussian_mean((chi * chi * chi).trace(), g), d * (d + 2) * (d + 4));
  EXPECT_EQ(gaussian_mean(square(square(inner(v, g))), g), 3 * square(squared_norm(v)));
  EXPECT_EQ(gaussian_mean(inner(v, g) * (g * v.transpose()), g), v * v.transpose());
}

TEST_F(Prover, TakesMeansOverBareSymbolsOnly) {
  EXPECT_THROW(gaussian_mean(chi, a * g), std::invalid_argument);
  EXPECT_THROW(gaussian_mean(chi, 2 * g), std::invalid_argument);
  EXPECT_THROW(gaussian_mean(chi, w), std::invalid_argument);
  EXPECT_THROW(noise_mean(t, {t * t, 1}), std::invalid_argument);
}

TEST_F(Prover, NoiseHasAMeanAndAVarianceAndNothingMore) {
  const FreeNoise noise{t, FreeScalar::symbol("v")};
  EXPECT_EQ(noise_mean(square(1 + t) * a, noise), (1 + noise.variance) * a);
  EXPECT_THROW(noise_mean(t * t * t, noise), std::invalid_argument);
  EXPECT_THROW(noise_mean(1 / t, noise), std::invalid_argument);
}

TEST_F(Prover, AFailedProofShowsATermOfTheDifference) {
  EXPECT_EQ(prove_equal(a * id, a).truth, Truth::yes);
  const Outcome outcome = prove_equal(a.trace() / t, 0);
  EXPECT_EQ(outcome.truth, Truth::no);
  EXPECT_THAT(outcome.detail, testing::HasSubstr("tr(A) t^-1"));
  EXPECT_EQ(to_string(a.transpose() - 2 * b), "1 Aᵀ + -2 B");
}

TEST_F(Prover, RunsTheLibrarysFormulas) {
  const Teacher<FreeMatrix> teacher{of_kind("R", Kind::symmetric), s};
  const FreeScalar width = FreeScalar::symbol("r_s");
  const Student<FreeMatrix> centred{w, squared_norm(teacher.root * w) / width, width};
  const auto sample = make_sample(teacher, g, 0);
  EXPECT_EQ(gaussian_mean(sgd_step(centred, sample, {t, 1}).weights, g),
            w + t * population_drift(teacher, w, width));
  EXPECT_EQ(excess_risk(teacher, centred), squared_norm(s - student_matrix(teacher, centred)));

  const FreeMatrix q = FreeMatrix::symbol("Q", "d", "r_s", Kind::orthonormal);
  EXPECT_EQ(q.transpose() * tangent_step(q, sample, t), FreeMatrix::identity("r_s"));
}

}  // namespace
}  // namespace quadlaw::verify
