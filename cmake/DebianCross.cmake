# For a toolchain file that has set CMAKE_SYSTEM_PROCESSOR: Debian's cross compiler, and qemu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-g++)
string(REPLACE i686 i386 qemu qemu-${CMAKE_SYSTEM_PROCESSOR})
set(CMAKE_CROSSCOMPILING_EMULATOR ${qemu} -L /usr/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
