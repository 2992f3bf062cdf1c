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

add_library(simdlife ${simdlife_library_type}
  analysis/board_settling.cpp
  analysis/census.cpp
  analysis/encounters.cpp
  analysis/geometry.cpp
  analysis/lifespan_pool.cpp
  analysis/lifespans.cpp
  analysis/names.cpp
  analysis/parts.cpp
  analysis/repeat.cpp
  analysis/repeat_states.cpp
  analysis/settling.cpp
  analysis/shape.cpp
  analysis/survey.cpp
  board/bit_count.cpp
  board/bit_rows.cpp
  board/board.cpp
  board/buffer.cpp
  board/highest_first.cpp
  board/packed_board.cpp
  board/soup.cpp
  c/simdlife.cpp
  choice/contest.cpp
  choice/costs.cpp
  core/backends.cpp
  core/cgroup.cpp
  core/count.cpp
  core/file_access.cpp
  core/machine.cpp
  core/output_file.cpp
  core/parallel.cpp
  core/profile.cpp
  core/rule.cpp
  core/rule_text.cpp
  core/setup.cpp
  core/table_circuit.cpp
  evolve/batch.cpp
  evolve/batch_job.cpp
  evolve/blocked.cpp
  evolve/board_engine.cpp
  evolve/column.cpp
  evolve/counters.cpp
  evolve/evolve.cpp
  evolve/history.cpp
  evolve/plan.cpp
  evolve/populations.cpp
  evolve/resident.cpp
  evolve/row_engine.cpp
  evolve/rule_sorting.cpp
  evolve/tile.cpp
  plane/cells.cpp
  plane/choice.cpp
  plane/plane.cpp
  plane/tiles/stepping.cpp
  plane/tiles/tile_cells.cpp
  plane/tiles/tile_map.cpp
  plane/tiles/tile_store.cpp
  plane/tree/editing.cpp
  plane/tree/forest.cpp
  plane/tree/journey.cpp
  plane/tree/quadtree.cpp
  plane/tree/ration.cpp
  plane/tree/reading.cpp
  plane/tree/tree.cpp
  plane/window.cpp
  step/reference.cpp
  step/step.cpp
  store/budget.cpp
  store/row_store.cpp
  tuning/compare.cpp
  tuning/measure.cpp
  tuning/prices.cpp
  tuning/race.cpp
  tuning/workload.cpp
  $<TARGET_OBJECTS:simdlife_scalar>)
add_library(simdlife::simdlife ALIAS simdlife)
simdlife_target_defaults(simdlife)
simdlife_set_up_linking(simdlife)
target_include_directories(simdlife
  PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/scalar)
target_link_libraries(simdlife PRIVATE Threads::Threads)

foreach(isa scalar ${SIMDLIFE_ISAS})
  simdlife_add_isa(simdlife ${isa})
  # On aarch64, GCC otherwise copies the circuits' structs of vectors through the stack.
  target_compile_options(simdlife_isa_${isa} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=512>)
endforeach()
