simdlife_require(FastFloat)
simdlife_require(utf8cpp)
find_package(ZLIB REQUIRED)

add_library(simdlife_io STATIC)
simdlife_add_rooms(simdlife_io src/cells src/formats src/grids src/patterns src/pictures src/streams
  src/system src/text src/universe)
add_library(simdlife::io ALIAS simdlife_io)
simdlife_target_defaults(simdlife_io)
simdlife_precompile(simdlife_io REUSE_FROM simdlife)
target_include_directories(simdlife_io
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(simdlife_io
  PUBLIC simdlife::simdlife
  PRIVATE ZLIB::ZLIB $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:utf8::cpp>)

# A format whose library is missing is refused by name.
set(found "")
foreach(format PNG GIF)
  find_package(${format})
  if(${format}_FOUND)
    target_link_libraries(simdlife_io PRIVATE ${format}::${format})
    list(APPEND found ${format})
  elseif(SKBUILD)
    message(FATAL_ERROR "The Python package needs the library for ${format}")
  else()
    message(WARNING "Found no library for ${format}, so simdlife will refuse that format")
    string(TOLOWER ${format} name)
    file(GLOB sources src/pictures/${name}*.cpp)
    set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
    target_compile_definitions(simdlife_io PUBLIC $<BUILD_INTERFACE:SIMDLIFE_WITHOUT_${format}>)
  endif()
endforeach()
set(simdlife_picture_packages ${found} PARENT_SCOPE)
