# Checks SIMDLIFE_TUNE_CPU. The valid names are the compiler's, so it is asked for them.
function(simdlife_check_tune_cpu cpu)
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/simdlife-tune-cpu")
  file(WRITE "${dir}/empty.cpp" "int main() {}\n")
  try_compile(simdlife_tune_cpu_works "${dir}" "${dir}/empty.cpp"
    COMPILE_DEFINITIONS "-mtune=${cpu}" OUTPUT_VARIABLE output)
  if(simdlife_tune_cpu_works)
    return()
  endif()
  if(output MATCHES "valid [^:\n]*are: ([^;\n]*)")
    set(valid "${CMAKE_MATCH_1}")
  else() # Clang lists none for Arm in its error.
    list(TRANSFORM CMAKE_CXX_COMPILER_TARGET PREPEND --target=)
    execute_process(
      COMMAND "${CMAKE_CXX_COMPILER}" ${CMAKE_CXX_COMPILER_TARGET} --print-supported-cpus
      OUTPUT_VARIABLE valid ERROR_VARIABLE valid)
  endif()
  message(FATAL_ERROR "SIMDLIFE_TUNE_CPU: the compiler knows no CPU '${cpu}' for this target. "
                      "The valid values are native (unless cross-compiling) and: ${valid}")
endfunction()

if(NOT SIMDLIFE_TUNE_CPU STREQUAL "")
  simdlife_check_tune_cpu("${SIMDLIFE_TUNE_CPU}")
endif()
