add_library(simdlife_test_support STATIC guarded.cpp harness.cpp)
simdlife_target_defaults(simdlife_test_support)
target_include_directories(simdlife_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(simdlife_test_support PUBLIC simdlife GTest::gtest)
