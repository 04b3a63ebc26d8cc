find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Seeded, so that a failure repeats. Run the program itself to try other seeds.
quadlaw_test_program(property ${CMAKE_CURRENT_SOURCE_DIR}
  LIBRARIES quadlaw_verify rapidcheck rapidcheck_gtest
  HEADERS <rapidcheck/gtest.h> ${PROJECT_SOURCE_DIR}/verify/scalars/rational.hpp
  PROPERTIES ENVIRONMENT "RC_PARAMS=seed=42 max_success=100")
