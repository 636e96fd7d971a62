# The library, its headers, the package that find_package(skelkern) reads, and the .deb.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/skelkern)
install(TARGETS skelkern ${part_targets} EXPORT skelkern-targets)
install(DIRECTORY lib/include/ datasets/include/ TYPE INCLUDE)
install(EXPORT skelkern-targets NAMESPACE skelkern:: DESTINATION ${package_folder})
write_basic_package_version_file(skelkern-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES tools/cmake/skelkern-config.cmake tools/cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/skelkern-config-version.cmake
        DESTINATION ${package_folder})
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The skelkern project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Command-line programs, a static C++ library and its headers.")
# The programs need shared libraries; a program built on ours needs their development files too.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(STRINGS tools/packages link_line REGEX "^link=")
string(REGEX MATCHALL "lib[a-z0-9]+-dev" link_packages "${link_line}")
list(JOIN link_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
