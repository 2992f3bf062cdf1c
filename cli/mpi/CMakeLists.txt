simdlife_require(CLI11)
simdlife_require(nlohmann_json)

# The flags and the summary are those of `simdlife run`.
add_executable(simdlife_mpi_cli
  board_file.cpp file.cpp main.cpp request.cpp
  ../options.cpp ../output.cpp ../signals.cpp ../summary.cpp ../system_posix.cpp ../terminal.cpp
  ../values.cpp)
simdlife_target_defaults(simdlife_mpi_cli)
target_compile_options(simdlife_mpi_cli PRIVATE ${simdlife_little_optimisation})
simdlife_compile_together(simdlife_mpi_cli)
set_target_properties(simdlife_mpi_cli PROPERTIES OUTPUT_NAME simdlife-mpi)
target_include_directories(simdlife_mpi_cli PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_link_libraries(simdlife_mpi_cli PRIVATE simdlife::mpi simdlife::io CLI11::CLI11 nlohmann_json::nlohmann_json)
