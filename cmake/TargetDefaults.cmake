set(simdlife_no_vectors "")
if(NOT MSVC)
  set(simdlife_no_vectors -fno-tree-vectorize -fno-tree-slp-vectorize)
endif()

# Errors are exceptions, and the kernels keep rows on a stack that is 64 KiB by default.
set(simdlife_wasm_link_flags -fwasm-exceptions -sSTACK_SIZE=1MB)

# simdlife_target_defaults(<target>)
#
# The language level, warnings, visibility and sanitizers of every target of ours. They are set on the target,
# never globally, so that a parent project keeps its own flags.
function(simdlife_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive-
      $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor /constexpr:steps10000000>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    return()
  endif()

  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills wide vectors to a stack that it cannot align there: its bug 54412.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  elseif(EMSCRIPTEN)
    target_compile_options(${target} PUBLIC -fwasm-exceptions)
    target_link_options(${target} PUBLIC ${simdlife_wasm_link_flags})
  endif()

  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    target_compile_definitions(${target} PRIVATE _FILE_OFFSET_BITS=64) # For files past 2 GiB.
    target_compile_options(${target} PRIVATE -Wno-psabi) # No vector is passed between files.
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    # GCC 12 sees an overlapping copy in `"literal" + std::string`, where there is none.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(NOT SIMDLIFE_TUNE_CPU STREQUAL "")
    target_compile_options(${target} PRIVATE -mtune=${SIMDLIFE_TUNE_CPU})
  endif()
  simdlife_set_visibility(${target})
  # A parent project with no build type gets a release of ours, unless its own flags choose a level.
  if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    separate_arguments(release NATIVE_COMMAND "${CMAKE_CXX_FLAGS_RELEASE}")
    target_compile_options(${target} BEFORE PRIVATE "$<$<STREQUAL:$<CONFIG>,>:${release}>")
  endif()
  if(SIMDLIFE_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(SIMDLIFE_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${SIMDLIFE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # Public, because whoever links an instrumented archive needs the runtime.
    target_link_options(${target} PUBLIC -fsanitize=${SIMDLIFE_SANITIZE})
  endif()
endfunction()
