#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>

#include "step/step.hpp"
#include "support/harness.hpp"
#include "system/machine.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Forcing);

// All back ends give the same cells, so this looks at the kernels that the options lead to.
TEST_P(Forcing, TakesEffect) {
  const std::map<Backend, std::size_t> vector_bytes{{Backend::scalar, 8}, {Backend::sse2, 16},
                                                    {Backend::avx2, 32},  {Backend::avx512, 64},
                                                    {Backend::neon, 16},  {Backend::wasm, 16}};
  EXPECT_EQ(chosen_backend(GetParam()), GetParam());
  const detail::Setup setup({.backend = GetParam()});
  const std::size_t widest = vector_bytes.at(GetParam());
  for (std::size_t cols = 8; cols < 200; ++cols) {
    EXPECT_EQ(detail::kernels_that_fit(setup.backend, cols).vector_bytes,
              std::min(widest, std::bit_floor(cols)));
  }
}

TEST(Backends, EachCallRunsTheKernelsOfItsBackEnd) {
  static std::string calls;
  calls.clear();
  detail::Kernels spy = detail::scalar_kernels;
  spy.vector_bytes = 32;
  spy.bytes = {[](const auto&) { calls += "step "; }, [](const auto&) { calls += "mark "; },
               [](std::uint8_t*, std::size_t) { calls += "shift "; }};
  const detail::BackendEntry entry{Backend::avx2, &spy, nullptr, nullptr};
  const detail::Setup setup({}, entry);
  Board board(3, 40);
  detail::step(board, setup);
  detail::mark(board, setup);
  detail::shift(board, setup);
  const detail::IntKernels int_spy{[](const auto&) { calls += "ints"; }, nullptr, nullptr};
  const Replaced spying(detail::int_kernels.of[detail::scalar_number], &int_spy);
  std::vector<std::vector<int>> ints(3, std::vector<int>(40));
  game_of_life(ints, {.backend = Backend::scalar});
  EXPECT_EQ(calls, "step mark shift ints");
}

TEST(Backends, AutomaticIsAVectorBackEndIfOneRuns) {
  if (const char* expected = std::getenv("SIMDLIFE_TEST_EXPECT_BACKEND")) {
    EXPECT_EQ(to_string(chosen_backend()), expected);
  }
  if (std::getenv("SIMDLIFE_BACKEND") != nullptr) return;
  Backend widest = supported_backends().back();
#if defined(__x86_64__) && defined(__linux__)
  if (widest == Backend::avx512 && !__builtin_cpu_supports("avx512vbmi2")) {
    widest = supported_backends().rbegin()[1];
  }
#else
  if (widest == Backend::avx512 && !detail::cpu_features().vbmi2) widest = Backend::avx2;
#endif
  EXPECT_EQ(chosen_backend(), widest);
}

#if defined(__x86_64__) && defined(__linux__)
TEST(Backends, TheCpusFeaturesAreThoseThatTheCompilerFinds) {
  EXPECT_EQ(detail::cpu_features().avx2, __builtin_cpu_supports("avx2") != 0);
  EXPECT_EQ(detail::cpu_features().avx512, __builtin_cpu_supports("avx512bw") != 0);
}
#endif

TEST(Messages, SpellOutEscapes) {
  EXPECT_TRUE(mentions(message_of([] { (void)parse_backend("\x1b[2J"); }), "'\\x1b[2J'"));
  EXPECT_FALSE(mentions(message_of([] { (void)Rule::parse("B3/S2\x1b"); }), "\x1b"));
}

TEST(Backends, OneThatCannotRunIsRefusedUntouched) {
  int refused = 0;
  for (const Backend backend :
       {Backend::sse2, Backend::avx2, Backend::avx512, Backend::neon, Backend::wasm}) {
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
