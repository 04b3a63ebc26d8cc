find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  add_library(quadlaw_reports STATIC ${sources})
  target_link_libraries(quadlaw_reports PUBLIC quadlaw_verify nlohmann_json::nlohmann_json)
  quadlaw_warnings(quadlaw_reports)
endif()
