# $<TARGET_OBJECTS> of every ISA, for the weak-symbol test.
list(TRANSFORM SIMDLIFE_ISAS REPLACE ".+" "$<TARGET_OBJECTS:simdlife_isa_\\0>"
     OUTPUT_VARIABLE isa_objects)
if(simdlife_library_type STREQUAL "SHARED")
  add_test(NAME packaging.exports
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports $<TARGET_FILE:simdlife>
                   libsimdlife.so.0
                   ${PROJECT_SOURCE_DIR}/kernel $<TARGET_OBJECTS:simdlife>
           COMMAND_EXPAND_LISTS)
  set_tests_properties(packaging.exports PROPERTIES
    LABELS packaging ENVIRONMENT "NM=${CMAKE_NM};READELF=${CMAKE_READELF}")
elseif(isa_objects)
  add_test(NAME packaging.weak_symbols
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/weak-symbols $<TARGET_FILE:simdlife> ${isa_objects}
           COMMAND_EXPAND_LISTS)
  set_tests_properties(packaging.weak_symbols PROPERTIES
    LABELS packaging ENVIRONMENT NM=${CMAKE_NM})
endif()

if(TARGET simdlife_io AND simdlife_exclusion)
  add_library(simdlife_plugin MODULE io_example.cpp)
  simdlife_target_defaults(simdlife_plugin)
  set_target_properties(simdlife_plugin PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(simdlife_plugin PRIVATE simdlife::io)
  add_test(NAME packaging.plugin
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hidden $<TARGET_FILE:simdlife_plugin>)
  set_tests_properties(packaging.plugin PROPERTIES LABELS packaging ENVIRONMENT NM=${CMAKE_NM})
endif()

# The other tests build plain programs for this machine.
if(CMAKE_CROSSCOMPILING OR SIMDLIFE_SANITIZE)
  return()
endif()

function(add_consumer_test way labels)
  add_test(NAME packaging.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consume ${way})
  set(environment
    SOURCE_DIR=${PROJECT_SOURCE_DIR}
    BUILD_DIR=${PROJECT_BINARY_DIR}
    CONFIG=$<CONFIG>
    LIBDIR=${CMAKE_INSTALL_LIBDIR}
    XSIMD_DIR=${xsimd_DIR}
    CMAKE=${CMAKE_COMMAND}
    CPACK=${CMAKE_CPACK_COMMAND}
    CXX=${CMAKE_CXX_COMPILER}
    NM=${CMAKE_NM})
  if(NOT multi_config)
    list(APPEND environment CMAKE_GENERATOR=${CMAKE_GENERATOR})
  endif()
  set_tests_properties(packaging.${way} PROPERTIES
    ENVIRONMENT "${environment}" LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

if(SIMDLIFE_INSTALL)
  add_consumer_test(find_package packaging)
  add_consumer_test(pkg_config packaging)
  add_consumer_test(size packaging)
  add_consumer_test(old_language "packaging;slow")
  add_consumer_test(c_find_package packaging)
  add_consumer_test(c_pkg_config packaging)
  if(TARGET simdlife_cli)
    add_consumer_test(command packaging)
    add_consumer_test(archive "packaging;slow")
    add_consumer_test(deb "packaging;slow")
    set_tests_properties(packaging.archive packaging.deb PROPERTIES RESOURCE_LOCK cpack)
  endif()
  if(TARGET simdlife_io)
    add_consumer_test(io_component packaging)
    add_consumer_test(io_pkg_config "packaging;slow")
    add_consumer_test(universe packaging)
  endif()
endif()
add_consumer_test(options "packaging;slow")
add_consumer_test(parent_flags "packaging;slow")
add_consumer_test(fetch_content "packaging;slow") # It compiles the kernel again.
