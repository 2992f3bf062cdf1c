find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_EXPORT_COMPILE_COMMANDS OFF) # nanobind's own sources are not ours to lint
nanobind_add_module(simdlife_python STABLE_ABI NOMINSIZE NB_DOMAIN simdlife NB_SUPPRESS_WARNINGS
  src/arrays.cpp src/boards.cpp src/cell_values.cpp src/editing.cpp src/exercise.cpp src/gil.cpp
  src/module.cpp src/searches.cpp src/universe.cpp src/universe_state.cpp)
simdlife_target_defaults(simdlife_python)
simdlife_compile_together(simdlife_python)
set_target_properties(simdlife_python PROPERTIES OUTPUT_NAME _core EXPORT_COMPILE_COMMANDS ON
  SIMDLIFE_NANOBIND ${NB_DIR})
target_link_libraries(simdlife_python PRIVATE simdlife::io)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The module's own zlib and libpng must never meet those of another package.
  target_link_options(simdlife_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--wrap=stderr)
  target_sources(simdlife_python PRIVATE src/near_stderr.cpp)
endif()

if(SKBUILD)
  install(TARGETS simdlife_python DESTINATION simdlife COMPONENT python)
  install(TARGETS simdlife_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
