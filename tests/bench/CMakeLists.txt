find_package(benchmark REQUIRED)

add_executable(quadlaw_bench kernel_bench.cpp)
target_link_libraries(quadlaw_bench PRIVATE quadlaw::quadlaw benchmark::benchmark)
quadlaw_warnings(quadlaw_bench)
