find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF REQUIRED)

add_library(simdlife_io STATIC)
simdlife_add_rooms(simdlife_io
  src/cells src/formats src/grids src/patterns src/pictures src/streams src/text src/universe)
add_library(simdlife::io ALIAS simdlife_io)
simdlife_target_defaults(simdlife_io)
set_target_properties(simdlife_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON)
target_include_directories(simdlife_io
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(simdlife_io
  PUBLIC simdlife::simdlife
  PRIVATE ZLIB::ZLIB PNG::PNG GIF::GIF $<$<PLATFORM_ID:Darwin>:iconv>)
