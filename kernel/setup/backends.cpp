#include "setup/backends.hpp"

#include <array>
#include <cstdlib>
#include <stdexcept>

#include "base/text.hpp"
#include "isas.inc"
#include "system/machine.hpp"

namespace simdlife {
namespace {

using detail::BackendEntry;
using detail::cpu_features;

bool always() { return true; }

constexpr std::array entries {
  BackendEntry{Backend::scalar, &detail::scalar_kernels, always, always},
#if defined(SIMDLIFE_HAS_SSE2)
      BackendEntry{Backend::sse2, &detail::sse2_kernels, always, always},
#endif
#if defined(SIMDLIFE_HAS_AVX2)
      BackendEntry{Backend::avx2, &detail::avx2_kernels, [] { return cpu_features().avx2; },
                   always},
#endif
#if defined(SIMDLIFE_HAS_AVX512)
      BackendEntry{Backend::avx512, &detail::avx512_kernels, [] { return cpu_features().avx512; },
                   [] { return cpu_features().vbmi2; }},
#endif
#if defined(SIMDLIFE_HAS_NEON)
      BackendEntry{Backend::neon, &detail::neon_kernels, always, always},
#endif
#if defined(SIMDLIFE_HAS_WASM)
      BackendEntry{Backend::wasm, &detail::wasm_kernels, always, always},
#endif
};

constexpr std::array names{"automatic", "scalar", "sse2", "avx2", "avx512", "neon", "wasm"};

constexpr auto compiled = [] {
  std::array<Backend, entries.size()> backends{};
  for (std::size_t i = 0; i < entries.size(); ++i) backends[i] = entries[i].backend;
  return backends;
}();

// Each entry needs all that the one before it does, so those that run come first.
std::span<const BackendEntry> entries_that_run() {
  static constinit auto here = entries;
  static const std::size_t count = [] {
#if defined(SIMDLIFE_HAS_NEON_SHA3)
    static_assert(entries.back().backend == Backend::neon);
    if (cpu_features().sha3) here.back().kernels = &detail::neon_sha3_kernels;
#endif
    std::size_t n = 0;
    while (n < here.size() && here[n].runs()) ++n;
    return n;
  }();
  return {here.data(), count};
}

[[noreturn]] void refuse(Backend backend) {
  std::string reason = "it is not in this build";
  for (std::size_t i = entries_that_run().size(); i < entries.size(); ++i) {
    if (entries[i].backend == backend) reason = "this CPU or operating system lacks it";
  }
  std::string choices;
  for (const Backend other : supported_backends()) choices.append(" ").append(to_string(other));
  throw std::invalid_argument("the " + to_string(backend) + " back end cannot run: " + reason +
                              " (these can:" + choices + ")");
}

const BackendEntry& find_entry(Backend backend) {
  for (const BackendEntry& entry : entries_that_run()) {
    if (entry.backend == backend) return entry;
  }
  refuse(backend);
}

const BackendEntry* forced_entry() {
  if (const char* name = std::getenv("SIMDLIFE_BACKEND"); name != nullptr && *name != '\0') {
    try {
      const Backend forced = parse_backend(name);
      if (forced != Backend::automatic) return &find_entry(forced);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(std::string("SIMDLIFE_BACKEND: ") + error.what());
    }
  }
  return nullptr;
}

}  // namespace

const BackendEntry& detail::widest_entry() {
  const BackendEntry* best = &entries_that_run().back();
  while (!best->preferred()) --best;
  return *best;
}

const BackendEntry& detail::backend_entry(Backend requested, const Tuning* tuning) {
  if (requested != Backend::automatic) return find_entry(requested);
  static const BackendEntry* const forced = forced_entry();
  if (forced != nullptr) return *forced;
  const Backend tuned = knobs_of(tuning).backend;
  if (tuned != Backend::automatic) return find_entry(tuned);
  static const BackendEntry& widest = widest_entry();
  return widest;
}

std::span<const Backend> compiled_backends() { return compiled; }

std::span<const Backend> supported_backends() {
  return compiled_backends().first(entries_that_run().size());
}

Backend chosen_backend(Backend requested) { return detail::backend_entry(requested).backend; }

const char* detail::backend_name(Backend backend) noexcept {
  const auto index = static_cast<std::size_t>(backend);
  return index < names.size() ? names[index] : "unknown";
}

std::string to_string(Backend backend) { return detail::backend_name(backend); }

Backend parse_backend(std::string_view name) {
  const std::string plain = detail::squeezed(name);
  if (plain == "auto") return Backend::automatic;
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (plain == names[i]) return static_cast<Backend>(i);
    choices.append(" ").append(names[i]);
  }
  throw std::invalid_argument("unknown back end '" + detail::escape_bytes(name) +
                              "' (the names are:" + choices + ")");
}

}  // namespace simdlife
