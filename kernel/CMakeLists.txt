include(../cmake/Backends.cmake)
simdlife_require(xsimd)
find_package(Threads REQUIRED)

configure_file(include/simdlife/version.hpp.in include/simdlife/version.hpp)

add_library(simdlife STATIC
  bits/batch.cpp
  bits/bit_rows.cpp
  bits/blocked.cpp
  bits/byte_engine.cpp
  bits/evolve.cpp
  bits/packed_board.cpp
  bits/plan.cpp
  bits/resident.cpp
  bits/tile.cpp
  core/backends.cpp
  core/board.cpp
  core/buffer.cpp
  core/machine.cpp
  core/rule.cpp
  core/setup.cpp
  core/soup.cpp
  step/step.cpp
  $<TARGET_OBJECTS:simdlife_scalar>)
add_library(simdlife::simdlife ALIAS simdlife)
simdlife_target_defaults(simdlife)
target_include_directories(simdlife
  PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/scalar)
target_link_libraries(simdlife PRIVATE Threads::Threads)

foreach(isa scalar ${SIMDLIFE_ISAS})
  simdlife_add_isa(simdlife ${isa})
endforeach()
