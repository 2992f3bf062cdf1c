# A user's project that has no C++, and finds an installed simdlife.
cmake_minimum_required(VERSION 3.21)
project(example LANGUAGES C)

find_package(simdlife REQUIRED)
add_executable(example ${EXAMPLE})
target_link_libraries(example PRIVATE simdlife::simdlife)
