simdlife_require(benchmark)

set(yardsticks yardsticks.cpp ${PROJECT_SOURCE_DIR}/cli/baseline.cpp)
add_executable(simdlife_bench main.cpp check.cpp evolve_bench.cpp lifespans_bench.cpp logic_limit.cpp plane_bench.cpp
  populations_bench.cpp step_bench.cpp ${yardsticks})
simdlife_target_defaults(simdlife_bench)
target_link_libraries(simdlife_bench PRIVATE simdlife benchmark::benchmark)

add_executable(simdlife_bench_worker worker.cpp)
simdlife_target_defaults(simdlife_bench_worker)
target_link_libraries(simdlife_bench_worker PRIVATE simdlife)
simdlife_use_internals(simdlife_bench_worker)
target_compile_definitions(simdlife_bench_worker PRIVATE SIMDLIFE_THIS_TREE)

add_executable(simdlife_bench_targets targets.cpp)
simdlife_target_defaults(simdlife_bench_targets)
target_link_libraries(simdlife_bench_targets PRIVATE simdlife)

string(REPLACE GNU GCC compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set_source_files_properties(main.cpp worker.cpp PROPERTIES COMPILE_DEFINITIONS COMPILER="${compiler}")

# The yardsticks get all that the compiler can do for this very CPU.
set(yardstick_flags -O3)
if(NOT CMAKE_CROSSCOMPILING)
  list(APPEND yardstick_flags -march=native -mtune=native)
endif()
set_source_files_properties(${yardsticks} PROPERTIES COMPILE_OPTIONS "${yardstick_flags}")

add_executable(simdlife_bench_pairs pairs.cpp)
simdlife_target_defaults(simdlife_bench_pairs)
target_link_libraries(simdlife_bench_pairs PRIVATE simdlife)

if(TARGET simdlife_io)
  add_executable(simdlife_bench_engines engines.cpp)
  simdlife_target_defaults(simdlife_bench_engines)
  target_link_libraries(simdlife_bench_engines PRIVATE simdlife_io)
endif()
