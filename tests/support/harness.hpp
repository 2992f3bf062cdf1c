// The one harness for "same as the reference".
#pragma once

#include <functional>
#include <initializer_list>
#include <random>
#include <string>
#include <utility>

#include "support/guarded.hpp"

namespace simdlife {
void PrintTo(Backend backend, std::ostream* out);
}

namespace simdlife::test {

/// `full`, or `light` if SIMDLIFE_TEST_EFFORT=light, as under emulation.
std::size_t effort(std::size_t full, std::size_t light);

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
#define SIMDLIFE_NEEDS_THREADS() GTEST_SKIP() << "this build has no threads"
#else
#define SIMDLIFE_NEEDS_THREADS() static_cast<void>(0)
#endif

/// Runs once for each back end in the build, and skips those that this CPU cannot run.
class EachBackend : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SIMDLIFE_FOR_EACH_BACKEND(Suite)                                            \
  class Suite : public simdlife::test::EachBackend {};                              \
  INSTANTIATE_TEST_SUITE_P(On, Suite,                                               \
                           testing::ValuesIn(simdlife::compiled_backends().begin(), \
                                             simdlife::compiled_backends().end()),  \
                           testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

/// A board and how to run it. All but the size and the back end follow from the seed: the density,
/// dirty upper bits, the placement, the edge, and the rule, which is Conway's half the time.
struct Trial {
  Trial(std::size_t rows, std::size_t cols, Backend backend, std::uint64_t seed);

  std::uint64_t seed;
  Board cells;
  Placement placement;
  Options options;
};

std::ostream& operator<<(std::ostream& out, const Trial& trial);

Rule random_rule(std::mt19937_64& random);

/// With no symmetry: half of them a few entries from a Life-like rule, and half wholly random.
Rule random_table(std::mt19937_64& random);

/// Any of the four on each axis.
Edges random_edges(std::mt19937_64& random);

/// A shifted torus, a Klein bottle, a cross-surface or, if the board is square, a sphere.
Edges random_twist(std::mt19937_64& random, std::size_t rows, std::size_t cols);

/// The board after so many generations of the scalar reference, as 0 and 1.
Board reference_result(ConstBoardView start, std::int64_t generations, const Options& options);

/// The same bytes, or else the first that differs.
testing::AssertionResult same_cells(ConstBoardView actual, ConstBoardView expected);

/// Does `run`, on a guarded copy of the trial's board, give `expected` and touch nothing else?
testing::AssertionResult gives(const Trial& trial, ConstBoardView expected,
                               const std::function<void(BoardView)>& run);

/// A board from rows of `.` and `O`.
Board drawn(std::initializer_list<std::string_view> rows);

void paste(ConstBoardView cells, BoardView board, std::size_t row, std::size_t col);

/// The message of the `Error` that `run` throws, or "" if it throws nothing.
template <class Error = std::invalid_argument, class Run>
std::string message_of(Run run) {
  try {
    run();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

/// Gives a variable another value while it lives.
template <class T>
class Replaced {
 public:
  Replaced(T& place, std::type_identity_t<T> value)
      : place_(place), old_(std::exchange(place, value)) {}
  Replaced(const Replaced&) = delete;
  Replaced& operator=(const Replaced&) = delete;
  ~Replaced() { place_ = old_; }

 private:
  T& place_;
  T old_;
};

testing::AssertionResult mentions(const std::string& message, std::string_view part);

}  // namespace simdlife::test
