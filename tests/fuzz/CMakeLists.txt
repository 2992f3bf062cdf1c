# libFuzzer comes with Clang, and is worth running only under AddressSanitizer.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT SIMDLIFE_SANITIZE MATCHES "address")
  add_library(read_fuzzer OBJECT EXCLUDE_FROM_ALL read_fuzzer.cpp) # so that lint sees it
else()
  add_executable(read_fuzzer read_fuzzer.cpp)
  target_compile_options(simdlife_io PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(read_fuzzer PRIVATE -fsanitize=fuzzer)
  # It adds to the first folder, and starts from the others.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/corpus)
  add_test(NAME fuzz.readers COMMAND read_fuzzer -seed=1 -runs=20000 -max_total_time=15 -max_len=1024
    corpus ${PROJECT_SOURCE_DIR}/tests/io/cases ${CMAKE_CURRENT_SOURCE_DIR}/seeds)
endif()
simdlife_target_defaults(read_fuzzer)
target_include_directories(read_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(read_fuzzer PRIVATE simdlife::io)
