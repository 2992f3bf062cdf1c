// Every call on every edge, held to the reference, and that to known answers.
#include <vector>

#include "methods.hpp"

namespace simdlife::test {
namespace {

using Join = Edges::Join;

// The letters of a board, with those that lie beyond it. Each rule copies one neighbour.
std::string with_surroundings(std::size_t rows, std::size_t cols, const Edges& edges) {
  std::vector<std::string> picture(rows + 2, std::string(cols + 2, '.'));
  for (std::size_t place = 0; place < 9; ++place) {
    std::bitset<512> table;
    for (std::size_t block = 0; block < 512; ++block)
      table[block] = (block >> (8 - place) & 1) != 0;
    for (std::size_t letter = 0; letter <= rows * cols; ++letter) {
      Board board(rows, cols);
      if (letter != rows * cols) board(letter / cols, letter % cols) = 1;
      reference::step(board, {Rule::from_table(table), edges});
      for (std::size_t i = 0; i < rows * cols; ++i) {
        if (board.data()[i] == 0) continue;
        picture[i / cols + place / 3][i % cols + place % 3] =
            letter == rows * cols ? '#' : static_cast<char>('a' + letter);
      }
    }
  }
  std::string text;
  for (const std::string& row : picture) text += (text.empty() ? "" : " ") + row;
  return text;
}

TEST(Edges, TheReferenceHasNumPysCornersAndGollysJoins) {
  EXPECT_EQ(with_surroundings(2, 2, Edge::alive), "#### #ab# #cd# ####");
  EXPECT_EQ(with_surroundings(2, 2, Edge::mirror), "aabb aabb ccdd ccdd");
  EXPECT_EQ(with_surroundings(2, 2, {Edge::alive, Edge::dead}), ".##. .ab. .cd. .##.");
  EXPECT_EQ(with_surroundings(2, 2, {Edge::dead, Edge::alive}), "#..# #ab# #cd# #..#");
  EXPECT_EQ(with_surroundings(2, 2, {Edge::mirror, Edge::wrap}), "baba baba dcdc dcdc");
  EXPECT_EQ(with_surroundings(2, 3, {Join::torus, 1, 0}), "efdef cabca fdefd abcab");
  EXPECT_EQ(with_surroundings(2, 3, Join::klein_top), "dfedf cabca fdefd acbac");
  EXPECT_EQ(with_surroundings(2, 3, Join::cross), "afedc fabcd cdefa dcbaf");
  EXPECT_EQ(with_surroundings(2, 2, Join::sphere), "aacb aabc bcdd cbdd");
}

Trial on_any_edge(std::mt19937_64& random, Backend backend, std::size_t longest) {
  const auto side = [&] {
    return random() % 3 == 0   ? 1 + random() % 3
           : random() % 3 == 0 ? 64 * (1 + random() % 2)
                               : 1 + random() % longest;
  };
  const std::size_t rows = side();
  Trial trial(rows, random() % 4 == 0 ? rows : side(), backend, random());
  trial.options.edge = random_edges(random);
  if (random() % 3 == 0) trial.options.rule = random_table(random);
  return trial;
}

SIMDLIFE_FOR_EACH_BACKEND(EveryEdge);

TEST_P(EveryEdge, StepsMatchTheReference) {
  std::mt19937_64 random(1);
  const Tuning eager(eager_knobs());
  for (std::size_t i = 0; i < effort(400, 60); ++i) {
    Trial trial = on_any_edge(random, GetParam(), 150);
    trial.options.tuning = &eager;
    trial.options.threads = i % 8 == 0 ? 3 : 1;
    const Options& options = trial.options;
    const Board expected = reference_result(trial.cells, 1, options);
    ASSERT_TRUE(gives(trial, expected, [&](BoardView board) { step(board, options); }));
    ASSERT_TRUE(gives(trial, expected, [&](BoardView board) {
      mark(board, options);
      shift(board, options);
    }));
    if ((options.rule.birth() & 1) == 0) {
      ASSERT_TRUE(gives(trial, expected,
                        [&](BoardView board) { reference::frontier_step(board, options); }));
    }
    const Board start = reference_result(trial.cells, 0, options);
    std::vector<std::vector<int>> nested;
    for (std::size_t r = 0; r < start.rows(); ++r)
      nested.emplace_back(start.row(r).begin(), start.row(r).end());
    game_of_life(nested, options);
    for (std::size_t r = 0; r < start.rows(); ++r)
      ASSERT_TRUE(std::ranges::equal(nested[r], expected.row(r))) << trial;
  }
}

TEST_P(EveryEdge, EachMethodMatches) {
  std::mt19937_64 random(2);
  const Tuning waves(eager_knobs());
  for (std::size_t i = 0; i < effort(250, 30); ++i) {
    Trial trial = on_any_edge(random, GetParam(), i % 8 == 0 ? 1500 : 150);
    if (i % 2 == 0) trial.options.tuning = &waves;
    const auto generations = static_cast<std::int64_t>(1 + random() % 9);
    for (const Method method : {Method::automatic, Method::rows, Method::panels, Method::folded}) {
      ASSERT_TRUE(method == Method::automatic ? evolves_right(trial, generations)
                                              : evolves_right_by(method, trial, generations));
    }
  }
}

// Rows that fill a panel's lines leave no ghost rows to hold the corners.
TEST_P(EveryEdge, TheSidesHaveTheCornersOfAFullPanel) {
  std::mt19937_64 random(7);
  const Tuning waves(eager_knobs());
  for (std::size_t i = 0; i < effort(60, 12); ++i) {
    const std::size_t cols = i % 3 == 0 ? 512 - random() % 3 : 2 + random() % 600;
    Trial trial(64 * (1 + random() % 2), cols, GetParam(), random());
    trial.options.edge =
        i % 2 == 0 ? Edges{Edge::alive, Edge::dead} : Edges{Edge::dead, Edge::alive};
    trial.options.rule = i % 5 == 0 ? random_table(random) : Rule::parse("B1357/S02468");
    trial.options.tuning = &waves;
    ASSERT_TRUE(evolves_right_by(Method::panels, trial, 9));

    const Tuning panels = forcing(Method::panels);
    trial.options.tuning = &panels;
    Board now = reference_result(trial.cells, 0, trial.options);
    std::vector<std::uint64_t> counts(4);
    changes(now, counts, trial.options);
    for (const std::uint64_t count : std::span(counts).subspan(1)) {
      const Board old = std::exchange(now, reference_result(now, 1, trial.options));
      ASSERT_EQ(count, cells_that_differ(old, now)) << trial;
    }
  }
}

TEST_P(EveryEdge, BatchesAndHistoriesMatch) {
  std::mt19937_64 random(3);
  for (std::size_t i = 0; i < effort(80, 16); ++i) {
    const std::size_t rows = 1 + random() % 12;
    const std::size_t cols = i % 4 == 0 ? 1 : 1 + random() % 12;
    constexpr std::size_t count = 70;
    const Tuning tuning = forcing(i % 2 == 0 ? Method::groups : Method::automatic);
    const Options options{.rule = i % 3 == 0 ? random_table(random) : random_rule(random),
                          .edge = random_edges(random),
                          .backend = GetParam(),
                          .tuning = &tuning};
    Board start(count, rows * cols);
    fill_random(start, 0.4, i);
    Board end = start;
    Board frames(3 * count, rows * cols);
    const auto batch = [&](Board& cells) {
      return BatchView({cells.data(), cells.rows() * cells.cols()}, cells.rows(), rows, cols);
    };
    std::vector<std::uint64_t> counts(3 * count);
    evolve_batch(batch(end), 2, options);
    trajectory(batch(start), batch(frames), 1, options);
    populations_batch(batch(start), counts, 1, options);
    for (std::size_t k = 0; k < count; ++k) {
      const Board expected = reference_result(batch(start)[k], 2, options);
      ASSERT_TRUE(same_cells(batch(end)[k], expected)) << i;
      ASSERT_TRUE(same_cells(batch(frames)[3 * k + 2], expected)) << i;
      ASSERT_EQ(counts[3 * k + 2], population(expected)) << i;
    }
  }
}

TEST_P(EveryEdge, TwistedBoardsMatch) {
  std::mt19937_64 random(4);
  for (std::size_t i = 0; i < effort(300, 40); ++i) {
    Trial trial = on_any_edge(random, GetParam(), 90);
    if (i == 0) trial.cells = Trial(2, 17'000, GetParam(), 1).cells;  // Too wide for a panel.
    trial.options.edge = random_twist(random, trial.cells.rows(), trial.cells.cols());
    PackedBoard board(trial.cells);
    evolve(board, 4, trial.options);
    ASSERT_TRUE(board == PackedBoard(reference_result(trial.cells, 4, trial.options))) << trial;
  }
}

class BoardStore : public RowStore {
 public:
  explicit BoardStore(const Board& start) : RowStore(start.rows(), start.cols()), cells(start) {}
  void read(std::size_t first, std::span<std::uint8_t> data) override {
    std::copy_n(&cells(first, 0), data.size(), data.begin());
  }
  void write(std::size_t first, std::span<const std::uint8_t> data) override {
    std::ranges::copy(data, &cells(first, 0));
  }

  Board cells;
};

TEST(Edges, RowStoresMatch) {
  std::mt19937_64 random(5);
  for (std::size_t i = 0; i < effort(40, 8); ++i) {
    Trial trial(600, 90, Backend::automatic, i);
    trial.options.edge = random_edges(random);
    trial.options.memory_limit = 36'000;
    BoardStore store(trial.cells);
    evolve(store, 40, trial.options);
    ASSERT_TRUE(same_cells(store.cells, expected_result(trial.cells, 40, trial.options))) << trial;
  }
}

TEST(Edges, ThatCannotBeAreRefused) {
  PackedBoard board(3, 4);
  const auto refusal = [&](const Edges& edges) {
    return message_of([&] { evolve(board, 1, {.edge = edges}); });
  };
  EXPECT_TRUE(mentions(refusal(Join::sphere), "must be equal"));
  EXPECT_TRUE(mentions(refusal({Join::torus, 1, 1}), "only one pair"));
  EXPECT_TRUE(mentions(refusal({Join::cross, 1, 0}), "only a torus"));
  EXPECT_TRUE(mentions(refusal({Join::klein_side, 0, 1}), "even length"));
  EXPECT_TRUE(mentions(refusal(static_cast<Edge>(7)), "not a value"));
  Board bytes(3, 3);
  EXPECT_TRUE(mentions(message_of([&] { mark(bytes, {.edge = Join::cross}); }), "cross-surface"));
}

TEST(Edges, AnEmptyBoardBetweenLiveWallsHasNotDiedOut) {
  PackedBoard board(8, 8);
  const RepeatSearch search = evolve_until_repeat(board, 1000, {.edge = Edge::alive});
  ASSERT_TRUE(search.repeat && search.generations > 0);
  EXPECT_FALSE(search.repeat->died_out);
}

}  // namespace
}  // namespace simdlife::test
