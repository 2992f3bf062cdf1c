simdlife_add_test(simdlife_c_tests
  SOURCES c_test.cpp ../kernel/allocations.cpp
  LIBRARIES simdlife_test_support)
