add_library(simdlife_mpi STATIC evolve.cpp layout.cpp team.cpp)
add_library(simdlife::mpi ALIAS simdlife_mpi)
simdlife_target_defaults(simdlife_mpi)
simdlife_compile_together(simdlife_mpi)
set_target_properties(simdlife_mpi PROPERTIES EXPORT_NAME mpi)
target_include_directories(simdlife_mpi
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${PROJECT_SOURCE_DIR}/kernel)
target_link_libraries(simdlife_mpi PUBLIC simdlife::simdlife MPI::MPI_CXX)
