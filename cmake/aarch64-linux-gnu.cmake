# Cross-compiles for 64-bit Arm with Debian's or Ubuntu's g++-aarch64-linux-gnu, and runs the tests
# in qemu:  cmake -B build-arm --toolchain cmake/aarch64-linux-gnu.cmake
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# xsimd is only headers, but Debian files its CMake package under the host's architecture.
file(GLOB host_xsimd /usr/lib/*/cmake/xsimd)
if(host_xsimd)
  list(GET host_xsimd 0 host_xsimd)
  set(xsimd_DIR ${host_xsimd} CACHE PATH "The directory of xsimd's CMake package")
endif()
