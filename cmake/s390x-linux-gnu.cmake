# Cross-compiles for a big-endian CPU with Debian's or Ubuntu's g++-s390x-linux-gnu, and runs the
# tests in qemu.
set(CMAKE_SYSTEM_PROCESSOR s390x)
include(${CMAKE_CURRENT_LIST_DIR}/DebianCross.cmake)
