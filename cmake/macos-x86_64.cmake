# Cross-compiles for macOS with zig's Clang. Nothing that it builds can be run here.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(zig_target x86_64-macos)
include(${CMAKE_CURRENT_LIST_DIR}/ZigCross.cmake)
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/zig) # None of the host's libraries.
set(CMAKE_INSTALL_NAME_TOOL true) # CMake insists on one, and a static build never calls it.
