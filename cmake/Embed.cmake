# Compiles text files into a target, so that the program needs no data folder. It finds each by its
# path from the current folder, through reports/embedded.hpp.
function(quadlaw_embed target)
  foreach(name IN LISTS ARGN)
    file(READ ${name} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  configure_file(embedded.cpp.in embedded.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
