#include <map>
#include <random>
#include <thread>
#include <vector>

#include "support/harness.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Lifespans);

// Remembers every generation.
std::int64_t naive_lifespan(ConstBoardView start, std::int64_t most, const Options& options) {
  const std::int64_t longest_period = std::max<std::int64_t>(most, 1024);
  std::map<std::string, std::int64_t> seen;
  Board board(start);
  for (std::int64_t generation = 0; generation <= most + longest_period; ++generation) {
    std::string state(board.data(), board.data() + board.rows() * board.cols());
    for (char& cell : state) cell &= 1;
    const auto [entry, is_new] = seen.emplace(state, generation);
    const std::int64_t first = entry->second;
    if (!is_new) return first <= most && generation - first <= longest_period ? first : -1;
    step(board, options);
  }
  return -1;
}

struct SoupBatch {
  SoupBatch(std::size_t count, std::size_t rows, std::size_t cols, std::uint64_t seed)
      : cells(count, rows * cols),
        view({cells.data(), count * rows * cols}, count, rows, cols),
        counts(count, -2) {
    fill_random(cells, 0.4, seed);
    for (std::size_t i = 0; i < count * rows * cols; i += 7) cells.data()[i] |= 0xF0;
  }

  std::vector<std::int64_t> expected(std::int64_t most, const Options& options) const {
    std::vector<std::int64_t> each;
    for (std::size_t i = 0; i < view.count(); ++i)
      each.push_back(naive_lifespan(view[i], most, options));
    return each;
  }

  Board cells;
  BatchView view;
  std::vector<std::int64_t> counts;
};

TEST_P(Lifespans, MatchANaiveSearchAsLanesAreRefilled) {
  SoupBatch soups(1100, 12, 11, 1);
  const Board before = soups.cells;
  Options options{.edge = Edge::wrap, .backend = GetParam()};
  const auto expected = soups.expected(5000, options);
  for (const int threads : {1, 3}) {
    options.threads = threads;
    lifespans(soups.view, 5000, soups.counts, options);
    EXPECT_EQ(soups.counts, expected);
  }
  EXPECT_EQ(soups.cells, before);
}

TEST_P(Lifespans, MatchANaiveSearchForAnyRuleSizeAndLimit) {
  std::mt19937_64 random(2);
  for (std::uint64_t i = 0; i < 36; ++i) {
    SoupBatch soups(1 + random() % 20, 1 + random() % 14, 1 + random() % 14, i);
    Options options{.edge = i % 2 == 0 ? Edge::dead : Edge::wrap, .backend = GetParam()};
    if (i % 3 != 0) options.rule = i % 3 == 1 ? random_rule(random) : random_table(random);
    const auto most = static_cast<std::int64_t>(random() % 200);
    lifespans(soups.view, most, soups.counts, options);
    ASSERT_EQ(soups.counts, soups.expected(most, options)) << i;
  }
}

TEST(LifespansOfBoards, CountUpToTheLimitAndNoFurther) {
  SoupBatch soups(200, 16, 16, 3);
  const auto all = soups.expected(5000, {});
  for (const std::int64_t most : {0, 63, 64, 65, 128}) {
    lifespans(soups.view, most, soups.counts);
    for (std::size_t i = 0; i < all.size(); ++i)
      ASSERT_EQ(soups.counts[i], all[i] <= most ? all[i] : -1);
  }
  lifespans(soups.view, INT64_MAX, soups.counts,
            {.memory_limit = 200'000});  // Too little for a pool.
  EXPECT_EQ(soups.counts, all);
}

TEST(LifespansOfBoards, AreRightOrMissingWhenStopped) {
  SoupBatch soups(1500, 16, 16, 4);
  const auto all = soups.expected(5000, {});
  const auto caller = std::this_thread::get_id();
  Options options{.on_progress = [&](double) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    return false;
  }};
  for (const int threads : {3, 1}) {
    options.threads = threads;
    lifespans(soups.view, 5000, soups.counts, options);
    for (std::size_t i = 0; i < all.size(); ++i)
      ASSERT_TRUE(soups.counts[i] == -1 || soups.counts[i] == all[i]);
  }
  EXPECT_EQ(soups.counts.back(), -1);
}

TEST(LifespansOfBoards, CanBeInterruptedUnderARuleThatNeverSettles) {
  SoupBatch soups(4, 200, 200, 5);
  const Options options{.rule = Rule::parse("B2/S"),
                        .threads = 2,
                        .on_progress = [](double) -> bool { throw std::range_error("stop"); }};
  EXPECT_THROW(lifespans(soups.view, INT64_MAX, soups.counts, options), std::range_error);
}

TEST(LifespansOfBoards, CheckTheirArguments) {
  SoupBatch soups(3, 0, 4, 6);
  EXPECT_THROW(lifespans(soups.view, -1, soups.counts), std::invalid_argument);
  EXPECT_THROW(lifespans(soups.view, 9, std::span(soups.counts).first(2)), std::invalid_argument);
  lifespans(soups.view, 9, soups.counts);
  EXPECT_EQ(soups.counts, std::vector<std::int64_t>(3, 0));
}

TEST(SettlingBoard, StopsAtItsCycleOrAtTheLimit) {
  Board diehard(64, 64);
  paste(drawn({"......O.", "OO......", ".O...OOO"}), diehard, 30, 30);
  for (const std::int64_t most : {0, 129, 130, 1000}) {
    const auto lifespan = most < 130 ? std::nullopt : std::optional<std::int64_t>(130);
    const Board expected = reference_result(diehard, lifespan.value_or(most), {});
    Board bytes = diehard;
    PackedBoard bits(diehard);
    EXPECT_EQ(evolve_until_settled(bytes, most), lifespan);
    EXPECT_EQ(evolve_until_settled(bits, most), lifespan);
    EXPECT_EQ(bytes, expected);
    EXPECT_EQ(bits, PackedBoard(expected));
  }
}

TEST(SettlingBoard, IsLeftAtItsStartWhenStopped) {
  Board start(20, 20);
  fill_random(start, 0.5, 7);
  for (const double until : {0.0, 0.9}) {
    Board board = start;
    EXPECT_FALSE(evolve_until_settled(board, 5000,
                                      {.on_progress = [&](double done) { return done < until; }}));
    EXPECT_EQ(board, start);
  }
}

}  // namespace
}  // namespace simdlife::test
