# Open MPI is kept to shared memory and the loopback interface. Two cores serve for five ranks.
execute_process(COMMAND ${MPIEXEC_EXECUTABLE} --version OUTPUT_VARIABLE launcher_version ERROR_QUIET)
execute_process(COMMAND id -u OUTPUT_VARIABLE user OUTPUT_STRIP_TRAILING_WHITESPACE)
set(launcher ${MPIEXEC_EXECUTABLE})
if(launcher_version MATCHES "Open ?(MPI|RTE)")
  list(APPEND launcher --oversubscribe --bind-to none
       --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo)
  if(user STREQUAL "0")
    list(APPEND launcher --allow-run-as-root)
  endif()
endif()
list(APPEND launcher ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})

add_executable(mpi_test evolve_test.cpp)
simdlife_target_defaults(mpi_test)
target_link_libraries(mpi_test PRIVATE simdlife::mpi GTest::gtest)
add_test(NAME mpi.evolve COMMAND ${launcher} 5 $<TARGET_FILE:mpi_test> --gtest_brief=1)
set_tests_properties(mpi.evolve PROPERTIES LABELS mpi PROCESSORS 5 TIMEOUT 300)

if(TARGET simdlife_mpi_cli)
  simdlife_add_test(mpi_command_test SOURCES command_test.cpp)
  add_dependencies(mpi_command_test simdlife_cli simdlife_mpi_cli)
  list(JOIN launcher " " launcher_text)
  target_compile_definitions(mpi_command_test PRIVATE
    EMULATOR=""
    LAUNCHER="${launcher_text}"
    PROGRAM="$<TARGET_FILE:simdlife_cli>"
    MPI_PROGRAM="$<TARGET_FILE:simdlife_mpi_cli>")
endif()

if(SIMDLIFE_INSTALL)
  add_test(NAME mpi.installed
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use-installed ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
                   $<CONFIG> ${launcher} 2)
  set_tests_properties(mpi.installed PROPERTIES
    ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} LABELS "mpi;slow" TIMEOUT 300)
endif()
