find_package(Boost 1.81 REQUIRED CONFIG)
find_package(PkgConfig REQUIRED)
pkg_check_modules(multiprecision REQUIRED IMPORTED_TARGET GLOBAL mpfr gmp)
pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)
find_library(FLINT_LIBRARY flint REQUIRED)
find_library(ARB_LIBRARY NAMES flint-arb flint NAMES_PER_DIR REQUIRED) # FLINT 3 contains Arb
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

foreach(package Eigen3 hwy TBB fmt Boost)
  find_package(${package} REQUIRED CONFIG)
  list(APPEND versions "${package} ${${package}_VERSION}")
endforeach()
list(JOIN versions ", " versions)
set_property(SOURCE scalars/versions.cpp
             PROPERTY COMPILE_DEFINITIONS QUADLAW_PACKAGE_VERSIONS="${versions}")

# claims/NNN_name.cpp defines name::claims(). The numbers put the ledger in the paper's order.
file(GLOB claim_files CONFIGURE_DEPENDS claims/*.cpp)
foreach(file IN LISTS claim_files)
  get_filename_component(stem ${file} NAME_WE)
  string(REGEX REPLACE "^[0-9]+_" "" name ${stem})
  string(APPEND declarations "namespace ${name} { std::vector<Claim> claims(); }\n")
  string(APPEND calls "${name}::claims(), ")
endforeach()
configure_file(core/claim_files.cpp.in claim_files.cpp @ONLY)

# FLINT and Z3 stay inside scalars/*.cpp, each compiled alone: FLINT defines `ulong` as a macro.
file(GLOB scalar_files CONFIGURE_DEPENDS scalars/*.cpp)
set_source_files_properties(${scalar_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB machinery CONFIGURE_DEPENDS accuracy/*.cpp core/*.cpp prover/*.cpp support/*.cpp)

add_library(quadlaw_verify STATIC ${claim_files} ${machinery} ${scalar_files}
            ${CMAKE_CURRENT_BINARY_DIR}/claim_files.cpp)
target_include_directories(quadlaw_verify PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(quadlaw_verify SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(quadlaw_verify
  PUBLIC quadlaw::quadlaw Boost::headers PkgConfig::multiprecision fmt::fmt
  PRIVATE PkgConfig::z3 ${ARB_LIBRARY} ${FLINT_LIBRARY})
# The time goes to GMP, Z3 and the kernel, so -O1 runs as fast and compiles much faster.
target_compile_options(quadlaw_verify PRIVATE $<$<CONFIG:Release>:-O1>)
quadlaw_warnings(quadlaw_verify)
quadlaw_heavy_headers(quadlaw_verify 16 core/claim.hpp scalars/rational.hpp <fmt/format.h>)
