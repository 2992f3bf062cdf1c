#include <algorithm>
#include <map>

#include "allocations.hpp"
#include "knobs.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Stores);

using Layout = RowStore::Layout;

// Counts its calls and its rows, and fails at one call if asked. It allocates nothing in a call.
class TestStore : public RowStore {
 public:
  TestStore(ConstBoardView start, Layout layout)
      : RowStore(start.rows(), start.cols(), layout), cells(start), reads(rows()), writes(rows()) {}

  void read(std::size_t first_row, std::span<std::uint8_t> data) override {
    call();
    turns_back += first_row != next_read_ ? 1U : 0U;
    std::ranges::fill(data, 0xff);  // Spare bits too.
    for (next_read_ = first_row; !data.empty(); data = data.subspan(row_bytes()), ++next_read_) {
      ++reads.at(next_read_);
      for (std::size_t c = 0; c < cols(); ++c) {
        const std::uint8_t cell = cells(next_read_, c);
        if (layout() == Layout::bytes) data[c] = cell;
        if (layout() == Layout::bits)
          data[c / 8] ^= static_cast<std::uint8_t>((~cell & 1) << c % 8);
      }
    }
  }

  void write(std::size_t first_row, std::span<const std::uint8_t> data) override {
    call();
    for (std::size_t r = first_row; !data.empty(); data = data.subspan(row_bytes()), ++r) {
      ++writes.at(r);
      for (std::size_t c = 0; c < cols(); ++c) {
        cells(r, c) = layout() == Layout::bytes
                          ? data[c]
                          : static_cast<std::uint8_t>(data[c / 8] >> c % 8 & 1);
      }
      if (layout() == Layout::bits && cols() % 8 != 0) {
        EXPECT_EQ(data[cols() / 8] >> cols() % 8, 0);
      }
    }
  }

  Board cells;
  std::vector<int> reads;
  std::vector<int> writes;
  std::size_t calls = 0;
  std::size_t turns_back = 0;
  std::size_t failing_call = SIZE_MAX;

 private:
  void call() {
    if (calls++ == failing_call) throw std::runtime_error("the disk fell out");
  }

  std::size_t next_read_ = 0;
};

std::size_t least_limit(RowStore& source, RowStore& destination) {
  const std::string message =
      message_of([&] { evolve(source, destination, 1, {.memory_limit = 1}); });
  return std::stoul(message.substr(message.rfind(' ')));
}

TEST_P(Stores, MatchTheResultInMemoryWithinTheirLimit) {
  std::mt19937_64 random(1);
  const Tuning tuning(eager_knobs());
  for (std::size_t i = 0; i < effort(200, 24); ++i) {
    const std::size_t rows = 1 + random() % 150;
    Trial trial(rows, 1 + random() % (i % 8 == 0 ? 3000 : 130), GetParam(), i);
    TestStore source(trial.cells, i % 2 == 0 ? Layout::bits : Layout::bytes);
    TestStore other(Board(rows, trial.cells.cols()),
                    random() % 2 == 0 ? Layout::bits : Layout::bytes);
    TestStore& destination = i % 3 == 0 ? other : source;
    const auto generations = static_cast<std::int64_t>(1 + random() % 20);
    if (i % 7 == 3) trial.options.rule = random_table(random);
    trial.options.tuning = &tuning;
    trial.options.threads = static_cast<int>(1 + random() % 3);
    trial.options.memory_limit =
        least_limit(source, destination) + (i % 5 == 0 ? 0 : random() % (20 * trial.cells.cols()));
    const Board expected = expected_result(trial.cells, generations, trial.options);

    const AllocationWatch watch;
    ASSERT_EQ(evolve(source, destination, generations, trial.options), generations);
    EXPECT_LE(watch.peak_bytes(), static_cast<std::ptrdiff_t>(trial.options.memory_limit)) << trial;
    ASSERT_TRUE(same_cells(destination.cells, expected)) << trial;
    if (&destination != &source) {
      EXPECT_EQ(source.cells, trial.cells);
    }
  }
}

TEST(StoreThreads, ShareALargeWindow) {
  Trial trial(3000, 2000, Backend::automatic, 1);
  const Tuning tuning(eager_knobs());
  trial.options.tuning = &tuning;
  trial.options.threads = 2;
  trial.options.memory_limit = 700'000;
  TestStore store(trial.cells, Layout::bits);
  const Board expected = expected_result(trial.cells, 9, trial.options);
  const AllocationWatch watch;
  evolve(store, 9, trial.options);
  EXPECT_LE(watch.peak_bytes(), 700'000);
  EXPECT_TRUE(same_cells(store.cells, expected));
}

// This limit holds 80 packed rows of 80 cells, so a pass is 10 generations.
constexpr std::size_t ten_deep = 32768 + 11 * 10 + 830;

TEST(Store, ReadsAndWritesEachRowOnceAPassInOrder) {
  const Trial trial(500, 80, Backend::automatic, 0);
  for (const Edge edge : {Edge::dead, Edge::wrap}) {
    for (const auto& [generations, passes] :
         {std::pair(9, 1), {10, 1}, {11, 2}, {20, 2}, {21, 3}}) {
      TestStore store(trial.cells, Layout::bits);
      evolve(store, generations, {.edge = edge, .memory_limit = ten_deep});
      EXPECT_TRUE(
          same_cells(store.cells, expected_result(trial.cells, generations, {.edge = edge})));
      EXPECT_EQ(store.writes, std::vector<int>(500, passes));
      EXPECT_EQ(std::count(store.reads.begin(), store.reads.end() - (edge == Edge::wrap ? 10 : 0),
                           passes),
                edge == Edge::wrap ? 490 : 500);
      EXPECT_LE(store.turns_back,
                static_cast<std::size_t>(passes + 1 + (edge == Edge::wrap ? passes : -2)));
      EXPECT_LE(store.calls, static_cast<std::size_t>(36 * passes));
    }
  }
}

TEST(Store, SaysWhatEachFailureLeft) {
  const Board start = reference_result(Trial(200, 80, Backend::automatic, 3).cells, 0, {});
  const Options options{.edge = Edge::wrap, .memory_limit = ten_deep};
  const auto row_of = [&](std::int64_t generation, std::size_t r) {
    static std::map<std::int64_t, Board> boards;
    if (!boards.contains(generation))
      boards[generation] = expected_result(start, generation, options);
    return ConstBoardView(boards[generation].row(r), 1, 80);
  };
  std::size_t failures = 0;
  for (;; ++failures) {
    TestStore store(start, Layout::bits);
    store.failing_call = failures;
    try {
      evolve(store, 20, options);
      break;
    } catch (const RowStoreError& error) {
      const RowStoreError::State state = error.state();
      EXPECT_TRUE(mentions(error.what(), "the disk fell out"));
      EXPECT_TRUE(mentions(error.what(), "in doubt"));
      EXPECT_THROW(std::rethrow_if_nested(error), std::runtime_error);
      for (std::size_t r = 0; r < 200; ++r) {  // This store fails before it writes anything.
        const std::int64_t generation =
            r < state.new_rows ? state.new_generation : state.old_generation;
        ASSERT_TRUE(same_cells(ConstBoardView(store.cells.row(r), 1, 80), row_of(generation, r)));
      }
    }
  }
  EXPECT_GT(failures, 20U);
}

TEST(Store, StopsBetweenPasses) {
  const Trial trial(500, 80, Backend::automatic, 0);
  TestStore store(trial.cells, Layout::bits);
  const auto until_a_third = [](double done) { return done < 0.33; };
  EXPECT_EQ(evolve(store, 40, {.memory_limit = ten_deep, .on_progress = until_a_third}), 20);
  EXPECT_TRUE(same_cells(store.cells, expected_result(trial.cells, 20, {})));
}

TEST(Store, RefusesBeforeAnyCallAndCopiesForZero) {
  const Trial trial(500, 80, Backend::automatic, 0);
  TestStore store(trial.cells, Layout::bytes);
  TestStore narrow(Board(500, 79), Layout::bytes);
  const std::size_t least = least_limit(store, store);
  EXPECT_TRUE(
      mentions(message_of([&] { evolve(store, 1, {.memory_limit = least - 1}); }), "least"));
  EXPECT_TRUE(mentions(message_of([&] { evolve(store, -1); }), "negative"));
  EXPECT_TRUE(mentions(message_of([&] { evolve(store, narrow, 1); }), "differ"));
  EXPECT_EQ(store.calls, 0U);
  TestStore copy(Board(500, 80), Layout::bits);
  evolve(store, copy, 0, {.edge = Edge::wrap, .memory_limit = least});
  EXPECT_EQ(copy.cells, reference_result(trial.cells, 0, {}));
}

}  // namespace
}  // namespace simdlife::test
