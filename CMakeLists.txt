# Builds with the Makefile's rules, and installs for find_package(tuiharness) and pkg-config.
cmake_minimum_required(VERSION 3.16)
file(STRINGS include/tuiharness.h version REGEX "define TUIH_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tuiharness VERSION ${version} LANGUAGES NONE)

# "make dist-all" sets these two, to lay out an archive for another system.
set(TUIHARNESS_PREBUILT "" CACHE PATH "A folder of binaries to install, instead of building them")
set(TUIHARNESS_SYSTEM ${CMAKE_SYSTEM_NAME} CACHE STRING "The system that the binaries are for")
mark_as_advanced(TUIHARNESS_PREBUILT TUIHARNESS_SYSTEM)
if(NOT TUIHARNESS_PREBUILT)
  enable_language(C)
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(library_dir ${CMAKE_INSTALL_LIBDIR})
set(full_library_dir ${CMAKE_INSTALL_FULL_LIBDIR})
set(import_library "")
set(soname "")
set(command tuiharness)
set(keeper tuiharness-keeper)
if(TUIHARNESS_SYSTEM STREQUAL "Windows")
  set(library tuiharness.dll)
  set(import_library tuiharness.lib)
  # Windows looks for a DLL on PATH.
  set(library_dir ${CMAKE_INSTALL_BINDIR})
  set(full_library_dir ${CMAKE_INSTALL_FULL_BINDIR})
  set(command tuiharness.exe)
  set(keeper "")
elseif(TUIHARNESS_SYSTEM STREQUAL "Darwin")
  set(library libtuiharness.dylib)
  set(soname @rpath/${library})
else()
  set(library libtuiharness.so)
  set(soname ${library})
endif()

# Installed files find each other by relative paths, so that the prefix can move.
file(RELATIVE_PATH lib_to_keeper ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/tuiharness/tuiharness-keeper)
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH lib_to_library ${CMAKE_INSTALL_FULL_LIBDIR} ${full_library_dir}/${library})

if(TUIHARNESS_PREBUILT)
  set(out ${TUIHARNESS_PREBUILT})
else()
  set(out ${PROJECT_BINARY_DIR}/go)
  include(capi/install/build.cmake)
endif()

configure_file(capi/install/tuiharness-config.cmake.in tuiharness-config.cmake @ONLY)
configure_file(capi/install/tuiharness.pc.in tuiharness.pc @ONLY)
write_basic_package_version_file(tuiharness-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(PROGRAMS ${out}/${command} TYPE BIN COMPONENT command)
install(FILES ${out}/THIRD-PARTY-NOTICES TYPE DOC COMPONENT command)

install(FILES include/tuiharness.h TYPE INCLUDE)
install(PROGRAMS ${out}/${library} DESTINATION ${library_dir})
if(import_library)
  install(FILES ${out}/${import_library} TYPE LIB)
endif()
if(keeper)
  install(PROGRAMS ${out}/${keeper} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/tuiharness)
endif()
install(FILES ${PROJECT_BINARY_DIR}/tuiharness.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_BINARY_DIR}/tuiharness-config.cmake ${PROJECT_BINARY_DIR}/tuiharness-config-version.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/tuiharness)
