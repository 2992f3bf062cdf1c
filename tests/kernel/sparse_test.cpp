// Bounded grids on the plane's tiles: a Plane with bounds, and the boards that go that way.
#include "plane/sparse_board.hpp"

#include "knobs.hpp"

namespace simdlife::test {
namespace {

// A few small soups, some of them across the edges.
Board scattered(std::size_t rows, std::size_t cols, std::mt19937_64& random) {
  Board board(rows, cols);
  for (int soup = 0; soup < 3; ++soup) {
    const std::size_t top = random() % 2 == 0 ? rows - 3 : random();
    const std::size_t left = random() % 2 == 0 ? cols - 3 : random();
    for (std::size_t i = 0; i < 64; ++i)
      board((top + i / 8) % rows, (left + i % 8) % cols) = random() % 2;
  }
  return board;
}

Edges any_edges(std::mt19937_64& random, std::size_t rows, std::size_t cols) {
  return random() % 2 == 0 ? random_edges(random) : random_twist(random, rows, cols);
}

Rule quiet_table(std::mt19937_64& random) {
  std::bitset<512> table = Rule().table();
  for (int i = 0; i < 6; ++i) table.flip(1 + random() % 511);
  return Rule::from_table(table);
}

SIMDLIFE_FOR_EACH_BACKEND(Sparse);

TEST_P(Sparse, APlaneWithBoundsIsThatBoard) {
  std::mt19937_64 random(1);
  for (std::size_t i = 0; i < effort(150, 20); ++i) {
    const std::size_t rows = 1 + random() % (i % 4 == 0 ? 3 : 130);
    const std::size_t cols = i % 3 == 0 ? rows : 1 + random() % 130;
    const Board start = scattered(rows, cols, random);
    const Rect area{-static_cast<std::int64_t>(random() % 99),
                    static_cast<std::int64_t>(random() % 99), static_cast<std::int64_t>(cols),
                    static_cast<std::int64_t>(rows)};
    const Edges edges = any_edges(random, rows, cols);
    Plane plane;
    plane.paste(start, {area.x, area.y});
    plane.set_bounds(simdlife::Bounds{area, edges});
    PackedBoard board(start);
    for (int call = 0; call < 4; ++call) {
      const Rule rule = i % 2 == 0 ? Rule() : quiet_table(random);
      const auto generations = static_cast<std::int64_t>(random() % 150);
      plane = Plane(plane);
      evolve(plane, generations, {.rule = rule, .backend = GetParam()});
      evolve(board, generations, {.rule = rule, .edge = edges, .algorithm = Algorithm::dense});
      ASSERT_EQ(population(plane), population(board)) << i;
      ASSERT_TRUE(PackedBoard(plane.window(area)) == board) << i;
    }
  }
}

TEST_P(Sparse, ABoardOnTilesHasTheDenseCellsUnderB0Too) {
  std::mt19937_64 random(2);
  const std::array rules{Rule(), Rule::parse("AntiLife"), Rule::parse("B0123478/S34678"),
                         Rule::parse("B01245/S0125"), Rule::parse("B017/S01")};
  for (std::size_t i = 0; i < effort(100, 20); ++i) {
    const std::size_t rows = 32 + random() % 100;
    const std::size_t cols = 64 + random() % 100;
    Trial trial(rows, cols, GetParam(), i);
    trial.cells = scattered(rows, cols, random);
    for (std::uint8_t& cell : std::span(trial.cells.data(), rows * cols))
      cell ^= static_cast<std::uint8_t>(6 + i % 2);
    trial.options.rule = rules.at(i % rules.size());
    trial.options.edge = random_edges(random);
    const auto generations = static_cast<std::int64_t>(8 + random() % 100);
    const Board expected = expected_result(trial.cells, generations, trial.options);
    const detail::Setup setup(trial.options);
    const auto run = [&](auto&& board) {
      detail::Progress progress(generations);
      detail::SparseBoard(board, setup, setup.edges).run_while_it_pays(1e9, progress);
      EXPECT_EQ(progress.done(), generations);
    };
    ASSERT_TRUE(gives(trial, expected, run));
    PackedBoard packed(trial.cells);
    run(packed);
    ASSERT_TRUE(packed == PackedBoard(expected)) << trial;
  }
}

TEST(SparseRuns, EndThoughNoDenseRunEverWould) {
  constexpr std::int64_t very_many = 1'000'000'000'000'001;
  Board start(300, 300);
  paste(drawn({"OOOOOOO"}), start, 150, 150);  // It becomes four beehives.
  paste(drawn({"OOO"}), start, 0, 20);
  for (const Edges edges : {Edges(Edge::wrap), Edges(Edge::mirror), Edges(Edges::Join::sphere)}) {
    PackedBoard board(start);
    PackedBoard expected = board;
    evolve(expected, 101, {.edge = edges, .algorithm = Algorithm::dense});
    EXPECT_EQ(evolve(board, very_many, {.edge = edges}), very_many);
    EXPECT_TRUE(board == expected);
  }
}

TEST(SparseRuns, GoBackToTheDenseKernelsWhenTheBoardFills) {
  Board start(1024, 1024);
  paste(drawn({"OOO.O", "O..OO", ".OO.O", "O.O.."}), start, 500, 500);
  const Options seeds{.rule = Rule::parse("B2/S"), .edge = Edge::wrap};
  const detail::Setup setup(seeds);
  Board board = start;
  detail::Progress progress(3000);
  detail::SparseBoard(board, setup, setup.edges).run_while_it_pays(5000, progress);
  EXPECT_GT(progress.done(), 0);
  EXPECT_LT(progress.done(), 3000);

  board = start;
  evolve(board, 3000, seeds);
  evolve(start, 3000, {.rule = seeds.rule, .edge = Edge::wrap, .algorithm = Algorithm::dense});
  EXPECT_TRUE(same_cells(board, start));
}

TEST(SparseRuns, StopAtAWholeGeneration) {
  Board start(2000, 2000);
  paste(drawn({".O.", "..O", "OOO"}), start, 5, 5);
  PackedBoard board(start);
  const std::int64_t done =
      evolve(board, 100'000'000, {.edge = Edge::wrap, .on_progress = [](double) { return false; }});
  ASSERT_TRUE(done > 0 && done < 100'000'000);
  evolve(start, done % 8000, {.edge = Edge::wrap, .algorithm = Algorithm::dense});
  EXPECT_TRUE(board == PackedBoard(start));
}

TEST(BoundedPlane, TakesMemoryForItsLiveCellsAndRepeatsOnlyInPlace) {
  constexpr std::int64_t side = 2'000'000'000;
  Plane plane;
  plane.set_bounds(simdlife::Bounds{{0, 0, side, side}, Edge::wrap});
  plane.paste(drawn({".O.", "..O", "OOO"}), {side - 3, side - 3});
  EXPECT_FALSE(evolve_until_repeat(plane, 400).repeat);
  EXPECT_EQ(bounding_box(plane), (Rect{97, 97, 3, 3}));
  EXPECT_LT(plane.memory(), 50'000U);
  EXPECT_THROW(plane.set({-1, 0}), std::out_of_range);
  EXPECT_TRUE(mentions(message_of([&] {
                         plane.set_bounds(simdlife::Bounds{{0, 0, 9, 9}});
                       }),
                       "outside"));

  plane.set_bounds(simdlife::Bounds{{0, 90, 0, 20}, Edge::wrap});  // A tube.
  EXPECT_EQ(evolve_until_repeat(plane, 400).repeat, (Repeat{80, 20, 0}));
  EXPECT_TRUE(mentions(message_of([&] { static_cast<void>(identify(plane)); }), "infinite plane"));
  plane.set_bounds(simdlife::Bounds{{0, 90, 0, 20}, Edge::dead});
  EXPECT_GT(evolve_until_settled(plane, 1000).value_or(0), 0);
  EXPECT_EQ(population(plane), 4U);
}

}  // namespace
}  // namespace simdlife::test
