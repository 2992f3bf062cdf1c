# simdlife_add_rooms(<target> <folder>...)
#
# Adds the sources in each folder, compiled as one file: the standard headers take most of a small
# file's time. A program links a room whole or not at all, and a name that is private to a source
# must be unique in its room. CMAKE_UNITY_BUILD, on or off, overrides this. A source whose name
# ends in `posix` or `windows` is only for that kind of system.
function(simdlife_add_rooms target)
  foreach(room IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${room}/*.cpp)
    if(WIN32)
      list(FILTER sources EXCLUDE REGEX "posix\\.cpp$")
      file(GLOB own ${room}/*windows.cpp) # They stay apart, with the macros of <windows.h>.
      set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_DEFINITIONS "NOMINMAX=1;WIN32_LEAN_AND_MEAN")
    else()
      list(FILTER sources EXCLUDE REGEX "windows\\.cpp$")
    endif()
    target_sources(${target} PRIVATE ${sources})
    get_filename_component(name ${room} ABSOLUTE)
    get_filename_component(name ${name} NAME)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  endforeach()
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
endfunction()

# target_precompile_headers, except with a compiler cache, which could not keep such objects, and
# with CMAKE_UNITY_BUILD.
function(simdlife_precompile target)
  if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_CXX_COMPILER_LAUNCHER
     AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_precompile_headers(${target} ${ARGN})
    # With them, GCC 12 sees an overflow in `"literal" + std::string`, where there is none.
    target_compile_options(${target} PRIVATE -Wno-stringop-overflow -Wno-array-bounds)
  endif()
endfunction()

# Compiles all the sources of a target as one file, or each so many.
function(simdlife_compile_together target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE "0${ARGN}")
  endif()
endfunction()

# For code whose speed does not matter. A build that is not optimised stays so.
set(simdlife_little_optimisation "")
if(NOT MSVC AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[0g]")
  set(simdlife_little_optimisation $<$<CONFIG:Release>:-O1>)
endif()
