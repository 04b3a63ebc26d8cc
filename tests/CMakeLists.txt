find_package(GTest REQUIRED)
include(GoogleTest)

quadlaw_test_program(library ${CMAKE_CURRENT_SOURCE_DIR}/lib LIBRARIES quadlaw::quadlaw
                     HEADERS <Eigen/Core>)
quadlaw_test_program(checker ${CMAKE_CURRENT_SOURCE_DIR}/verify LIBRARIES quadlaw_verify
                     HEADERS ${PROJECT_SOURCE_DIR}/verify/scalars/rational.hpp)
