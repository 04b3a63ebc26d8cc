#include "quadlaw/parallel.hpp"

#include <gmock/gmock.h>

#include <stdexcept>
#include <vector>

namespace quadlaw {

TEST(Parallel, EveryJobAndEveryShareRunsOnceEvenWhenNested) {
  std::vector<std::vector<int>> visits(20, std::vector<int>(8));
  run_jobs(std::ssize(visits), [&](std::ptrdiff_t job) {
    Crew crew(static_cast<int>(job % 3));
    for (int round = 0; round < 5; ++round) {
      crew.run(8, [&](std::ptrdiff_t share) { ++visits[job][share]; });
    }
  });
  EXPECT_THAT(visits, testing::Each(testing::Each(5)));
}

TEST(Parallel, AnExceptionReachesTheCaller) {
  const Job fails_late = [](std::ptrdiff_t job) {
    if (job == 7) throw std::range_error("seven");
  };
  EXPECT_THROW(run_jobs(9, fails_late), std::range_error);
  EXPECT_THROW(Crew(0).run(9, fails_late), std::range_error);
}

}  // namespace quadlaw
