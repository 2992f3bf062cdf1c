#include "analysis/repeat.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "allocations.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

void expect_repeat(const Board& cells, std::int64_t generations, std::optional<Repeat> repeat,
                   std::int64_t most = 1000) {
  // With no bits of the hash, every generation matches every other until the cells are compared.
  for (const std::uint64_t hash_mask : {~std::uint64_t{0}, std::uint64_t{0}}) {
    Plane plane;
    plane.paste(cells, {-2, -1});
    const RepeatSearch search = hash_mask != 0 ? evolve_until_repeat(plane, most)
                                               : detail::search_for_repeat(plane, most, {}, 0);
    EXPECT_EQ(search.generations, generations);
    EXPECT_EQ(plane.generation(), generations);
    EXPECT_EQ(search.repeat, repeat);
  }
}

TEST(Repeat, OnThePlane) {
  expect_repeat(drawn({"OO", "O."}), 2, Repeat{1});
  expect_repeat(drawn({"OOO"}), 2, Repeat{2});
  expect_repeat(drawn({".O.", "..O", "OOO"}), 4, Repeat{4, 1, 1}, 4);
  expect_repeat(drawn({".O.", "..O", "OOO"}), 3, std::nullopt, 3);
  expect_repeat(drawn({".O..O", "O....", "O...O", "OOOO."}), 4, Repeat{4, -2, 0});
  expect_repeat(drawn({"..O....O..", "OO.OOOO.OO", "..O....O.."}), 15, Repeat{15});
  expect_repeat(drawn({"......O.", "OO......", ".O...OOO"}), 130, Repeat{.died_out = true});
  expect_repeat(drawn({"."}), 0, Repeat{.died_out = true});
}

TEST(Repeat, OnABoardIsInTheSamePlace) {
  Board start(8, 8);
  paste(drawn({".O.", "..O", "OOO"}), start, 0, 0);
  Board board = start;
  EXPECT_EQ(evolve_until_repeat(board, 100, {.edge = Edge::wrap}).repeat, Repeat{32});
  const RepeatSearch crash = evolve_until_repeat(board, 100);
  EXPECT_EQ(crash.repeat, Repeat{1});
  EXPECT_EQ(board, reference_result(start, crash.generations, {}));
  PackedBoard empty(4, 4);
  EXPECT_EQ(evolve_until_repeat(empty, 9, {.rule = Rule::parse("B0/S")}).repeat, Repeat{2});
}

TEST(Repeat, HonoursTheMemoryLimitAndProgress) {
  PackedBoard board(drawn({".O.....", "..O....", "OOO....", ".......", "......."}));
  EXPECT_THROW(evolve_until_repeat(board, 100, {.edge = Edge::wrap, .memory_limit = 200}),
               std::length_error);
  const auto half = [](double done) { return done < 0.5; };
  EXPECT_EQ(evolve_until_repeat(board, 20, {.edge = Edge::wrap, .on_progress = half}).generations,
            10);
}

// The naive search keeps every generation's cells, as seen from a corner that moves with them.
struct Shape {
  std::vector<std::int64_t> cells;
  Point corner;
  bool empty;
};

Shape shape_of(const Plane& plane) {
  const Rect box = bounding_box(plane).value_or(Rect{});
  Shape shape{{}, {box.x, box.y}, box.width == 0};
  plane.for_each_run([&](simdlife::Run run) {
    shape.cells.insert(shape.cells.end(), {run.x - box.x, run.y - box.y, run.length});
  });
  return shape;
}

Shape shape_of(const PackedBoard& board) {
  Shape shape{{}, {}, population(board) == 0};
  std::vector<std::uint8_t> row((board.cols() + 7) / 8);
  for (std::size_t r = 0; r < board.rows(); ++r) {
    board.get_row(r, row);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i] == 0) continue;
      shape.cells.push_back(static_cast<std::int64_t>((r * row.size() + i) * 256 + row[i]));
    }
  }
  return shape;
}

template <class State>
RepeatSearch naive_search(State state, std::int64_t most, const Options& options) {
  std::map<std::vector<std::int64_t>, std::pair<std::int64_t, Point>> seen;
  for (std::int64_t now = 0; now <= most; ++now, evolve(state, 1, options)) {
    const Shape shape = shape_of(state);
    if (shape.empty && (options.rule.birth() & 1) == 0) return {now, Repeat{.died_out = true}};
    const auto [entry, fresh] = seen.try_emplace(shape.cells, now, shape.corner);
    if (fresh) continue;
    const auto [then, from] = entry->second;
    return {now, Repeat{now - then, shape.corner.x - from.x, shape.corner.y - from.y}};
  }
  return {most};
}

/// Compares with the naive search for `most` on each side of the repeat, and returns its answer.
template <class State>
RepeatSearch expect_naive_answers(const State& start, std::int64_t longest, const Options& options,
                                  std::mt19937_64& random) {
  const RepeatSearch naive = naive_search(start, longest, options);
  const std::int64_t at = naive.generations;
  const auto up_to = [&](std::int64_t n) {
    return static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(n + 1));
  };
  for (std::int64_t most : {at - 1, at, at + 1, at - up_to(40), at + up_to(40), longest}) {
    most = std::clamp<std::int64_t>(most, 0, longest);
    const std::uint64_t hash_mask = random() % 4 == 0 ? 0xfff : ~std::uint64_t{0};
    State state = start;
    const RepeatSearch search = detail::search_for_repeat(state, most, options, hash_mask);
    EXPECT_EQ(search.generations, std::min(most, at)) << "most " << most;
    EXPECT_EQ(search.repeat, most < at ? std::nullopt : naive.repeat) << "most " << most;
    State expected = start;
    evolve(expected, std::min(most, at), options);
    EXPECT_TRUE(state == expected) << "most " << most;
    if constexpr (std::is_same_v<State, Plane>) {
      EXPECT_EQ(state.generation(), expected.generation());
    }
  }
  return naive;
}

/// A glider in a corner. On a torus its period is four times the sides' least common multiple.
Board lone_glider(std::size_t rows, std::size_t cols) {
  Board board(rows, cols);
  paste(drawn({".O.", "..O", "OOO"}), board, 0, 0);
  return board;
}

TEST(Repeat, MatchesTheNaiveSearchOnBoards) {
  int late = 0;  // Past the generations that are all hashed.
  for (std::uint64_t seed = 0; seed < effort(400, 100); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    Options options{.edge = seed % 3 == 0 ? Edge::dead : Edge::wrap};
    if (seed % 2 == 0) options.rule = random_rule(random);
    const std::size_t side = seed % 2 == 0 ? 5 : 24;
    Board board{3 + random() % side, 3 + random() % side};
    fill_random(board, 0.4, seed);
    const RepeatSearch naive = expect_naive_answers(PackedBoard(board), 1500, options, random);
    late += naive.repeat && naive.generations > 256 ? 1 : 0;
  }
  EXPECT_GT(late, 0);
}

// These boards are large enough that only the first 16 generations are all hashed.
TEST(Repeat, MatchesTheNaiveSearchOnWhatEndsEarly) {
  std::map<std::string, int> late;
  for (std::uint64_t seed = 0; seed < effort(60, 12); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    Board patch(6, 6);
    fill_random(patch, 0.5, seed);
    if (seed < 2) patch = drawn({"......O.", "OO......", ".O...OOO"});
    Board board(256, 512);
    paste(patch, board, 100, 100);
    Options options{.edge = Edge::wrap};
    if (seed % 3 == 2) options.rule = Rule::parse("B0123478/S34678");
    const RepeatSearch naive = expect_naive_answers(PackedBoard(board), 200, options, random);
    if (naive.repeat && naive.generations > 16) ++late[naive.repeat->died_out ? "died" : "cycled"];
  }
  EXPECT_GT(late["died"], 0);
  EXPECT_GT(late["cycled"], 0);
}

TEST(Repeat, FindsLongPeriodsThatNoStrideDivides) {
  std::mt19937_64 random(1);
  for (std::size_t cols = 8; cols < effort(60, 14); ++cols) {
    const PackedBoard board(lone_glider(13, cols));
    const auto period = static_cast<std::int64_t>(cols % 13 == 0 ? 4 * cols : 52 * cols);
    EXPECT_EQ(expect_naive_answers(board, 5000, {.edge = Edge::wrap}, random).repeat,
              Repeat{period});
  }
}

// The last burst must be whole for a cycle that begins just after a multiple of the stride.
TEST(Repeat, IsFoundAtTheLastGenerationWhereverTheCycleBegins) {
  Board cells(256, 512);
  paste(drawn({"......O.", "OO......", ".O...OOO"}), cells, 100, 100);  // Gone at 130.
  paste(drawn({"..O....O..", "OO.OOOO.OO", "..O....O.."}), cells, 200, 200);
  PackedBoard start(cells);
  for (std::int64_t most = 145; most > 128; --most, evolve(start, 1)) {
    PackedBoard board = start;
    const RepeatSearch search = evolve_until_repeat(board, most);
    EXPECT_EQ(search.generations, most);
    EXPECT_EQ(search.repeat, Repeat{15}) << "most " << most;
  }
}

/// A diehard, which vanishes at generation 130, far from something that lasts.
Plane diehard_and(const Board& cells, Point corner = {}) {
  Plane plane;
  plane.paste(drawn({"......O.", "OO......", ".O...OOO"}), {-100, -100});
  plane.paste(cells, corner);
  return plane;
}

TEST(Repeat, MatchesTheNaiveSearchOnThePlane) {
  std::mt19937_64 random(2);
  const auto check = [&](Plane plane) {
    plane.set_generation(7);
    return expect_naive_answers(plane, 600, {}, random);
  };
  EXPECT_EQ(check(diehard_and(lone_glider(3, 3))).repeat, (Repeat{4, 1, 1}));
  EXPECT_EQ(check(diehard_and(drawn({"..O....O..", "OO.OOOO.OO", "..O....O.."}))).generations, 145);
  EXPECT_EQ(check(diehard_and(Board(1, 1))).repeat, Repeat{.died_out = true});
  for (std::uint64_t seed = 0; seed < effort(40, 4); ++seed) {
    SCOPED_TRACE(seed);
    Board patch(8, 8);
    fill_random(patch, 0.4, seed);
    check(diehard_and(patch));
  }
}

TEST(Repeat, IsFoundWhereGoingFurtherWouldFail) {
  // The glider leaves the coordinates, and the counter overflows, just after the repeat.
  constexpr std::int64_t near_the_end = Plane::max_coordinate - 37;
  Plane far = diehard_and(lone_glider(3, 3), {near_the_end, 0});
  Plane old = diehard_and(lone_glider(3, 3));
  old.set_generation(std::numeric_limits<std::int64_t>::max() - 134);
  for (Plane* plane : {&far, &old}) {
    Plane further = *plane;
    EXPECT_THROW(evolve(further, 144), std::logic_error);
    std::vector<double> reports;
    const auto note = [&](double done) { return reports.push_back(done), true; };
    const RepeatSearch search = evolve_until_repeat(*plane, 1000, {.on_progress = note});
    EXPECT_EQ(search.generations, 134);
    EXPECT_EQ(search.repeat, (Repeat{4, 1, 1}));
    EXPECT_EQ(std::ranges::adjacent_find(reports, std::greater_equal{}), reports.end());
  }
}

TEST(Repeat, LooksRarelyUnlessTheCopiesWouldPassTheLimit) {
  const auto looks = [](std::size_t memory_limit) {
    PackedBoard board(lone_glider(512, 512));  // 32 KiB.
    int count = 0;
    const auto tally = [&](double) { return ++count != 0; };
    const Options options{.edge = Edge::wrap, .memory_limit = memory_limit, .on_progress = tally};
    EXPECT_EQ(evolve_until_repeat(board, 2048, options).repeat, Repeat{2048});
    return count;
  };
  EXPECT_LT(looks(0), 250);
  EXPECT_LT(looks(260'000), 250);
  EXPECT_EQ(looks(200'000), 2048);
}

TEST(Repeat, StopsOrThrowsAtAGenerationThatItReached) {
  const Board start = lone_glider(13, 19);  // Of period 988.
  for (const double when : {0.05, 0.3, 0.493, 0.494}) {
    std::int64_t reached = 0;
    Options options{.edge = Edge::wrap};
    const auto go_on = [&](double done) {
      reached = std::llround(done * 2000);
      return done < when;
    };
    options.on_progress = go_on;
    Board board = start;
    const RepeatSearch search = evolve_until_repeat(board, 2000, options);
    EXPECT_EQ(search.generations, std::min<std::int64_t>(reached, 988));
    EXPECT_EQ(search.repeat.has_value(), reached >= 988);
    EXPECT_EQ(board, reference_result(start, search.generations, options));

    options.on_progress = [&](double done) {
      return go_on(done) ? true : throw std::length_error("the caller's");
    };
    board = start;
    EXPECT_EQ(message_of<std::length_error>([&] { evolve_until_repeat(board, 2000, options); }),
              "the caller's");
    EXPECT_EQ(board, reference_result(start, reached, options));
  }
}

TEST(Repeat, CountsItsCopiesAgainstTheLimit) {
  Board bytes(2048, 2048);
  paste(drawn({"OOO"}), bytes, 9, 9);
  PackedBoard bits(bytes);
  constexpr std::size_t copy = 2048 * 2048 / 8;
  Plane plane;
  plane.paste(drawn({"OOO"}));
  evolve(plane, 2);
  {
    const AllocationWatch watch;
    EXPECT_THROW(evolve_until_repeat(bytes, 9, {.memory_limit = 3 * copy - 1}), std::length_error);
    EXPECT_THROW(evolve_until_repeat(bits, 9, {.memory_limit = 3 * copy - 1}), std::length_error);
    EXPECT_LT(watch.peak_bytes(), copy);
  }
  EXPECT_THROW(evolve_until_repeat(plane, 9, {.memory_limit = 2 * plane.memory()}),
               std::length_error);
  EXPECT_EQ(evolve_until_repeat(bytes, 9, {.memory_limit = 3 * copy + 1000}).repeat, Repeat{2});
  EXPECT_EQ(evolve_until_repeat(bits, 9, {.memory_limit = 3 * copy + 1000}).repeat, Repeat{2});
  EXPECT_EQ(evolve_until_repeat(plane, 9, {.memory_limit = 4 * plane.memory()}).repeat, Repeat{2});
}

TEST(Repeat, LeavesABoardAtItsStartIfTheHashesOutgrowTheLimit) {
  const Board start = lone_glider(13, 19);
  Board bytes = start;
  PackedBoard bits(start);
  const Options options{.edge = Edge::wrap, .memory_limit = 1000};
  EXPECT_THROW(evolve_until_repeat(bytes, 2000, options), std::length_error);
  EXPECT_THROW(evolve_until_repeat(bits, 2000, options), std::length_error);
  EXPECT_EQ(bytes, start);
  EXPECT_EQ(bits, PackedBoard(start));
}

// Also run where the process's own choice is one that throws.
TEST(Repeat, ConvertsWithTheNamedBackEnd) {
  Board board = drawn({"OO.", "O..", "..."});
  EXPECT_EQ(evolve_until_repeat(board, 9, {.backend = Backend::scalar}).repeat, Repeat{1});
  EXPECT_EQ(board, drawn({"OO.", "OO.", "..."}));
}

}  // namespace
}  // namespace simdlife::test
