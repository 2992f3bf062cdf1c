simdlife_require(GTest)
include(GoogleTest)

# simdlife_add_test(<name> SOURCES <file>... [LIBRARIES <target>...])
#
# A GoogleTest executable. Each of its cases is a CTest test, labelled <name>.
function(simdlife_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest GTest::gtest_main)
  simdlife_target_defaults(${name})
  simdlife_compile_together(${name} 16)
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Og>)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4) # Small sizes are drawn from 64-bit random numbers.
    target_compile_options(${name} PRIVATE -Wno-conversion -Wno-narrowing)
  endif()
  gtest_discover_tests(${name}
    DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES
    PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

add_subdirectory(support)
add_subdirectory(kernel)
add_subdirectory(c)
add_subdirectory(examples)
if(TARGET simdlife_io)
  add_subdirectory(io)
  add_subdirectory(grids)
  add_subdirectory(fuzz)
  add_subdirectory(golly)
endif()
if(TARGET simdlife_cli)
  add_subdirectory(cli)
endif()
if(TARGET simdlife_mpi)
  add_subdirectory(mpi)
endif()
add_subdirectory(bench)
add_subdirectory(layers)
add_subdirectory(packaging)
add_subdirectory(emulation)
