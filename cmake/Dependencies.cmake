include(FetchContent)

# simdlife_require(<xsimd|CLI11|FastFloat|nlohmann_json|utf8cpp|GTest|benchmark>)
#
# Gives the calling directory the dependency's usual targets; for xsimd, `simdlife_xsimd`. A parent
# project's targets come first, then the system's package, then a download of a pinned commit.
function(simdlife_require name)
  if(name STREQUAL "xsimd")
    _simdlife_require_xsimd()
  elseif(name STREQUAL "CLI11")
    _simdlife_require_headers(CLI11 CLI11::CLI11 CLI/CLI.hpp
      CLIUtils/CLI11 6c7b07a878ad834957b98d0f9ce1dbe0cb204fc9) # 2.4.2
  elseif(name STREQUAL "nlohmann_json")
    _simdlife_require_headers(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json.hpp
      nlohmann/json 9cca280a4d0ccf0c08f47a99aa71d1b0e52f8d03) # 3.11.3
  elseif(name STREQUAL "FastFloat")
    _simdlife_require_headers(FastFloat FastFloat::fast_float fast_float/fast_float.h
      fastfloat/fast_float 00c8c7b0d5c722d2212568d915a39ea73b08b973) # 6.1.6
  elseif(name STREQUAL "utf8cpp")
    _simdlife_require_headers(utf8cpp utf8::cpp utf8.h
      nemtrif/utfcpp b26a5f718f4f370af1852a0d5c6ae8fa031ba7d0 source) # 4.0.6
  elseif(name STREQUAL "GTest")
    set(BUILD_GMOCK OFF)
    set(INSTALL_GTEST OFF)
    # Debian ships the sources too, which is what a cross build needs.
    if(NOT FETCHCONTENT_SOURCE_DIR_GTEST AND EXISTS /usr/src/googletest/CMakeLists.txt)
      set(FETCHCONTENT_SOURCE_DIR_GTEST /usr/src/googletest)
    endif()
    set(BUILD_SHARED_LIBS OFF)
    _simdlife_require_library(GTest GTest::gtest
      google/googletest f8d7d77c06936315286eb55f8de22cd23c188571) # 1.14.0
  elseif(name STREQUAL "benchmark")
    set(BENCHMARK_ENABLE_INSTALL OFF)
    set(BENCHMARK_ENABLE_TESTING OFF)
    set(BENCHMARK_ENABLE_WERROR OFF)
    _simdlife_require_library(benchmark benchmark::benchmark
      google/benchmark 344117638c8ff7e239044fd0fa7085839fc03021) # 1.8.3
  else()
    message(FATAL_ERROR "simdlife_require: unknown dependency '${name}'")
  endif()
endfunction()

# Takes only xsimd's include directory, because Debian's target adds -lxtl, which does not exist.
function(_simdlife_require_xsimd)
  if(TARGET simdlife_xsimd)
    return()
  endif()
  set(header xsimd/xsimd.hpp)
  if(EMSCRIPTEN)
    set(header xsimd/arch/xsimd_wasm.hpp) # Debian 12's has none.
  endif()
  # No version is asked for, because xsimd's package accepts only its own major version.
  _simdlife_require_headers(xsimd xsimd ${header}
    xtensor-stack/xsimd 80c23624ce008d937da7e845e528e82ce0cbf4e0) # 14.2.0
  if(xsimd_VERSION AND xsimd_VERSION VERSION_LESS 8.1)
    message(FATAL_ERROR "simdlife needs xsimd 8.1 or newer, but ${xsimd_DIR} has ${xsimd_VERSION}. "
                        "Pass -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON to download a newer one.")
  endif()
  get_target_property(includes xsimd INTERFACE_INCLUDE_DIRECTORIES)
  add_library(simdlife_xsimd INTERFACE)
  target_include_directories(simdlife_xsimd SYSTEM INTERFACE ${includes})
endfunction()

# A header-only dependency. A download's own CMake code is not run, so that it adds no options,
# tests or install rules to this build. A last argument names its folder, if that is not include/.
function(_simdlife_require_headers package target header repository commit)
  set(folder ${ARGN} include)
  list(GET folder 0 folder)
  set(borrows OFF)
  set(places "")
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_SYSROOT AND EXISTS /usr/include/${header})
    set(borrows ON)
    set(places NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH)
  endif()
  if(NOT TARGET ${target})
    find_package(${package} CONFIG QUIET ${places})
    set(${package}_VERSION "${${package}_VERSION}" PARENT_SCOPE)
  endif()
  if(TARGET ${target})
    return()
  endif()
  if(borrows) # The host's headers serve any target, but not the C library that lies beside them.
    set(include ${PROJECT_BINARY_DIR}/borrowed)
    file(MAKE_DIRECTORY ${include})
    string(REGEX MATCH "^[^/.]+" stem ${header})
    file(GLOB entries RELATIVE /usr/include /usr/include/${stem} /usr/include/${stem}.h)
    foreach(entry IN LISTS entries)
      file(CREATE_LINK /usr/include/${entry} ${include}/${entry} SYMBOLIC)
    endforeach()
  else()
    _simdlife_fetch(simdlife_${package} ${repository} ${commit} SOURCE_SUBDIR ${folder})
    FetchContent_GetProperties(simdlife_${package} SOURCE_DIR source)
    set(include ${source}/${folder})
  endif()
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${include})
endfunction()

function(_simdlife_require_library package target repository commit)
  if(NOT TARGET ${target})
    find_package(${package} CONFIG QUIET)
  endif()
  if(NOT TARGET ${target})
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # our variables override its options
    _simdlife_fetch(${package} ${repository} ${commit})
  endif()
endfunction()

function(_simdlife_fetch name repository commit)
  message(STATUS "simdlife: no installed package of ${repository}; using its sources")
  FetchContent_Declare(${name}
    GIT_REPOSITORY https://github.com/${repository}.git
    GIT_TAG ${commit}
    ${ARGN})
  FetchContent_MakeAvailable(${name})
endfunction()
