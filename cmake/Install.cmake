# `cmake --install`, the CMake package and the Debian package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quadlaw)
install(TARGETS quadlaw_lib EXPORT quadlawTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY lib/include/ TYPE INCLUDE)
install(EXPORT quadlawTargets NAMESPACE quadlaw:: DESTINATION ${package_folder})
write_basic_package_version_file(quadlawConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/quadlawConfig.cmake ${PROJECT_BINARY_DIR}/quadlawConfigVersion.cmake
        DESTINATION ${package_folder})
install(FILES README.md LICENSE TYPE DOC)

if(NOT QUADLAW_BUILD_PROGRAM)
  return()
endif()

# The program then finds libraries that are outside the system's folders, as conda's are.
set_target_properties(quadlaw PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS quadlaw)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES reports/baseline.json reports/ledger.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/reports)
install(DIRECTORY reports/figures DESTINATION ${CMAKE_INSTALL_DOCDIR}/reports)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The quadlaw maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "checks a paper on scaling laws in quadratic networks")
set(CPACK_PACKAGE_DESCRIPTION
    "A ledger of the paper's claims, a simulator of its online SGD, and their C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot, graphviz")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libeigen3-dev, libhwy-dev, libtbb-dev, libfmt-dev")
include(CPack)
