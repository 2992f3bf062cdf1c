find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF REQUIRED)

add_library(simdlife_io STATIC
  src/algorithm_names.cpp
  src/background.cpp
  src/blocks.cpp
  src/cells.cpp
  src/destination.cpp
  src/expansion.cpp
  src/formats.cpp
  src/gunzip.cpp
  src/gzip.cpp
  src/io.cpp
  src/limits.cpp
  src/output_size.cpp
  src/plane.cpp
  src/rule_text.cpp
  src/runs.cpp
  src/source.cpp
  src/text.cpp
  src/utf16.cpp)
add_library(simdlife::io ALIAS simdlife_io)
simdlife_target_defaults(simdlife_io)
set_target_properties(simdlife_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON)
target_include_directories(simdlife_io
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src ${PROJECT_SOURCE_DIR}/kernel/shared)
target_link_libraries(simdlife_io
  PUBLIC simdlife::simdlife
  PRIVATE ZLIB::ZLIB PNG::PNG GIF::GIF $<$<PLATFORM_ID:Darwin>:iconv>)

add_subdirectory(src/grids)
add_subdirectory(src/patterns)
add_subdirectory(src/pictures)
add_subdirectory(src/universe)
