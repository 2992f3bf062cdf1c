simdlife_require(FastFloat)
simdlife_require(utf8cpp)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF REQUIRED)

add_library(simdlife_io STATIC)
simdlife_add_rooms(simdlife_io
  src/cells src/formats src/grids src/patterns src/pictures src/streams src/text src/universe)
add_library(simdlife::io ALIAS simdlife_io)
simdlife_target_defaults(simdlife_io)
simdlife_precompile(simdlife_io REUSE_FROM simdlife)
target_include_directories(simdlife_io
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(simdlife_io
  PUBLIC simdlife::simdlife
  PRIVATE ZLIB::ZLIB PNG::PNG GIF::GIF
    $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:utf8::cpp>)
