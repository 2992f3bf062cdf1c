// What the CPU says of itself, and what is the same on every system.
#include "system/machine.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#if defined(__x86_64__) || defined(_M_X64)
#define SIMDLIFE_X86
#if defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif
#if defined(__APPLE__)
#include <sys/sysctl.h>
#endif

#include <simdlife/backend.hpp>
#include <simdlife/options.hpp>

namespace simdlife {
namespace {

#if defined(__APPLE__)
bool apple_has(const char* name) {
  int has = 0;
  std::size_t size = sizeof has;
  return sysctlbyname(name, &has, &size, nullptr, 0) == 0 && has != 0;
}
#endif

#if defined(SIMDLIFE_X86)

struct Leaf {
  std::uint32_t eax, ebx, ecx, edx;
};

// All zeros for a leaf that the CPU lacks.
Leaf cpuid(std::uint32_t number) {
  Leaf leaf{};
#if defined(_MSC_VER)
  std::array<int, 4> words{};
  __cpuid(words.data(), static_cast<int>(number & 0x80000000));
  if (static_cast<std::uint32_t>(words[0]) < number) return leaf;
  __cpuidex(words.data(), static_cast<int>(number), 0);
  std::memcpy(&leaf, words.data(), sizeof leaf);
#else
  __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
#endif
  return leaf;
}

// XCR0: the registers that the operating system saves.
std::uint64_t saved_state() {
#if defined(_MSC_VER) && !defined(__clang__)
  return _xgetbv(0);
#else
  std::uint32_t low = 0;
  asm volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
#endif
}

template <class... Bits>
bool has_bits(std::uint64_t word, Bits... bits) {
  return ((word >> bits) & ... & 1) != 0;
}

// The bits are those of Intel's manual, volume 1, chapters 14 and 15. The compilers' own detection
// needs a runtime library that Windows may lack, and xsimd's ignores the system before 14.1.
detail::CpuFeatures find_features() {
  const Leaf one = cpuid(1);
  const Leaf seven = cpuid(7);
  const std::uint64_t saved = has_bits(one.ecx, 27 /*OSXSAVE*/, 28 /*AVX*/) ? saved_state() : 0;
  bool avx2 = has_bits(saved, 1, 2) && has_bits(seven.ebx, 5);
#if defined(_MSC_VER)  // /arch:AVX2 allows FMA, BMI1 and BMI2 too.
  avx2 = avx2 && has_bits(one.ecx, 12) && has_bits(seven.ebx, 3, 8);
#endif
#if defined(__APPLE__)  // It starts to save them when a thread first uses them.
  const bool saves_512 = apple_has("hw.optional.avx512f");
#else
  const bool saves_512 = has_bits(saved, 5, 6, 7);
#endif
  return {.avx2 = avx2,
          .avx512 = avx2 && saves_512 && has_bits(seven.ebx, 16, 17, 28, 30, 31),
          .vbmi2 = has_bits(seven.ecx, 6)};
}

#else

detail::CpuFeatures find_features() {
#if defined(__aarch64__) && defined(__linux__)
  constexpr unsigned long sha3 = 1UL << 17;  // HWCAP_SHA3, which older C libraries do not name.
  return {.sha3 = (getauxval(AT_HWCAP) & sha3) != 0};
#elif defined(__APPLE__)
  return {.sha3 = apple_has("hw.optional.armv8_2_sha3")};
#else
  return {};
#endif
}

#endif

}  // namespace

const detail::CpuFeatures& detail::cpu_features() {
  static const CpuFeatures features = find_features();
  return features;
}

std::size_t memory_limit_or_default(std::size_t requested) {
  if (requested != 0) return requested;
  static const std::uint64_t most = std::min<std::uint64_t>(SIZE_MAX, detail::usable_memory());
  return static_cast<std::size_t>(most / 2);
}

std::string cpu_name() {
#if defined(SIMDLIFE_X86)
  const std::array<Leaf, 4> text{cpuid(0x80000002), cpuid(0x80000003), cpuid(0x80000004)};
  std::string brand = reinterpret_cast<const char*>(text.data());
  brand.erase(brand.find_last_not_of(' ') + 1);
  brand.erase(0, brand.find_first_not_of(' '));
  return brand.empty() ? "x86_64" : brand;
#elif defined(__aarch64__) || defined(_M_ARM64)
  return "aarch64";
#elif defined(__wasm__)
  return "WebAssembly";
#else
  return "unknown";
#endif
}

}  // namespace simdlife
