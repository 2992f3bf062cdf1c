find_program(simdlife_python python3 NO_CMAKE_FIND_ROOT_PATH)
mark_as_advanced(simdlife_python)
add_test(NAME bench.report COMMAND ${simdlife_python} -B ${CMAKE_CURRENT_SOURCE_DIR}/report_test.py)
set_tests_properties(bench.report PROPERTIES
  LABELS bench ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/bench/report)
if(NOT simdlife_python)
  set_tests_properties(bench.report PROPERTIES DISABLED ON)
endif()
