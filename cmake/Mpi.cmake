# MPI is optional. It is left out of sanitizer builds, as its libraries are not instrumented.
set(mpi_by_default OFF)
if(NOT DEFINED SIMDLIFE_BUILD_MPI
   AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT SIMDLIFE_SANITIZE)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_FOUND)
    set(mpi_by_default ON)
  endif()
endif()
option(SIMDLIFE_BUILD_MPI "Build simdlife::mpi, and simdlife-mpi with the command" ${mpi_by_default})
if(SIMDLIFE_BUILD_MPI)
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()
