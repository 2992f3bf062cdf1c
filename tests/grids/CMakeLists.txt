find_package(ZLIB REQUIRED)
simdlife_add_test(grids_test SOURCES grids_test.cpp LIBRARIES simdlife::io simdlife_test_support ZLIB::ZLIB)
