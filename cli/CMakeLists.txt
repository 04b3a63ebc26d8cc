add_executable(quadlaw main.cpp)
target_link_libraries(quadlaw PRIVATE quadlaw_verify)
quadlaw_warnings(quadlaw)
