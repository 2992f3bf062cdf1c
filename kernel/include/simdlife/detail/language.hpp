// Every C++ header includes this one, itself or through another, before any of its own code.
#pragma once

// A compiler goes on after #error, and buries it under dozens more. It stops at a missing file.
#if __cplusplus <= 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG <= 201703L)
#include <simdlife needs C++20: compile with -std=c++20>
#endif
