foreach(name report surface)
  add_test(NAME bench.${name}
    COMMAND ${simdlife_python} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(bench.${name} PROPERTIES
    LABELS bench ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/bench/report)
  if(NOT simdlife_python)
    set_tests_properties(bench.${name} PROPERTIES DISABLED ON)
  endif()
endforeach()
