// Back ends: the instruction sets that the kernels are compiled for. All give the same cells.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <simdlife/detail/language.hpp>

namespace simdlife {

/// The widest instruction set that a call may use; a narrow board may take a narrower one.
///
/// `automatic` is the widest that runs here, except that it takes `avx512` only on CPUs that also
/// have VBMI2, as older ones lower their clock for it. A tuning profile replaces that choice, and
/// the environment variable SIMDLIFE_BACKEND, read once, replaces both. `scalar` works on 64-bit
/// words, with no vector instructions. The plain loop is no back end: see `reference::step`.
enum class Backend { automatic, scalar, sse2, avx2, avx512, neon, wasm };

/// The back ends in this build, narrowest first.
[[nodiscard]] std::span<const Backend> compiled_backends();

/// Those of them that this CPU and operating system can run, narrowest first.
[[nodiscard]] std::span<const Backend> supported_backends();

/// What `requested` means here: never `automatic`.
/// Throws std::invalid_argument if it, or the one that SIMDLIFE_BACKEND names, cannot run here.
[[nodiscard]] Backend chosen_backend(Backend requested = Backend::automatic);

/// The enumerator's name, such as "avx2".
[[nodiscard]] std::string to_string(Backend backend);

/// The inverse of to_string, in any letter case. Throws std::invalid_argument for another name.
[[nodiscard]] Backend parse_backend(std::string_view name);

/// The CPU's name for itself, for reports.
[[nodiscard]] std::string cpu_name();

}  // namespace simdlife
