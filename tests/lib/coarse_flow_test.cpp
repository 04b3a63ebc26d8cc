#include "quadlaw/coarse_flow.hpp"

#include <gtest/gtest.h>

#include "quadlaw/flow.hpp"
#include "quadlaw/random.hpp"

namespace quadlaw {

TEST(CoarseFlow, StaysWithinOnePercentOfThePopulationFlow) {
  const std::vector<double> times{0, 1, 4, 6, 8, 11, 16, 30, 80, 200};
  for (const double beta : {0.1, 0.35, 0.6}) {
    const auto spectrum = power_law_spectrum({0.7 - beta, beta, 256, 128});
    const Matrix<double> start = gaussian_weights(256, 16, 1);
    const std::vector<double> fine = population_flow(spectrum, start, times);
    ASSERT_LT(fine.back(), 0.3);
    CoarseFlow coarse(spectrum, start);
    for (std::size_t i = 0; i < times.size(); ++i) {
      EXPECT_NEAR(coarse.advance_to(times[i]) / fine[i], 1, 0.01) << beta << ", " << times[i];
    }
  }
}

}  // namespace quadlaw
