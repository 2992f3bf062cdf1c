# A user's project that builds simdlife as a part of itself, from SOURCE_DIR or from GIT_URL.
cmake_minimum_required(VERSION 3.21)
project(example LANGUAGES CXX)
include(CTest) # BUILD_TESTING is on, and must not bring in simdlife's tests

function(describe_settings result)
  get_directory_property(options COMPILE_OPTIONS)
  set(${result} ${options} ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}
      ${CMAKE_CXX_STANDARD} ${CMAKE_POSITION_INDEPENDENT_CODE} ${CMAKE_EXE_LINKER_FLAGS}
      PARENT_SCOPE)
endfunction()

describe_settings(before)
if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(simdlife GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(simdlife)
else()
  add_subdirectory(${SOURCE_DIR} simdlife)
endif()
describe_settings(after)

if(NOT "${before}" STREQUAL "${after}")
  message(FATAL_ERROR "simdlife changed its parent's settings from '${before}' to '${after}'")
endif()
get_target_property(options simdlife::simdlife INTERFACE_COMPILE_OPTIONS)
if(options)
  message(FATAL_ERROR "simdlife passes compiler options to its users: ${options}")
endif()
foreach(target simdlife_io simdlife_cli simdlife_kernel_tests simdlife_bench)
  if(TARGET ${target})
    message(FATAL_ERROR "${target} was added, though only the kernel was asked for")
  endif()
endforeach()

add_executable(example ${EXAMPLE})
target_link_libraries(example PRIVATE simdlife::simdlife)

add_executable(configured configured.cpp)
target_link_libraries(configured PRIVATE simdlife::simdlife)

add_library(plugin MODULE ${EXAMPLE})
set_target_properties(plugin PROPERTIES CXX_VISIBILITY_PRESET hidden EXCLUDE_FROM_ALL ON)
target_link_libraries(plugin PRIVATE simdlife::simdlife)
