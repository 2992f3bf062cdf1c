include(FetchContent)

# simdlife_require(<xsimd|CLI11|nlohmann_json|GTest|benchmark>)
#
# Gives the calling directory the dependency's usual targets; for xsimd, `simdlife_xsimd`.
function(simdlife_require name)
  if(name STREQUAL "xsimd")
    if(TARGET simdlife_xsimd)
      return()
    endif()
    find_package(xsimd CONFIG REQUIRED)
    get_target_property(includes xsimd INTERFACE_INCLUDE_DIRECTORIES)
    add_library(simdlife_xsimd INTERFACE)
    target_include_directories(simdlife_xsimd SYSTEM INTERFACE ${includes})
  else()
    find_package(${name} CONFIG REQUIRED)
  endif()
endfunction()
