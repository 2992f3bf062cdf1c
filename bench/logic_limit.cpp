// In assembly, so that no compiler can fold the operations away.
#include "yardsticks.hpp"

namespace simdlife::bench {
namespace {

constexpr int rounds = 1000;
constexpr double operations = rounds * 4 * 12;

// Twelve chains, each in the register that `\r` numbers, are more than any core runs at once.
#define SIMDLIFE_XORS(instruction, ...)                                                    \
  for (int i = 0; i < rounds; ++i)                                                         \
  asm volatile(".rept 4\n.irp r,1,2,3,4,5,6,7,8,9,10,11,12\n" instruction "\n.endr\n.endr" \
               :                                                                           \
               :                                                                           \
               : __VA_ARGS__)
#define SIMDLIFE_REGISTERS(x) \
  x "1", x "2", x "3", x "4", x "5", x "6", x "7", x "8", x "9", x "10", x "11", x "12"

#if defined(__x86_64__)
void xor_sse2() { SIMDLIFE_XORS("pxor %%xmm0, %%xmm\\r", SIMDLIFE_REGISTERS("xmm")); }

void xor_avx2() {
  SIMDLIFE_XORS("vpxor %%ymm0, %%ymm\\r, %%ymm\\r", SIMDLIFE_REGISTERS("xmm"));
  asm volatile("vzeroupper");
}

void xor_avx512() {
  SIMDLIFE_XORS("vpxorq %%zmm0, %%zmm\\r, %%zmm\\r", SIMDLIFE_REGISTERS("xmm"));
  asm volatile("vzeroupper");
}
#elif defined(__aarch64__)
void xor_neon() {
  SIMDLIFE_XORS("eor v\\r\\().16b, v\\r\\().16b, v0.16b", SIMDLIFE_REGISTERS("v"));
}
#endif

}  // namespace

LogicLimit logic_limit([[maybe_unused]] Backend backend) {
#if defined(__x86_64__)
  if (backend == Backend::sse2) return {xor_sse2, operations * 128 / 17};
  if (backend == Backend::avx2) return {xor_avx2, operations * 256 / 17};
  if (backend == Backend::avx512) return {xor_avx512, operations * 512 / 8};
#elif defined(__aarch64__)
  if (backend == Backend::neon) return {xor_neon, operations * 128 / 17};
#endif
  return {nullptr, 0};
}

}  // namespace simdlife::bench
