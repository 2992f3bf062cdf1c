# Cross-compiles for Windows with zig's Clang, and runs the tests under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(zig_target x86_64-windows-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/ZigCross.cmake)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# The command takes these two from MinGW.
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(ZLIB_USE_STATIC_LIBS ON)
