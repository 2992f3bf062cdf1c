#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>

#include "core/setup.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Forcing);

// All back ends give the same cells, so this looks at the kernels that the options lead to.
TEST_P(Forcing, TakesEffect) {
  const std::map<Backend, std::size_t> vector_bytes{{Backend::scalar, 8},
                                                    {Backend::sse2, 16},
                                                    {Backend::avx2, 32},
                                                    {Backend::avx512, 64},
                                                    {Backend::neon, 16}};
  EXPECT_EQ(chosen_backend(GetParam()), GetParam());
  const detail::Setup setup({.backend = GetParam()});
  const std::size_t widest = vector_bytes.at(GetParam());
  for (std::size_t cols = 8; cols < 200; ++cols) {
    EXPECT_EQ(detail::kernels_that_fit(setup.backend, cols).vector_bytes,
              std::min(widest, std::bit_floor(cols)));
  }
}

TEST(Backends, AutomaticIsAVectorBackEndIfOneRuns) {
  if (const char* expected = std::getenv("SIMDLIFE_TEST_EXPECT_BACKEND")) {
    EXPECT_EQ(to_string(chosen_backend()), expected);
  }
  if (std::getenv("SIMDLIFE_BACKEND") != nullptr) return;
  const auto supported = supported_backends();
  const bool old_avx512 = supported.back() == Backend::avx512 && chosen_backend() == Backend::avx2;
  EXPECT_TRUE(chosen_backend() == supported.back() || old_avx512);
}

TEST(Backends, OneThatCannotRunIsRefusedUntouched) {
  int refused = 0;
  for (const Backend backend : {Backend::sse2, Backend::avx2, Backend::avx512, Backend::neon}) {
    if (std::ranges::count(supported_backends(), backend) != 0) continue;
    Board board = drawn({"O"});
    EXPECT_TRUE(mentions(message_of([&] { step(board, {.backend = backend}); }),
                         to_string(backend) + " back end cannot run"));
    EXPECT_EQ(board, drawn({"O"}));
    ++refused;
  }
  EXPECT_GT(refused, 0);
}

TEST(Backends, NamesGoBothWays) {
  for (const Backend backend : compiled_backends()) {
    EXPECT_EQ(parse_backend(to_string(backend)), backend);
  }
  EXPECT_EQ(parse_backend("AVX2"), Backend::avx2);
  EXPECT_TRUE(mentions(message_of([] { (void)parse_backend("mmx"); }), "'mmx'"));
}

TEST(Backends, NegativeThreadsAreRefused) {
  Board board(2, 2);
  EXPECT_TRUE(mentions(message_of([&] { step(board, {.threads = -1}); }), "threads"));
}

}  // namespace
}  // namespace simdlife::test
