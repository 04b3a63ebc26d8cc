# Settings that the project's targets share.

function(quadlaw_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${QUADLAW_WERROR})
endfunction()

# For code whose compile time is mostly Eigen and Boost: parse and instantiate them once a batch.
# Without batches, the listed headers are precompiled, which suits editing one file at a time.
function(quadlaw_heavy_headers target batch_size)
  if(QUADLAW_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${batch_size})
  elseif(ARGN)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# A GoogleTest program made of every source file in a folder.
function(quadlaw_test_program target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LIBRARIES;HEADERS;PROPERTIES")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  quadlaw_warnings(${target})
  quadlaw_heavy_headers(${target} 12 <gtest/gtest.h> ${arg_HEADERS})
  gtest_discover_tests(${target} TEST_PREFIX ${target}. DISCOVERY_MODE PRE_TEST
                       PROPERTIES LABELS ${target} ${arg_PROPERTIES})
endfunction()
