include(../cmake/Backends.cmake)
simdlife_require(xsimd)
find_package(Threads REQUIRED)

configure_file(include/simdlife/version.hpp.in include/simdlife/version.hpp)

# The built-in profile as a string literal. The library checks all of it at first use.
set(profile "")
if(SIMDLIFE_TUNING_FILE)
  get_filename_component(profile_file "${SIMDLIFE_TUNING_FILE}" ABSOLUTE
    BASE_DIR "${CMAKE_SOURCE_DIR}")
  if(NOT EXISTS "${profile_file}" OR IS_DIRECTORY "${profile_file}")
    message(FATAL_ERROR "SIMDLIFE_TUNING_FILE: there is no file ${profile_file}")
  endif()
  file(READ "${profile_file}" profile)
  if(NOT profile MATCHES "simdlife tuning [12][ \t\r\n#]")
    message(FATAL_ERROR "SIMDLIFE_TUNING_FILE: ${profile_file} is not a tuning profile of version 1 or 2")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${profile_file}")
  file(READ "${profile_file}" profile HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" profile "${profile}")
endif()
file(GENERATE OUTPUT built_in_profile.inc CONTENT "\"${profile}\"\n")

add_library(simdlife ${simdlife_library_type} $<TARGET_OBJECTS:simdlife_scalar>)
simdlife_add_rooms(simdlife
  analysis base bits board bounded c choice evolve exercise plane plane/tiles plane/tree rules
  rules/reading setup states step store system tuning)
add_library(simdlife::simdlife ALIAS simdlife)
simdlife_target_defaults(simdlife)
simdlife_precompile(simdlife PRIVATE <algorithm> <chrono> <cmath> <filesystem> <functional> <memory>
  <mutex> <optional> <span> <sstream> <thread> <unordered_map> <variant> <vector>)
simdlife_set_up_linking(simdlife)
target_include_directories(simdlife
  PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/scalar)
target_link_libraries(simdlife PRIVATE Threads::Threads)

simdlife_announce_isas()
foreach(isa scalar ${SIMDLIFE_ISAS})
  simdlife_add_isa(simdlife ${isa})
  # On aarch64, GCC otherwise copies the circuits' structs of vectors through the stack.
  target_compile_options(simdlife_isa_${isa} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=512>)
endforeach()
