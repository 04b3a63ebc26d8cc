#include "verify/accuracy/accuracy.hpp"

#include <gtest/gtest.h>

namespace quadlaw::verify {

TEST(Accuracy, EveryRoutineIsWithinItsAllowanceOfMpfr) {
  const std::vector<Accuracy> table = measure_accuracy(1);
  ASSERT_FALSE(table.empty());
  for (const Accuracy& row : table) {
    EXPECT_TRUE(row.passes()) << row.routine << ": " << row.peak << " at " << row.worst_input;
    // No rounding at all would mean that the reference is the routine itself.
    EXPECT_GT(row.rms, 0) << row.routine;
    EXPECT_LE(row.rms, row.peak) << row.routine;
  }
}

}  // namespace quadlaw::verify
