simdlife_require(CLI11)

add_executable(simdlife_cli
  animation.cpp arguments.cpp batch.cpp bench.cpp commands.cpp main.cpp output.cpp progress_bar.cpp
  run.cpp runner.cpp signals.cpp state.cpp streaming.cpp summary.cpp terminal.cpp tune.cpp
  tune_report.cpp values.cpp watch.cpp)
simdlife_target_defaults(simdlife_cli)
set_target_properties(simdlife_cli PROPERTIES OUTPUT_NAME simdlife)
# The command shares io's private headers: the table of formats, rule suffixes, limits, pictures.
target_include_directories(simdlife_cli PRIVATE ${PROJECT_SOURCE_DIR}/io/src)
target_link_libraries(simdlife_cli PRIVATE simdlife::io CLI11::CLI11)
