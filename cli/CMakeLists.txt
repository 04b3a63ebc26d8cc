find_package(CLI11 2.1 REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(quadlaw ${sources})
target_link_libraries(quadlaw PRIVATE quadlaw_reports CLI11::CLI11 tomlplusplus::tomlplusplus)
target_compile_definitions(quadlaw PRIVATE QUADLAW_VERSION="${PROJECT_VERSION}")
# Small files whose compile time is all headers, so they form one batch under every preset.
set_target_properties(quadlaw PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(quadlaw PRIVATE $<$<CONFIG:Release>:-O1>)
# CLI11 is slow to compile and runs once. main.cpp alone includes it, and knows no command.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
set_source_files_properties(baseline_command.cpp PROPERTIES COMPILE_DEFINITIONS
  QUADLAW_COMMITTED_BASELINE="${PROJECT_SOURCE_DIR}/reports/baseline.json")
quadlaw_warnings(quadlaw)
