find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(quadlaw_reports STATIC ${sources})
target_link_libraries(quadlaw_reports PUBLIC quadlaw_verify nlohmann_json::nlohmann_json
                      PRIVATE PkgConfig::xxhash)
target_compile_definitions(quadlaw_reports PRIVATE
  QUADLAW_VERSION="${PROJECT_VERSION}"
  QUADLAW_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
# Small files whose compile time is all headers, so they form one batch under every preset.
set_target_properties(quadlaw_reports PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(quadlaw_reports PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(baseline_quantities.cpp typeset.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(quadlaw_reports SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
quadlaw_warnings(quadlaw_reports)
quadlaw_embed(quadlaw_reports page/index.html page/style.css page/filter.js page/ledger.md.in
              figures/1/figure.svg figures/2/figure.svg figures/3/figure.svg)
