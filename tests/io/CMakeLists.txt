simdlife_add_test(io_test
  SOURCES background_test.cpp dialects_test.cpp
    bounded_grid_test.cpp far_test.cpp long_run_test.cpp macrocell_test.cpp pasted_test.cpp
    pattern_formats_test.cpp plane_test.cpp read_test.cpp surroundings_test.cpp text_test.cpp
    states_test.cpp universe_test.cpp write_test.cpp
  LIBRARIES simdlife::io)
if(NOT WIN32)
  target_sources(io_test PRIVATE output_file_test.cpp)
endif()
target_compile_definitions(io_test PRIVATE CASES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/cases")

add_test(NAME Environment.YieldsToTheBackEndOfARun
  COMMAND io_test --gtest_filter=Universe.ConvertsWithTheNamedBackEnd)
set_tests_properties(Environment.YieldsToTheBackEndOfARun PROPERTIES
  ENVIRONMENT SIMDLIFE_BACKEND=mmx PASS_REGULAR_EXPRESSION "PASSED  . 1 test")
