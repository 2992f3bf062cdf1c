simdlife_add_test(simdlife_kernel_tests
  SOURCES
    allocations.cpp
    ash_test.cpp
    backend_test.cpp
    batch_test.cpp
    board_test.cpp
    bounds_test.cpp
    census_test.cpp
    contest_test.cpp
    edges_test.cpp
    editing_test.cpp
    evolve_test.cpp
    history_test.cpp
    lifespans_test.cpp
    methods_test.cpp
    packed_board_test.cpp
    threads_test.cpp
    tuning_test.cpp
    known_answers_test.cpp
    plane_choice_test.cpp
    plane_test.cpp
    plane_tiles_test.cpp
    plane_tree_test.cpp
    plane_window_test.cpp
    populations_test.cpp
    repeat_test.cpp
    row_store_test.cpp
    rule_test.cpp
    sparse_test.cpp
    states_test.cpp
    step_test.cpp
    system_files_test.cpp
    table_test.cpp
  LIBRARIES simdlife_test_support)
simdlife_use_internals(simdlife_kernel_tests)
if(SIMDLIFE_ISAS)
  target_sources(simdlife_kernel_tests PRIVATE xsimd_test.cpp)
  set_source_files_properties(xsimd_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(simdlife_kernel_tests PRIVATE simdlife_xsimd)
  target_compile_options(simdlife_kernel_tests PRIVATE $<$<BOOL:${EMSCRIPTEN}>:-msimd128>)
endif()
if("neon" IN_LIST SIMDLIFE_ISAS)
  target_sources(simdlife_kernel_tests PRIVATE neon_test.cpp)
endif()

# The variable is read once, so each value needs a process of its own.
add_test(NAME Environment.ForcesABackEnd
  COMMAND simdlife_kernel_tests --gtest_filter=Backends.Automatic*)
set_tests_properties(Environment.ForcesABackEnd PROPERTIES
  ENVIRONMENT "SIMDLIFE_BACKEND=scalar;SIMDLIFE_TEST_EXPECT_BACKEND=scalar")
add_test(NAME Environment.RefusesAnUnknownBackEnd
  COMMAND simdlife_kernel_tests --gtest_filter=Backends.Automatic*)
set_tests_properties(Environment.RefusesAnUnknownBackEnd PROPERTIES
  ENVIRONMENT "SIMDLIFE_BACKEND=mmx;SIMDLIFE_TEST_EXPECT_BACKEND=scalar"
  PASS_REGULAR_EXPRESSION "SIMDLIFE_BACKEND: unknown back end 'mmx'")
add_test(NAME Environment.YieldsToANamedBackEnd
  COMMAND simdlife_kernel_tests --gtest_color=no --gtest_filter=Repeat.ConvertsWithTheNamedBackEnd)
set_tests_properties(Environment.YieldsToANamedBackEnd PROPERTIES
  ENVIRONMENT SIMDLIFE_BACKEND=mmx PASS_REGULAR_EXPRESSION "PASSED  . 1 test")
add_test(NAME Environment.IsNotReadForAWindow
  COMMAND simdlife_kernel_tests --gtest_filter=PlaneWindow.*)
set_tests_properties(Environment.IsNotReadForAWindow PROPERTIES ENVIRONMENT SIMDLIFE_BACKEND=mmx)

set(profile ${CMAKE_CURRENT_SOURCE_DIR}/profile-v1.txt)
target_compile_definitions(simdlife_kernel_tests PRIVATE SIMDLIFE_PROFILE_V1="${profile}")
add_test(NAME Environment.NamesAProfile
  COMMAND simdlife_kernel_tests --gtest_filter=Profile.TheActiveOne*)
set_tests_properties(Environment.NamesAProfile PROPERTIES ENVIRONMENT "SIMDLIFE_TUNING=${profile}")
add_test(NAME Environment.RefusesAMissingProfile
  COMMAND simdlife_kernel_tests --gtest_filter=*/Known.ABlinker*)
set_tests_properties(Environment.RefusesAMissingProfile PROPERTIES
  ENVIRONMENT "SIMDLIFE_TUNING=${profile}.missing"
  PASS_REGULAR_EXPRESSION "SIMDLIFE_TUNING: cannot read")

# The example in the manual is compiled and run as it stands there.
set(manual ${PROJECT_SOURCE_DIR}/docs/row-stores.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```cpp\n([^`]*)```" example "${text}")
file(CONFIGURE OUTPUT row_store_example.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(row_store_example ${CMAKE_CURRENT_BINARY_DIR}/row_store_example.cpp)
simdlife_target_defaults(row_store_example)
target_link_libraries(row_store_example PRIVATE simdlife::simdlife)
add_test(NAME RowStore.TheManualsExample COMMAND row_store_example)
set_tests_properties(RowStore.TheManualsExample PROPERTIES PASS_REGULAR_EXPRESSION "5 alive")
