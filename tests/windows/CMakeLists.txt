if(TARGET simdlife_cli AND CMAKE_CROSSCOMPILING_EMULATOR AND simdlife_python)
  add_test(NAME windows.command
    COMMAND ${simdlife_python} -B ${CMAKE_CURRENT_SOURCE_DIR}/command_test.py $<TARGET_FILE:simdlife_cli>)
endif()
