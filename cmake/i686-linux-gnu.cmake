# Cross-compiles for 32-bit x86 with Debian's or Ubuntu's g++-i686-linux-gnu.
set(CMAKE_SYSTEM_PROCESSOR i686)
include(${CMAKE_CURRENT_LIST_DIR}/DebianCross.cmake)
