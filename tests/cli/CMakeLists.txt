simdlife_require(nlohmann_json)
find_package(PNG REQUIRED)
find_package(GIF REQUIRED)

simdlife_add_test(cli_test
  SOURCES building_test.cpp command_test.cpp far_test.cpp frames_test.cpp output_test.cpp
    picture_test.cpp settling_test.cpp speed_test.cpp streaming_test.cpp terminal_test.cpp
    ${PROJECT_SOURCE_DIR}/cli/tune_report.cpp
  LIBRARIES simdlife::simdlife nlohmann_json::nlohmann_json PNG::PNG GIF::GIF)
add_dependencies(cli_test simdlife_cli)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
target_compile_definitions(cli_test PRIVATE
  EMULATOR="${emulator}"
  PROGRAM="$<TARGET_FILE:simdlife_cli>"
  GUN="${PROJECT_SOURCE_DIR}/cli/examples/gosper-gun.rle")
