# find_package(simdlife)                gives simdlife::simdlife
# find_package(simdlife COMPONENTS io)  gives simdlife::io as well
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/simdlife-targets.cmake")

foreach(_simdlife_component IN LISTS simdlife_FIND_COMPONENTS)
  set(_simdlife_targets "${CMAKE_CURRENT_LIST_DIR}/simdlife-${_simdlife_component}-targets.cmake")
  if(EXISTS "${_simdlife_targets}")
    include("${_simdlife_targets}")
    set(simdlife_${_simdlife_component}_FOUND TRUE)
  else()
    set(simdlife_${_simdlife_component}_FOUND FALSE)
    if(simdlife_FIND_REQUIRED_${_simdlife_component})
      set(simdlife_FOUND FALSE)
      set(simdlife_NOT_FOUND_MESSAGE
          "This install of simdlife has no component '${_simdlife_component}'.")
    endif()
  endif()
endforeach()
unset(_simdlife_targets)
