find_package(GTest REQUIRED)
include(GoogleTest)

quadlaw_test_program(library ${CMAKE_CURRENT_SOURCE_DIR}/lib LIBRARIES quadlaw::quadlaw
                     HEADERS <Eigen/Core>)
quadlaw_test_program(checker ${CMAKE_CURRENT_SOURCE_DIR}/verify LIBRARIES quadlaw_verify
                     HEADERS ${PROJECT_SOURCE_DIR}/verify/scalars/rational.hpp)

quadlaw_test_program(cli ${CMAKE_CURRENT_SOURCE_DIR}/cli LIBRARIES quadlaw_reports)
target_compile_definitions(cli PRIVATE QUADLAW_PROGRAM="$<TARGET_FILE:quadlaw>"
                                       QUADLAW_SOURCE="${PROJECT_SOURCE_DIR}")
# These tests only wait for the program, so they are compiled as cheaply as can be.
target_compile_options(cli PRIVATE -O0)
set_target_properties(cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                     DISABLE_PRECOMPILE_HEADERS ON)
add_dependencies(cli quadlaw)

file(GENERATE OUTPUT program.cmake CONTENT "set(quadlaw [[$<TARGET_FILE:quadlaw>]])\n")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
  ${CMAKE_CURRENT_BINARY_DIR}/program.cmake
  ${CMAKE_CURRENT_SOURCE_DIR}/cli/discover_claims.cmake
  ${CMAKE_CURRENT_SOURCE_DIR}/cli/label_slow_tests.cmake)
