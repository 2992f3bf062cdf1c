# The ISAs to build for the target CPU family, in SIMDLIFE_ISAS, and the flags of each.

include(CheckCXXSourceCompiles)

if(MSVC) # It has SSE2 and NEON unasked, and no flag against vectorising.
  set(simdlife_flags_avx2 /arch:AVX2)
  set(simdlife_flags_avx512 /arch:AVX512)
  set(simdlife_flags_of_all /O2 /Ob2 $<$<CXX_COMPILER_ID:MSVC>:/GL->)
  string(REGEX REPLACE "/RTC[1csu]+" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}") # Not with /O2.
else()
  set(simdlife_flags_scalar ${simdlife_no_vectors})
  set(simdlife_flags_sse2 -msse2)
  set(simdlife_flags_avx2 -mavx2)
  set(simdlife_flags_avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw)
  # Scheduling before register allocation, GCC keeps the operands of BSL alive and must copy them.
  set(simdlife_flags_neon $<$<CXX_COMPILER_ID:GNU>:-fno-schedule-insns>)
  set(simdlife_sha3_flag -march=armv8.2-a+sha3)
  set(simdlife_flags_neon_sha3 ${simdlife_flags_neon} ${simdlife_sha3_flag})
  set(simdlife_flags_wasm -msimd128)
  # Aligned, so that a loop's speed does not depend on where the linker puts it.
  set(simdlife_flags_of_all -O2 -fno-lto -falign-functions=64 $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-exceptions>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 warns about the undefined vectors inside its own AVX-512 intrinsics.
  list(APPEND simdlife_flags_avx512 -Wno-maybe-uninitialized -Wno-uninitialized)
elseif(NOT MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang"
       AND CMAKE_CXX_COMPILER_VERSION MATCHES "^(18|19|20)\\.")
  list(APPEND simdlife_flags_avx512 -mevex512) # These can be told to leave it off, and zig does so.
endif()

# The compiler knows its target better than CMAKE_SYSTEM_PROCESSOR does.
function(simdlife_check_target condition result)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint main() {}" ${result})
endfunction()
simdlife_check_target("defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))"
  simdlife_targets_x86_64)
simdlife_check_target("defined(__AARCH64EL__) || defined(_M_ARM64)" simdlife_targets_aarch64)

set(simdlife_isas "")
set(simdlife_universal OFF)
if(APPLE AND "x86_64" IN_LIST CMAKE_OSX_ARCHITECTURES AND "arm64" IN_LIST CMAKE_OSX_ARCHITECTURES)
  set(simdlife_universal ON)
  set(simdlife_isas sse2 avx2 avx512 neon)
elseif(simdlife_targets_x86_64)
  set(simdlife_isas sse2 avx2 avx512)
elseif(simdlife_targets_aarch64)
  set(simdlife_isas neon)
elseif(EMSCRIPTEN)
  set(simdlife_isas wasm)
elseif(SIMDLIFE_BACKENDS STREQUAL "all")
  message(WARNING "simdlife has no vector back end for this target, so it will be slower. "
                  "SIMDLIFE_BACKENDS=scalar accepts that.")
endif()

# Keeps those of `isas` that SIMDLIFE_BACKENDS names.
function(simdlife_select_isas isas)
  string(REGEX MATCHALL "[^,; ]+" wanted "${SIMDLIFE_BACKENDS}")
  set(valid all scalar ${${isas}})
  foreach(name IN LISTS wanted)
    if(NOT name IN_LIST valid)
      list(JOIN valid " " valid)
      message(FATAL_ERROR "SIMDLIFE_BACKENDS: there is no back end '${name}' for this target. "
                          "The valid values are: ${valid}")
    endif()
  endforeach()
  if(wanted AND NOT "all" IN_LIST wanted)
    list(JOIN wanted "|" pattern)
    list(FILTER ${isas} INCLUDE REGEX "^(${pattern})$")
    set(${isas} "${${isas}}" PARENT_SCOPE)
  endif()
endfunction()
simdlife_select_isas(simdlife_isas)

# The `neon` back end has a second set of kernels, if the compiler can build it.
if("neon" IN_LIST simdlife_isas AND simdlife_universal)
  list(APPEND simdlife_isas neon_sha3)
elseif("neon" IN_LIST simdlife_isas AND NOT MSVC)
  function(simdlife_check_sha3)
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_REQUIRED_FLAGS ${simdlife_sha3_flag})
    check_cxx_source_compiles("#include <arm_neon.h>
      uint64x2_t mix(uint64x2_t a, uint64x2_t b) { return vbcaxq_u64(veor3q_u64(a, b, b), a, b); }
      int main() {}" simdlife_compiles_sha3)
  endfunction()
  simdlife_check_sha3()
  if(simdlife_compiles_sha3)
    list(APPEND simdlife_isas neon_sha3)
  endif()
endif()
set(SIMDLIFE_ISAS "${simdlife_isas}" CACHE INTERNAL "The sets of vector kernels in this build")

# Writes isas.inc, which gives the library SIMDLIFE_HAS_<ISA> and SIMDLIFE_BUILT_ISAS(X).
function(simdlife_announce_isas)
  function(_simdlife_describe result)
    list(TRANSFORM ARGN TOUPPER OUTPUT_VARIABLE has)
    list(TRANSFORM has REPLACE ".+" "#define SIMDLIFE_HAS_\\0\n")
    list(TRANSFORM ARGN REPLACE ".+" " X(\\0)" OUTPUT_VARIABLE each)
    string(CONCAT text ${has} "#define SIMDLIFE_BUILT_ISAS(X) X(scalar)" ${each} "\n")
    set(${result} "${text}" PARENT_SCOPE)
  endfunction()
  _simdlife_describe(text ${SIMDLIFE_ISAS})
  if(simdlife_universal)
    set(x86 ${SIMDLIFE_ISAS})
    list(FILTER x86 EXCLUDE REGEX neon)
    list(REMOVE_ITEM SIMDLIFE_ISAS ${x86})
    _simdlife_describe(x86 ${x86})
    _simdlife_describe(arm ${SIMDLIFE_ISAS})
    set(text "#if defined(__x86_64__)\n${x86}#else\n${arm}#endif\n")
  endif()
  file(CONFIGURE OUTPUT isas.inc CONTENT "${text}")
endfunction()

# Compiles the jobs in kernel/isa/jobs/ for kernel/isa/<isa>.hpp, into `library`.
#
# The linker keeps one copy of each inline function, and a copy with AVX2 instructions would kill
# an SSE2 machine. So these objects are optimised in every build type, which inlines all of xsimd,
# and stay out of link-time optimisation.
function(simdlife_add_isa library isa)
  set(objects simdlife_isa_${isa})
  set(sources isa/jobs/bits.cpp isa/jobs/bytes.cpp isa/jobs/ints.cpp isa/jobs/plane.cpp)
  set(flags ${simdlife_flags_${isa}})
  if(simdlife_universal AND NOT isa STREQUAL "scalar") # Each file is compiled for both families.
    set(family x86_64)
    if(isa MATCHES "neon")
      set(family arm64)
      list(REMOVE_ITEM flags ${simdlife_flags_neon}) # They are GCC's.
    endif()
    foreach(job IN LISTS sources)
      file(CONFIGURE OUTPUT ${isa}/${job}
        CONTENT "#if defined(__${family}__)\n#include \"${job}\"\n#endif\n")
    endforeach()
    list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_BINARY_DIR}/${isa}/)
    list(TRANSFORM flags PREPEND "SHELL:-Xarch_${family} ")
  endif()
  add_library(${objects} OBJECT ${sources})
  target_compile_definitions(${objects} PRIVATE
    SIMDLIFE_ISA=${isa} SIMDLIFE_ISA_HEADER="isa/${isa}.hpp")
  simdlife_target_defaults(${objects})
  target_include_directories(${objects} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${objects} PRIVATE ${flags} ${simdlife_flags_of_all})
  if(SIMDLIFE_SANITIZE) # Every access is still checked. More would take minutes for each object.
    target_compile_options(${objects} PRIVATE -O1 -fno-sanitize-address-use-after-scope
      -fno-sanitize=null,alignment,object-size,pointer-overflow)
    target_compile_definitions(${objects} PRIVATE SIMDLIFE_SANITIZED)
  endif()
  set_target_properties(${objects} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
  if(NOT isa STREQUAL "scalar")
    target_link_libraries(${objects} PRIVATE simdlife_xsimd)
  endif()
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:${objects}>)
endfunction()
