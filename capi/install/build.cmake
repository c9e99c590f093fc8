# Builds the binaries into ${out}, and defines the library's target for add_subdirectory and FetchContent.
find_program(GO_PROGRAM go)
find_program(MAKE_PROGRAM NAMES gmake make mingw32-make)
if(NOT GO_PROGRAM OR NOT MAKE_PROGRAM)
  message(FATAL_ERROR "Building tuiharness needs Go 1.26 or later and GNU make")
endif()

set(cgo_compiler ${CMAKE_C_COMPILER})
if(MSVC)
  # cgo cannot use MSVC, though a program that MSVC compiles can use the DLL.
  set(cgo_compiler gcc)
endif()
set(cgo_environment "")
if(APPLE)
  # CMake may name the compiler inside Xcode, which does not find the SDK by itself as /usr/bin/cc does.
  set(cgo_environment xcrun --sdk macosx)
endif()

set(binaries ${library} ${import_library} ${keeper} ${command})
list(TRANSFORM binaries PREPEND ${out}/)
# make cannot take a folder with a space in its name, so it gets a relative one.
file(RELATIVE_PATH relative_out ${PROJECT_SOURCE_DIR} ${out})
add_custom_target(tuiharness-build ALL
  COMMAND ${cgo_environment} ${MAKE_PROGRAM} all ${relative_out}/THIRD-PARTY-NOTICES
          BUILD=${relative_out} GO=${GO_PROGRAM} CC=${cgo_compiler}
          "GO_LDFLAGS=${TUIHARNESS_GO_LDFLAGS} -X github.com/tuiharness/tuiharness/core/proc.installedKeeper=${lib_to_keeper}"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  BYPRODUCTS ${binaries}
  VERBATIM)

add_library(tuiharness::tuiharness SHARED IMPORTED GLOBAL)
set_target_properties(tuiharness::tuiharness PROPERTIES
  IMPORTED_LOCATION ${out}/${library}
  INTERFACE_INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include)
if(import_library)
  set_target_properties(tuiharness::tuiharness PROPERTIES IMPORTED_IMPLIB ${out}/${import_library})
endif()
add_dependencies(tuiharness::tuiharness tuiharness-build)
