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

# Hidden names keep a plugin that links the archives from exporting them. A wheel hides them as it
# links.
set(simdlife_hides_names OFF)
set(simdlife_exclusion "")
if(simdlife_library_type STREQUAL "STATIC" AND SIMDLIFE_HIDE_SYMBOLS AND NOT SKBUILD)
  set(simdlife_hides_names ON)
  # GCC leaves some of the standard library's templates visible, even those made for hidden types.
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(simdlife_exclusion --exclude-libs,libsimdlife.a:libsimdlife_io.a:libsimdlife_mpi.a)
  endif()
endif()

function(simdlife_set_visibility target)
  get_target_property(type ${target} TYPE)
  if(simdlife_hides_names AND type MATCHES "STATIC|OBJECT")
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  elseif(simdlife_library_type STREQUAL "SHARED"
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
    if(simdlife_exclusion)
      target_link_options(${library} INTERFACE LINKER:${simdlife_exclusion})
    endif()
    return()
  endif()

  # The C++ ABI may change with each minor version. With no macro of its own, the shared library has
  # the static one's objects unless those are hidden, so a build can switch without compiling.
  set_target_properties(${library} PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    DEFINE_SYMBOL "")
  if(NOT APPLE)
    set(exports ${PROJECT_SOURCE_DIR}/kernel/exports.map)
    target_link_options(${library} PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${library} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()
