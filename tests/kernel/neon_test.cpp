#include <cstdlib>

#include "setup/backends.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

// Both sets of kernels give the same cells, so this looks at which the back end leads to.
TEST(Neon, HasTheSha3KernelsJustIfTheCpuDoes) {
  const char* expected = std::getenv("SIMDLIFE_TEST_EXPECT_NEON");
  if (expected == nullptr) GTEST_SKIP() << "SIMDLIFE_TEST_EXPECT_NEON is not set";
  const detail::Kernels* chosen = detail::backend_entry(Backend::neon).kernels;
  EXPECT_EQ(detail::backend_entry(Backend::automatic).kernels, chosen);
  EXPECT_STREQ(chosen == &detail::neon_kernels ? "plain" : "sha3", expected);
}

}  // namespace
}  // namespace simdlife::test
