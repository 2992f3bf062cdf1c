# Compiles for WebAssembly with the Emscripten on the PATH, and runs the tests in Node.
find_program(EM_CONFIG em-config REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES EM_CONFIG)
execute_process(COMMAND ${EM_CONFIG} EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

# The wasm-opt of conda-forge's Emscripten 4.0.9 fails, and a link at -O1 does not call it.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE -O1 CACHE STRING "")
