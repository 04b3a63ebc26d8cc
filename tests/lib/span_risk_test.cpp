#include "quadlaw/span_risk.hpp"

#include <gtest/gtest.h>

#include "quadlaw/trainer.hpp"

namespace quadlaw {
namespace {

TEST(SpanRisk, IsTheRiskThatStiefelSgdObservesWhateverTheBasis) {
  const auto spectrum = power_law_spectrum({0.35, 0.35, 131, 70});
  Trainer trainer(spectrum, {.algorithm = Algorithm::stiefel, .rates = {0.005, 1}},
                  haar_weights(131, 5, 1));
  ASSERT_TRUE(trainer.advance_to(2000));
  const double observed = trainer.observe().excess_risk;
  ASSERT_LT(observed, 0.7);

  Matrix<double> skewed = trainer.weights();
  skewed.col(0) += 3 * skewed.col(4);
  skewed.col(2) *= 0.01;
  EXPECT_NEAR(span_risk(spectrum, skewed), observed, 1e-12);
}

}  // namespace
}  // namespace quadlaw
