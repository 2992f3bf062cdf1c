add_test(NAME lint.layers COMMAND ${simdlife_python} -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)
if(NOT simdlife_python)
  set_tests_properties(lint.layers PROPERTIES DISABLED ON)
endif()
