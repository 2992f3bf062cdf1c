# The programs in docs/examples/, and what each prints.

function(add_example file output)
  string(MAKE_C_IDENTIFIER example_${file} name)
  add_executable(${name} ${PROJECT_SOURCE_DIR}/docs/examples/${file})
  simdlife_target_defaults(${name})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE simdlife::simdlife)
  add_test(NAME examples.${file} COMMAND ${name})
  set_tests_properties(examples.${file} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

set(frame "generation 12\n...OOO......\n............\n............\n....O.......\n.....O......")
string(REPLACE "." "[.]" frame "${frame}")
add_example(mark_and_shift.cpp "010 203 133 020\n000 101 011 010")
add_example(frames.cpp "${frame}")
add_example(frames.c "${frame}")
add_example(batch.cpp "seed 8989 settles at generation 580 with 18 cells")
add_example(batch.c "243 of 512 are alive")
