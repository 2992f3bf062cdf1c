# `cmake --build . --target simdlife_run_in_bochs` runs the library's own AVX-512 object in Bochs.
if(NOT "avx512" IN_LIST SIMDLIFE_ISAS OR SIMDLIFE_SANITIZE)
  return()
endif()

add_library(simdlife_bochs_payload OBJECT EXCLUDE_FROM_ALL
  bits.cpp boards.cpp payload.cpp plane.cpp tables.cpp)
simdlife_target_defaults(simdlife_bochs_payload)
target_include_directories(simdlife_bochs_payload PRIVATE ${PROJECT_SOURCE_DIR}/kernel)
target_compile_options(simdlife_bochs_payload PRIVATE -fno-exceptions)

add_custom_target(simdlife_run_in_bochs
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-in-bochs
          $<TARGET_OBJECTS:simdlife_bochs_payload> $<TARGET_OBJECTS:simdlife_isa_avx512>
  COMMAND_EXPAND_LISTS VERBATIM)
add_dependencies(simdlife_run_in_bochs simdlife_bochs_payload simdlife_isa_avx512)
