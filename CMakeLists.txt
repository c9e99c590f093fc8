# Builds with the Makefile's rules, and installs for find_package(tuiharness) and pkg-config.
cmake_minimum_required(VERSION 3.16)
file(STRINGS include/tuiharness.h version REGEX "define TUIH_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tuiharness VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_program(GO_PROGRAM go)
find_program(MAKE_PROGRAM NAMES gmake make)
if(NOT GO_PROGRAM OR NOT MAKE_PROGRAM)
  message(FATAL_ERROR "Building tuiharness needs Go 1.26 or later and GNU make")
endif()

# Installed files find each other by relative paths, so that the prefix can move.
set(keeper_dir ${CMAKE_INSTALL_LIBEXECDIR}/tuiharness)
file(RELATIVE_PATH lib_to_keeper ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/tuiharness/tuiharness-keeper)
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# make cannot take a folder with a space in its name, so it gets a relative one.
set(out ${PROJECT_BINARY_DIR}/go)
file(RELATIVE_PATH relative_out ${PROJECT_SOURCE_DIR} ${out})
add_custom_target(tuiharness-build ALL
  COMMAND ${MAKE_PROGRAM} all ${relative_out}/THIRD-PARTY-NOTICES BUILD=${relative_out} GO=${GO_PROGRAM} CC=${CMAKE_C_COMPILER}
          "GO_LDFLAGS=${TUIHARNESS_GO_LDFLAGS} -X github.com/tuiharness/tuiharness/core/proc.installedKeeper=${lib_to_keeper}"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  BYPRODUCTS ${out}/libtuiharness.so ${out}/tuiharness-keeper ${out}/tuiharness
  VERBATIM)

# For add_subdirectory and FetchContent.
add_library(tuiharness::tuiharness SHARED IMPORTED GLOBAL)
set_target_properties(tuiharness::tuiharness PROPERTIES
  IMPORTED_LOCATION ${out}/libtuiharness.so
  INTERFACE_INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include)
add_dependencies(tuiharness::tuiharness tuiharness-build)

configure_file(capi/install/tuiharness-config.cmake.in tuiharness-config.cmake @ONLY)
configure_file(capi/install/tuiharness.pc.in tuiharness.pc @ONLY)
write_basic_package_version_file(tuiharness-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(FILES ${out}/THIRD-PARTY-NOTICES TYPE DOC)
install(FILES include/tuiharness.h TYPE INCLUDE)
install(PROGRAMS ${out}/libtuiharness.so TYPE LIB)
install(PROGRAMS ${out}/tuiharness TYPE BIN)
install(PROGRAMS ${out}/tuiharness-keeper DESTINATION ${keeper_dir})
install(FILES ${PROJECT_BINARY_DIR}/tuiharness.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_BINARY_DIR}/tuiharness-config.cmake ${PROJECT_BINARY_DIR}/tuiharness-config-version.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/tuiharness)
