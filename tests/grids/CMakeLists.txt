find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
simdlife_add_test(grids_test
  SOURCES grids_test.cpp png_test.cpp
  LIBRARIES simdlife::io simdlife_test_support ZLIB::ZLIB PNG::PNG)
