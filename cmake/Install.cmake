include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/simdlife)

install(TARGETS simdlife EXPORT simdlife-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY kernel/include/ ${PROJECT_BINARY_DIR}/kernel/include/
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} FILES_MATCHING PATTERN *.hpp PATTERN *.h)
install(EXPORT simdlife-targets NAMESPACE simdlife:: DESTINATION ${package_dir})

# io is exported apart, so that a user of the kernel needs none of io's dependencies.
if(TARGET simdlife_io)
  set_target_properties(simdlife_io PROPERTIES EXPORT_NAME io)
  install(TARGETS simdlife_io EXPORT simdlife-io-targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY io/include/
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} FILES_MATCHING PATTERN *.hpp)
  install(EXPORT simdlife-io-targets NAMESPACE simdlife:: DESTINATION ${package_dir})
endif()
if(TARGET simdlife_mpi)
  install(TARGETS simdlife_mpi EXPORT simdlife-mpi-targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY kernel/mpi/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT simdlife-mpi-targets NAMESPACE simdlife:: DESTINATION ${package_dir})
endif()

# The commands find a shared library by a path from themselves, so an install can be moved.
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
foreach(command simdlife_cli simdlife_mpi_cli)
  if(TARGET ${command})
    if(simdlife_library_type STREQUAL "SHARED")
      set_property(TARGET ${command} APPEND PROPERTY INSTALL_RPATH ${origin}/${bin_to_lib})
    endif()
    install(TARGETS ${command})
  endif()
endforeach()
if(TARGET simdlife_cli)
  install(DIRECTORY cli/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/simdlife)
endif()

# A newer version serves a request for an older one: the promise is source compatibility.
write_basic_package_version_file(${PROJECT_BINARY_DIR}/simdlife-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
configure_file(cmake/simdlife-config.cmake.in simdlife-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/simdlife-config.cmake
              ${PROJECT_BINARY_DIR}/simdlife-config-version.cmake
        DESTINATION ${package_dir})

# The pkg-config files' paths are relative to themselves, so an install can be moved.
file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX}/)
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX}/ ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX}/ ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_runtime "")
if(simdlife_library_type STREQUAL "STATIC")
  list(TRANSFORM simdlife_cxx_runtime PREPEND " -l" OUTPUT_VARIABLE pc_runtime)
  list(JOIN pc_runtime "" pc_runtime)
endif()
if(EMSCRIPTEN)
  list(JOIN simdlife_wasm_link_flags " " pc_runtime)
  string(PREPEND pc_runtime " ")
endif()
configure_file(cmake/simdlife.pc.in simdlife.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/simdlife.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
if(TARGET simdlife_io)
  if("PNG" IN_LIST simdlife_picture_packages)
    set(pc_png ", libpng")
  endif()
  if("GIF" IN_LIST simdlife_picture_packages)
    set(pc_gif " -lgif")
  endif()
  configure_file(cmake/simdlife-io.pc.in simdlife-io.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/simdlife-io.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
