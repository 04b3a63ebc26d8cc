# Asking for 3.4 would turn Eigen 5 away.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "quadlaw needs Eigen 3.4 or later, and found ${Eigen3_VERSION}")
endif()
find_package(hwy 1.0 REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(quadlaw_lib STATIC ${sources})
add_library(quadlaw::quadlaw ALIAS quadlaw_lib)
set_target_properties(quadlaw_lib PROPERTIES OUTPUT_NAME quadlaw EXPORT_NAME quadlaw)
target_compile_features(quadlaw_lib PUBLIC cxx_std_20)
target_include_directories(quadlaw_lib PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           PRIVATE src)
target_link_libraries(quadlaw_lib PUBLIC Eigen3::Eigen PRIVATE hwy::hwy TBB::tbb fmt::fmt)
quadlaw_warnings(quadlaw_lib)
# Eigen's allocator depends on the widest vectors that a file is compiled for. With this, a program
# built with -march=native can free the matrices that the library returns. The two must agree,
# or Eigen's stableNorm fails an assertion.
target_compile_definitions(quadlaw_lib PUBLIC EIGEN_MAX_ALIGN_BYTES=64
                                              EIGEN_MAX_STATIC_ALIGN_BYTES=64)
# The kernel is of no use unoptimised: not for coverage and sanitizers, nor without a build type.
target_compile_options(quadlaw_lib PRIVATE $<$<OR:$<CONFIG:Instrumented>,$<CONFIG:>>:-O2>)
target_compile_definitions(quadlaw_lib PRIVATE $<$<CONFIG:>:NDEBUG>)
set_property(SOURCE src/parallel.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=thread)
