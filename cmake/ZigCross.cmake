# For a toolchain file that has set `zig_target`: the Clang and libc++ of `zig`, which is on the PATH,
# or of `python-zig` from `pip install ziglang`.
find_program(ZIG NAMES zig python-zig REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG)

# CMake wants each tool to be one word.
function(zig_tool variable name)
  set(script ${CMAKE_BINARY_DIR}/zig/${name})
  list(JOIN ARGN " " arguments)
  file(CONFIGURE OUTPUT ${script} CONTENT "#!/bin/sh\nexec '${ZIG}' ${name} ${arguments} \"$@\"\n" @ONLY)
  file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} ${script} CACHE FILEPATH "")
endfunction()
# Unless it is optimising, zig turns a sanitizer on.
zig_tool(CMAKE_C_COMPILER cc -target ${zig_target} -fno-sanitize=undefined -g0)
zig_tool(CMAKE_CXX_COMPILER c++ -target ${zig_target} -fno-sanitize=undefined -g0)
zig_tool(CMAKE_AR ar)
zig_tool(CMAKE_RANLIB ranlib)
set(CMAKE_EXE_LINKER_FLAGS_INIT -lc++) # For C programs: zig does not tell CMake what C++ needs.

set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
