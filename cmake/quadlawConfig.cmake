# Read by find_package(quadlaw). Defines quadlaw::quadlaw.
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(hwy 1.0)
find_dependency(TBB)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/quadlawTargets.cmake)
