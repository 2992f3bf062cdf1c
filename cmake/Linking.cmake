# Whether the kernel is static or shared, and what a program needs to link it.

# A parent project that installs its programs but not simdlife would leave a shared library behind.
if(BUILD_SHARED_LIBS AND (PROJECT_IS_TOP_LEVEL OR SIMDLIFE_INSTALL))
  set(simdlife_library_type SHARED)
else()
  set(simdlife_library_type STATIC)
endif()

# The libraries that the C++ compiler links unasked, and the C compiler does not.
set(simdlife_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER simdlife_cxx_runtime INCLUDE REGEX "^(m|(std)?c\\+\\+.*)$")
list(REMOVE_DUPLICATES simdlife_cxx_runtime)

# The linker's flag for a plugin that must not export the archives' names. Those are not compiled as
# hidden, since a user's shared library may be meant to pass them on.
set(simdlife_exclusion "")
if(simdlife_library_type STREQUAL "STATIC" AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(simdlife_exclusion -Wl,--exclude-libs=libsimdlife.a:libsimdlife_io.a:libsimdlife_mpi.a)
endif()

function(simdlife_set_visibility target)
  if(simdlife_library_type STREQUAL "SHARED"
     AND (CMAKE_CXX_VISIBILITY_PRESET OR CMAKE_CXX_FLAGS MATCHES "-fvisibility="))
    # A parent project that hides its own names would leave the library with no exports.
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default)
  endif()
endfunction()

function(simdlife_set_up_linking library)
  if(simdlife_library_type STREQUAL "STATIC")
    foreach(runtime IN LISTS simdlife_cxx_runtime)
      target_link_libraries(${library} INTERFACE $<$<LINK_LANGUAGE:C>:${runtime}>)
    endforeach()
    if(simdlife_exclusion) # For each target that hides its own names.
      set(hides "$<IN_LIST:-fvisibility=hidden,$<TARGET_PROPERTY:COMPILE_OPTIONS>>")
      foreach(language C CXX)
        string(APPEND hides ",$<STREQUAL:$<TARGET_PROPERTY:${language}_VISIBILITY_PRESET>,hidden>")
      endforeach()
      string(REPLACE "," "$<COMMA>" flag ${simdlife_exclusion})
      target_link_options(${library} INTERFACE "$<$<OR:${hides}>:${flag}>")
      if(CMAKE_CXX_FLAGS MATCHES "-fvisibility=hidden")
        target_link_options(${library} INTERFACE $<BUILD_INTERFACE:${flag}>)
      endif()
    endif()
    return()
  endif()

  # The soname is that of the C interface, which only grows; exports.map.in guards the C++ one. With
  # no macro of its own, the shared library has the static one's objects, so a build can switch
  # without compiling.
  set_target_properties(${library} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 DEFINE_SYMBOL ""
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR (MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"))
    set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
    configure_file(exports.map.in ${exports} @ONLY)
    target_link_options(${library} PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${library} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

# For a test or benchmark that reaches the kernel's private names, which a shared library hides.
function(simdlife_use_internals target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/kernel)
  if(simdlife_library_type STREQUAL "SHARED")
    list(TRANSFORM SIMDLIFE_ISAS PREPEND simdlife_isa_ OUTPUT_VARIABLE isas)
    foreach(part simdlife simdlife_scalar simdlife_isa_scalar ${isas})
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
    endforeach()
  endif()
endfunction()
