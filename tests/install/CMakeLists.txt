# A separate project, as a user of the library writes one. tests/install/run drives it.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(QUADLAW_URL)
  include(FetchContent)
  FetchContent_Declare(quadlaw GIT_REPOSITORY ${QUADLAW_URL} GIT_TAG main)
  FetchContent_MakeAvailable(quadlaw)
else()
  find_package(quadlaw 0.1 REQUIRED)
endif()

add_executable(example ${EXAMPLE})
target_link_libraries(example PRIVATE quadlaw::quadlaw)
# Wider vectors than the library's change how Eigen allocates, unless the two agree on alignment.
target_compile_options(example PRIVATE -march=native)
