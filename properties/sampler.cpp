// The random streams: their bits against Random123, and their law against the normal one.
#include "properties/generators.hpp"

namespace quadlaw::properties {
namespace {

RC_GTEST_PROP(Sampler, EachDrawIsPhiloxAndBoxMullerOfItsAddressOnEveryVectorTarget, ()) {
  const Stream stream{pick_seed(), static_cast<Purpose>(pick(0, 2))};
  const Index coordinates = pick(1, 80);
  const Steps steps{*rc::gen::element<Index>(0, 5, (Index{1} << 32) - 3, Index{1} << 45),
                    pick(1, 80)};
  const Index i = pick(0, coordinates - 1);
  const Index t = pick(0, steps.count - 1);
  const auto reference =
      static_cast<double>(verify::accuracy::reference_normal(stream, i, steps.first + t));
  for_each_vector_target([&] {
    assert_rounding(std::abs(normals(stream, coordinates, steps)(i, t) - reference), 1, 1);
    // Rounding the uniform to float32 moves a small radius by ε/radius.
    assert_rounding(std::abs(normals<float>(stream, coordinates, steps)(i, t) - reference), 1,
                    1 + 1 / std::abs(reference), std::numeric_limits<float>::epsilon());
  });
}

RC_GTEST_PROP(Sampler, SamplesAreTheTeachersOfTheSameNormals, ()) {
  const Problem problem = pick_problem(40, 1);
  const Steps steps{pick(0, 1000), 1};
  const auto sample = problem.sample(steps.first);
  const auto reference = make_sample<RealMatrix, RealMatrix>(
      precise(problem.spectrum()), normals({problem.seed}, problem.law.d, steps).cast<Real>(),
      normals({problem.seed, Purpose::label_noise}, 1, steps)(0) / 2);
  assert_rounding(distance(sample.x, reference.x), 1, sample.x.norm());
  assert_rounding(std::abs(sample.y - static_cast<double>(reference.y)), problem.law.d,
                  1 + std::abs(sample.y));
}

/// Six standard errors: a false alarm about once in 10⁸ comparisons.
template <class Values>
void assert_mean(const Values& values, double mean, double variance) {
  RC_ASSERT(std::abs(values.mean() - mean) <
            6 * std::sqrt(variance / static_cast<double>(values.size())));
}

RC_GTEST_PROP(Sampler, MomentsTailsAndNeighbourCorrelationsAreThoseOfIndependentNormals, ()) {
  constexpr Index kSide = 512;
  const Stream stream{pick_seed()};
  const Eigen::ArrayXXd g = pick(0, 1) == 0
                                ? normals(stream, kSide, {0, kSide})
                                : normals<float>(stream, kSide, {0, kSide}).cast<double>().eval();
  assert_mean(g, 0, 1);
  assert_mean(g.square(), 1, 2);
  assert_mean(g.cube(), 0, 15);
  assert_mean(g.square().square(), 3, 96);
  for (const double edge : {1.0, 2.0, 3.0}) {
    const double tail = std::erfc(edge / std::sqrt(2.0)) / 2;
    assert_mean((g > edge).cast<double>(), tail, tail * (1 - tail));
    assert_mean((g < -edge).cast<double>(), tail, tail * (1 - tail));
  }
  const Eigen::ArrayXXd centred = g.square() - 1;
  assert_mean(g.topRows(kSide - 1) * g.bottomRows(kSide - 1), 0, 1);
  assert_mean(g.leftCols(kSide - 1) * g.rightCols(kSide - 1), 0, 1);
  assert_mean(centred.topRows(kSide - 1) * centred.bottomRows(kSide - 1), 0, 4);
}

TEST(Sampler, TheFarTailHasItsWeight) {
  constexpr Index kChunk = 1024;
  constexpr Index kChunks = 64;
  double beyond = 0;
  for (Index n = 0; n < kChunks; ++n) {
    beyond += static_cast<double>(
        (normals<float>({7}, kChunk, {n * kChunk, kChunk}).array().abs() > 4.5F).count());
  }
  const double expected = kChunks * kChunk * kChunk * std::erfc(4.5 / std::sqrt(2.0));
  EXPECT_NEAR(beyond, expected, 5 * std::sqrt(expected));
}

}  // namespace
}  // namespace quadlaw::properties
