simdlife_require(CLI11)

add_executable(simdlife_cli
  arguments.cpp baseline.cpp bench.cpp census.cpp census_report.cpp commands.cpp main.cpp options.cpp output.cpp
  populations.cpp progress_bar.cpp run.cpp signals.cpp summary.cpp terminal.cpp tune.cpp
  tune_report.cpp values.cpp watch.cpp)
simdlife_target_defaults(simdlife_cli)
set_source_files_properties(baseline.cpp PROPERTIES COMPILE_OPTIONS -O3) # In every build type.
set_target_properties(simdlife_cli PROPERTIES OUTPUT_NAME simdlife)
target_link_libraries(simdlife_cli PRIVATE simdlife::io CLI11::CLI11)
