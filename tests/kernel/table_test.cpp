// Rules that are not Life-like. Random tables have no symmetry, so a mirrored sweep would show.
#include "methods.hpp"
#include "rules/table_circuit.hpp"
#include "vector/orbits.hpp"

namespace simdlife::test {
namespace {

using Random = std::mt19937_64;

SIMDLIFE_FOR_EACH_BACKEND(Tables);

TEST(Table, ComesBackFromItsRule) {
  Random random(6);
  for (std::size_t entry = 0; entry < 512; ++entry) {
    std::bitset<512> table;
    ASSERT_EQ(Rule::from_table(table.set(entry)).table(), table);
    for (std::size_t i = 0; i < 512; ++i) table[i] = random() % 2 != 0;
    ASSERT_EQ(Rule::from_table(table).table(), table);
  }
}

bool has_few_terms(const Rule& rule) {
  return detail::circuit_of(rule).cost <= detail::dearest_exceptions;
}

Rule with_entry(const Rule& rule, std::size_t entry, bool value) {
  return Rule::from_table(rule.table().set(entry, value));
}

// Each entry alone, on the block that it stands for.
TEST_P(Tables, AnEntryIsTheBlockReadAsABinaryNumber) {
  for (std::size_t entry = 0; entry < 512; ++entry) {
    const Options options{.rule = with_entry(Rule(0, 0), entry, true), .backend = GetParam()};
    Board start(12, 70);
    for (std::size_t i = 0; i < 9; ++i)
      start(4 + i / 3, 30 + i % 3) = (entry >> (8 - i) & 1) != 0 ? 1 : 0;
    Board bytes = start;
    PackedBoard bits(start);
    step(bytes, options);
    evolve(bits, 1, options);
    ASSERT_EQ(bytes(5, 31), 1) << entry;
    ASSERT_TRUE(bits == PackedBoard(bytes)) << entry;
    ASSERT_TRUE(same_cells(bytes, reference_result(start, 1, options))) << entry;
  }
}

TEST_P(Tables, AThousandMatchTheReferenceOnBytesAndInPanels) {
  Random random(14);
  std::size_t few = 0;
  const std::size_t count = effort(1000, 40);
  for (std::size_t i = 0; i < count; ++i) {
    const bool tall = i % 10 == 0;
    Trial trial(1 + random() % (tall ? 400 : 30), 1 + random() % (tall ? 20 : 200), GetParam(), i);
    trial.options.rule = random_table(random);
    few += has_few_terms(trial.options.rule) ? 1 : 0;
    const auto generations = static_cast<std::int64_t>(1 + i % 3);
    const Board expected = reference_result(trial.cells, generations, trial.options);
    const Method steps = takes(Method::decks, Cells::bytes, trial) ? Method::decks : Method::bands;
    ASSERT_TRUE(gives_by(steps, Cells::bytes, trial, generations, expected));
    ASSERT_TRUE(gives_by(Method::panels, Cells::bits, trial, generations, expected));
    ASSERT_TRUE(
        gives(trial, expected, [&](BoardView b) { evolve(b, generations, trial.options); }));
  }
  EXPECT_GT(few, count / 4);      // by terms
  EXPECT_LT(few, count * 3 / 4);  // and by lookup
}

// Each class of arrangements has code of its own, for lines and for the plane.
TEST_P(Tables, EachOrbitIsAnException) {
  Trial trial(260, 40, GetParam(), 1);
  Random random(5);
  for (std::size_t r = 0; r < 260; ++r) {
    for (auto& cell : trial.cells.row(r)) cell = random() % 8 < 1 + r / 20 % 4 * 2 ? 1 : 0;
  }
  trial.options.edge = Edge::dead;
  for (const detail::Orbit& orbit : detail::orbits.all) {
    std::bitset<512> table;
    for (const unsigned member : std::span(orbit.members, orbit.size)) table.set(member + 16);
    trial.options.rule = Rule::from_table(table);
    const detail::TableCircuit circuit = detail::circuit_of(trial.options.rule);
    ASSERT_EQ(circuit.case_count, 1);
    ASSERT_EQ(circuit.cases[0].orbits, 1);
    const Board expected = reference_result(trial.cells, 1, trial.options);
    ASSERT_GT(population(expected), 0);
    ASSERT_TRUE(gives_by(Method::panels, Cells::bits, trial, 1, expected));
    Plane plane;
    plane.paste(trial.cells);
    evolve(plane, 1, trial.options);
    ASSERT_TRUE(same_cells(plane.window({0, 0, 40, 260}), expected));
  }
}

TEST_P(Tables, MarkShiftIntsAndTheFrontierMatch) {
  Random random(1);
  for (std::size_t i = 0; i < effort(60, 6); ++i) {
    Trial trial(1 + random() % 20, 1 + random() % 150, GetParam(), i);
    trial.options.rule = with_entry(random_table(random), 0, false);
    const Board expected = reference_result(trial.cells, 1, trial.options);
    ASSERT_TRUE(gives(trial, expected, [&](BoardView board) {
      mark(board, trial.options);
      shift(board, trial.options);
    }));
    ASSERT_TRUE(
        gives(trial, expected, [&](BoardView b) { reference::frontier_step(b, trial.options); }));
    const auto nested = [](const Board& board) {
      std::vector<std::vector<int>> rows(board.rows());
      for (std::size_t r = 0; r < rows.size(); ++r)
        rows[r].assign(board.row(r).begin(), board.row(r).end());
      return rows;
    };
    auto rows = nested(reference_result(trial.cells, 0, trial.options));
    game_of_life(rows, trial.options);
    ASSERT_EQ(rows, nested(expected)) << trial;
  }
}

TEST_P(Tables, TheLongestLinesMatch) {
  Random random(2);
  for (const std::size_t rows : {8192U, 20'000U}) {
    Trial trial(rows, 9, GetParam(), rows);
    trial.options.rule = random_table(random);
    ASSERT_TRUE(evolves_right_by(Method::panels, trial, 2));
  }
}

// By eights, in groups, too wide for a group, and with a rule for each board.
TEST_P(Tables, BatchesAndTrajectoriesMatch) {
  Random random(3);
  const Tuning tuning(eager_knobs());
  for (std::size_t i = 0; i < effort(24, 8); ++i) {
    const std::size_t count = i % 4 == 3 ? 9 : effort(520, 70);
    const std::size_t rows = 3 + i % 3;
    const std::size_t cols = i % 4 == 3 ? 170 : 4 + i % 7;
    const std::int64_t generations = i % 4 == 0 ? 1 : 6;
    Trial trial(count, rows * cols, GetParam(), i);
    trial.placement.gap = 0;
    trial.options.rule = random_table(random);
    trial.options.tuning = &tuning;
    std::vector<Rule> rules(count, trial.options.rule);
    if (i % 4 == 2)
      std::ranges::generate(rules,
                            [&] { return random() % 2 == 0 ? Rule() : random_table(random); });
    Board expected = trial.cells;
    for (std::size_t k = 0; k < count; ++k) {
      const BoardView board(expected.row(k), rows, cols);
      paste(reference_result(board, generations, {.rule = rules[k], .edge = trial.options.edge}),
            board, 0, 0);
    }
    ASSERT_TRUE(gives(trial, expected, [&](BoardView all) {
      const BatchView batch({all.data(), count * rows * cols}, count, rows, cols);
      i % 4 == 2 ? evolve_batch(batch, generations, rules, trial.options)
                 : evolve_batch(batch, generations, trial.options);
    }));
    if (i % 4 == 2) continue;
    Board frames(count, 2 * rows * cols);
    trajectory(BatchView({trial.cells.data(), count * rows * cols}, count, rows, cols),
               BatchView({frames.data(), 2 * count * rows * cols}, 2 * count, rows, cols),
               generations, trial.options);
    for (std::size_t k = 0; k < count; ++k) {
      ASSERT_TRUE(std::ranges::equal(frames.row(k).subspan(rows * cols), expected.row(k))) << trial;
    }
  }
}

// A torus too large for the cells to go round shows the true states, and the background.
TEST_P(Tables, ThePlaneHoldsWhatDiffersFromTheBackground) {
  Random random(4);
  for (std::size_t i = 0; i < effort(120, 12); ++i) {
    const Rule rule = i % 3 == 0 ? random_rule(random) : random_table(random);
    const bool b0 = rule.table()[0];
    const bool s8 = rule.table()[511];
    Board soup(35, 35);
    fill_random(soup, 0.4, i);
    Plane plane;
    plane.paste(soup, {-17, -17});
    // Runs of either parity follow each other, and once the parity jumps.
    for (const std::int64_t generations : {3, 4, 1, 5}) {
      if (generations == 1) plane.set_generation(-6);
      const Rect area{-32, -32, 65, 65};
      Board truth = plane.window(area);
      const auto differ = [&](bool background) {
        for (auto& cell : std::span(truth.data(), 65 * 65)) cell ^= background ? 1 : 0;
      };
      differ(b0 && (s8 || plane.generation() % 2 != 0));
      truth = reference_result(truth, generations, {.rule = rule, .edge = Edge::wrap});
      differ(truth(0, 0) != 0);
      evolve(plane, generations, {.rule = rule, .backend = GetParam()});
      ASSERT_TRUE(same_cells(plane.window(area), truth)) << rule.to_string();
      ASSERT_EQ(population(plane), population(truth));
    }
  }
}

// Day & Night is its own complement, so this rule shows the same cells on a flashing background.
TEST(Table, ADeathUnderB0IsFoundAtItsGeneration) {
  std::size_t late_deaths = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Board soup(24, 24);
    fill_random(soup, 0.55, seed);
    Plane steady;
    steady.paste(soup);
    Plane flashing = steady;
    const RepeatSearch known =
        evolve_until_repeat(steady, 1000, {.rule = Rule::parse("DayAndNight")});
    if (!known.repeat || !known.repeat->died_out) continue;
    late_deaths += known.generations > 128 ? 1 : 0;
    EXPECT_EQ(
        evolve_until_repeat(flashing, 1000, {.rule = Rule::parse("B01245/S0125")}).generations,
        known.generations);
  }
  EXPECT_GT(late_deaths, 0);
}

// This rule complements every cell, so the same cells differ from a background that flashes.
TEST(Table, ARepeatOnThePlaneHasTheSameBackground) {
  const Options options{.rule = Rule::parse("B012345678/S")};
  Plane plane;
  plane.set({3, 4});
  EXPECT_EQ(evolve_until_repeat(plane, 10, options).repeat, Repeat{2});
  EXPECT_TRUE(plane.get({3, 4}));
  Plane empty;
  EXPECT_EQ(evolve_until_repeat(empty, 10, options).repeat, Repeat{.died_out = true});
}

}  // namespace
}  // namespace simdlife::test
