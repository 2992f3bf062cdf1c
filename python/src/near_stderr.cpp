// Debian compiles its static libpng for executables, so it expects `stderr` within its own binary,
// and a shared module cannot link it. With --wrap=stderr the linker gives it this copy.
#include <cstdio>

extern "C" {
extern std::FILE* __real_stderr;
std::FILE* __wrap_stderr = __real_stderr;
}
