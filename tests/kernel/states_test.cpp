// Generations and Larger than Life, held to the reference, and that to known answers.
#include <vector>

#include "methods.hpp"

namespace simdlife::test {
namespace {

Rule random_reach(std::mt19937_64& random, int range) {
  const auto number = [&](int below) {
    return static_cast<int>(random() % static_cast<unsigned>(below));
  };
  const int shape = number(4) % 3;
  const int cells = shape == 0 ? 4 * range * (range + 1) : 2 * range * (range + 1);
  std::string text =
      "R" + std::to_string(range) + ",C" + std::to_string(number(2) == 0 ? 2 : 3 + number(254));
  const int most = number(2) == 0 ? 1 : 4;
  for (const char* part : {",S", ",B"}) {
    text += part;
    for (int i = 0, count = most == 1 ? 1 : number(most); i < count; ++i) {
      // A soup's counts lie near a quarter or a half.
      const int first =
          std::clamp(cells / (2 + 2 * number(2)) + number(2 * range + 1) - 2 * range, 0, cells);
      text += (i == 0 ? "" : ",") + std::to_string(first) + "-" +
              std::to_string(std::min(cells, first + number(3 * range)));
    }
  }
  return Rule::parse(text + ",N" + "MNC"[shape]);
}

Trial with_states(std::mt19937_64& random, Backend backend, std::size_t longest, int range) {
  const auto side = [&] {
    return random() % 4 == 0 ? 1 + random() % 3 : random() % 6 == 0 ? 64 : 1 + random() % longest;
  };
  const std::size_t rows = side();
  Trial trial(rows, random() % 4 == 0 ? rows : side(), backend, random());
  Options& options = trial.options;
  const int states = std::array{3, 4, 5, 17, 129, 256}[random() % 6];
  options.rule = range != 0
                     ? random_reach(random, range)
                     : (random() % 3 == 0 ? random_table : random_rule)(random).with_states(states);
  options.edge = random_edges(random);
  if (range <= 1 && random() % 4 == 0) {
    options.edge = random_twist(random, rows, trial.cells.cols());
    if (random() % 2 == 0) options.rule = options.rule.with_states(2);
  }
  const auto count = static_cast<unsigned>(options.rule.states());
  for (std::uint8_t& cell : std::span(trial.cells.data(), rows * trial.cells.cols())) {
    const auto state =
        random() % 4 == 0 ? (random() % 2 == 0 ? count - 1 : random() % count) : random() % 2;
    cell = static_cast<std::uint8_t>(count == 2 ? random() : state);
  }
  return trial;
}

Board after(Board board, std::int64_t generations, const Options& options) {
  for (std::uint8_t& cell : std::span(board.data(), board.rows() * board.cols()))
    cell = static_cast<std::uint8_t>(cell % options.rule.states());
  for (; generations > 0; --generations) reference::step(board, options);
  return board;
}

TEST(States, RulesAreReadInEachSpelling) {
  const std::vector<std::pair<std::vector<const char*>, const char*>> cases{
      {{"B2/S345/C4", "g4b2s345", "s345/b2/4", "Star Wars"}, "345/2/4"},
      {{"B2/S/C3", "Brian's Brain"}, "/2/3"},
      {{"B2-a/S12/256"}, "12/2-a/256"},
      {{"B2/S34/C5H", "g5b2s34h"}, "34/2/5H"},
      {{"MAPAAD//w==/3"}, "MAPAAD//w/3"},
      {{"R5,C2,S33-57,B34-45", "r5, c0, s33-40,38-57, b34-45, nm", "5,34,45,34,58",
        "R5,C1,M0,S33..57,B34..45,NM"},
       "R5,C0,M1,S34..58,B34..45,NM"},
      {{"R2,C3,S8,1-2,3,B,NC"}, "R2,C3,S1-3,8,B,NC"},
      {{"R2,C2,S2-3,B"}, "R2,C0,M1,S3..4,B25..25,NM"},
      {{"R500,C2,S0-5,1002000,B1002000"}, "R500,C2,S0-5,1002000,B1002000"},
      {{"R8,C2,S0,B3,288"}, "R8,C2,S0,B3,288"},
      {{"R1,C2,S0,B4,NN"}, "R1,C0,M1,S1..1,B4..5,NN"}};
  for (const auto& [spellings, canonical] : cases) {
    EXPECT_EQ(Rule::parse(canonical).to_string(), canonical);
    for (const char* text : spellings) EXPECT_EQ(Rule::parse(text), Rule::parse(canonical)) << text;
  }
  const Rule rule = Rule::parse("R7,C20,S1,B2");
  EXPECT_EQ(std::tuple(rule.states(), rule.range(), rule.is_classic()), std::tuple(20, 7, false));
}

TEST(States, TheReferenceHasKnownAnswers) {
  Board brain = drawn({"....", ".OO.", "...."});
  reference::step(brain, {Rule::parse("/2/3")});
  EXPECT_TRUE(std::ranges::equal(std::span(brain.data(), 12),
                                 std::array{0, 1, 1, 0, 0, 2, 2, 0, 0, 1, 1, 0}));
  for (const auto& [shape, cells] : {std::pair{"M", 48U}, {"N", 24U}, {"C", 36U}}) {
    Board board(9, 9);
    board(4, 4) = 1;
    reference::step(board, {Rule::parse(std::string("R3,C2,S,B1,N") + shape)});
    EXPECT_EQ(population(board), cells);
  }
}

SIMDLIFE_FOR_EACH_BACKEND(EveryState);

TEST_P(EveryState, StepsMatchTheReference) {
  std::mt19937_64 random(1);
  const Tuning eager(eager_knobs());
  for (std::size_t i = 0; i < effort(240, 40); ++i) {
    const int range = std::array{0, 0, 1, 2, 7, 8, 0, 12}[i % 8];
    Trial trial = with_states(random, GetParam(), range > 2 ? 70 : 200, range);
    trial.options.tuning = &eager;
    trial.options.threads = i % 5 == 0 ? 3 : 1;
    ASSERT_TRUE(gives(trial, after(trial.cells, 1, trial.options),
                      [&](BoardView board) { step(board, trial.options); }));
  }
}

// A full torus has the same count everywhere, so one cell's change shows its whole neighbourhood.
TEST_P(EveryState, LongRangesCountEveryCell) {
  for (const int range : {127, 128, 181, 500}) {
    for (const char shape : {'M', 'N'}) {
      if (shape == 'N' && range > 181) continue;
      const int all = (shape == 'M' ? 4 : 2) * range * (range + 1);
      const auto cols = 2 * static_cast<std::size_t>(range) + 9;
      Board board(shape == 'M' ? cols : 1, cols);
      fill_random(board, 1, 0);
      board(0, 2) = 0;
      const std::string rule =
          "R" + std::to_string(range) + ",C2,S" + std::to_string(all) + ",B,N" + shape;
      step(board, {Rule::parse(rule), Edge::wrap, GetParam()});
      EXPECT_EQ(population(board), shape == 'M' ? cols * cols - (cols - 8) * (cols - 8) : 8)
          << rule;
    }
  }
}

TEST_P(EveryState, LongRunsMatchTheReference) {
  std::mt19937_64 random(2);
  for (std::size_t i = 0; i < effort(80, 16); ++i) {
    const Trial trial = with_states(random, GetParam(), i % 8 == 1 ? 140 : 70, i % 8 == 0 ? 2 : 0);
    const auto generations = static_cast<std::int64_t>(10 + random() % 8);
    ASSERT_TRUE(gives(trial, after(trial.cells, generations, trial.options),
                      [&](BoardView board) { evolve(board, generations, trial.options); }));
  }
}

TEST_P(EveryState, ABoardTooTallForATablesLineMatchesItsSteps) {
  const Options options{.rule = Rule::parse("B2-a/S12").with_states(3), .backend = GetParam()};
  Board board(20'000, 64);
  fill_random(board, 0.4, 1);
  Board expected = board;
  for (int i = 0; i < 12; ++i) step(expected, options);
  evolve(board, 12, options);
  EXPECT_TRUE(board == expected);
}

TEST_P(EveryState, BatchesAndHistoriesMatchSingleBoards) {
  const std::vector rules{Rule::parse("345/2/4"), Rule(), Rule::parse("R2,C3,S5-9,B6-8")};
  const std::vector<std::int64_t> counts{14, 3, 5};
  const Options options{rules[0], {Edge::mirror, Edge::wrap}, GetParam(), 2};
  Board start(60, 33);
  fill_random(start, 0.4, 3);
  Board cells = start;
  const BatchView batch({cells.data(), 60 * 33}, 3, 20, 33);
  std::vector<std::uint64_t> alive(6);
  std::vector<std::uint64_t> changed(9);
  Board film(120, 33);
  const BatchView frames({film.data(), 120 * 33}, 6, 20, 33);
  populations_batch(batch, alive, 13, rules, options);
  changes_batch(batch, changed, options, rules);
  trajectory(batch, frames, 13, options);
  evolve_batch(batch, counts, rules, options);
  for (std::size_t i = 0; i < 3; ++i) {
    const Board own(ConstBoardView(start).part({0, 20 * static_cast<std::int64_t>(i), 33, 20}));
    const Options alone{rules[i], options.edge};
    EXPECT_TRUE(same_cells(batch[i], after(own, counts[i], alone)));
    EXPECT_TRUE(same_cells(frames[2 * i + 1], after(own, 13, options)));
    const Board late = after(own, 13, alone);
    EXPECT_EQ(alive[2 * i + 1], 660 - std::count(late.data(), late.data() + 660, 0));
    EXPECT_EQ(changed[3 * i + 2], cells_that_differ(after(own, 1, alone), after(own, 2, alone)));
  }
}

TEST(States, BadBytesAndCallsOnBitsAreRefused) {
  const Options options{Rule::parse("/2/3")};
  Board board(30, 70);
  fill_random(board, 0.5, 1);
  board(29, 68) = 3;
  const Board before = board;
  EXPECT_TRUE(mentions(message_of([&] { step(board, options); }), "row 29, column 68 is 3"));
  EXPECT_TRUE(mentions(message_of([&] { evolve(board, 20, options); }), "from 0 to 2"));
  EXPECT_TRUE(mentions(message_of([&] {
                         evolve_batch({{board.data(), 2100}, 3, 10, 70}, 1, options);
                       }),
                       "board 2, row 9"));
  PackedBoard bits(4, 4);
  Plane plane;
  for (const std::function<void()>& call : std::vector<std::function<void()>>{
           [&] { mark(board, options); }, [&] { evolve(bits, 1, options); },
           [&] { evolve(plane, 1, options); }, [&] { evolve_until_repeat(board, 9, options); },
           [&] { evolve_until_settled(board, 9, options); }, [&] { (void)census(1, 0, options); },
           [&] { (void)objects(plane, options); },
           [&] { reference::frontier_step(board, options); }}) {
    EXPECT_TRUE(mentions(message_of(call), "Generations rule /2/3"));
  }
  EXPECT_TRUE(mentions(message_of([&] {
                         step(board, {Rule::parse("Bosco"), Edges::Join::cross});
                       }),
                       "twisted"));
  EXPECT_EQ(board, before);
}

}  // namespace
}  // namespace simdlife::test
