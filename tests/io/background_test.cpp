// B0 on a board: a pattern file is relative to Golly's background, and a grid is literal.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "patterns.hpp"
#include "scratch.hpp"

namespace simdlife::test {
namespace {

std::string cells_after(io::Universe universe, std::int64_t generations,
                        const io::RunOptions& options = {}) {
  universe.evolve(generations, options);
  return live_cells(universe.to_pattern());
}

// Small boards under random B0 rules, of both edges and both parities, with and without S8.
template <class Check>
void for_b0_soups(Check check) {
  std::mt19937 random(22);
  const auto below = [&](unsigned end) { return static_cast<unsigned>(random() % end); };
  for (unsigned trial = 0; trial < 64; ++trial) {
    const unsigned birth = below(512) | 1U;
    const Rule rule(birth, below(256) | (trial % 8 < 2 ? 256U : 0U));
    std::string text = "#CXRLE Pos=-2,-2 Gen=" + std::to_string(below(4)) + "\n#R " +
                       rule.to_string() + (trial % 2 == 0 ? ":T" : ":P") + "5,4\n";
    for (int cell = 1; cell <= 20; ++cell) {
      text += below(2) == 0 ? 'b' : 'o';
      if (cell % 5 == 0) text += '$';
    }
    SCOPED_TRACE(text);
    check(parsed(text + "!"));
  }
}

// The cells are bgolly's.
TEST(Background, APatternFileRunsAsInGolly) {
  const auto glider = [](const std::string& rule) {
    return parsed("#CXRLE Pos=-4,-4\nx = 3, y = 3, rule = " + rule + "\nbo$2bo$3o!");
  };
  const auto runs_after = [&](const std::string& rule, std::int64_t generations) {
    io::Universe universe = glider(rule);
    universe.evolve(generations);
    const std::string text = as(universe, io::Format::rle);
    return text.substr(text.rfind('\n', text.size() - 2) + 1);
  };
  EXPECT_EQ(runs_after("B0123478/S01234678:P8,8", 2), "2bo$obo$b2o!\n");
  EXPECT_EQ(runs_after("B03/S23:P8,8", 1), "4o$bobo$o2bo$ob2o!\n");
  EXPECT_EQ(runs_after("B03/S23:P8,8", 2), "o$o!\n");
  EXPECT_EQ(runs_after("B03/S23:T8,8", 1), "4o$bobo3bo$o2bo3bo$ob2o3bo4$3o!\n");
  EXPECT_EQ(runs_after("B03/S23:T8,8", 2), "o$obo$obo5$bo!\n");
  io::Universe sized = parsed(
      "bo$2bo$3o!",
      {.rule = Rule::parse("B0123478/S01234678"), .size = io::Size{20, 20}, .edge = Edge::wrap});
  sized.evolve(4);
  EXPECT_EQ(sized.population(), 5);
  EXPECT_TRUE(sized.is_relative());
}

TEST(Background, AGridStaysLiteral) {
  io::Universe grid = parsed("[[0,0,0],[0,0,0]]", {.rule = Rule::parse("B0/S")});
  grid.evolve(1);
  EXPECT_EQ(grid.population(), 6);
  EXPECT_FALSE(grid.is_relative());
}

TEST(Background, EveryWayToRunAgrees) {
  for_b0_soups([](const io::Universe& start) {
    const std::string expected = cells_after(start, 7, {.reference = true});
    EXPECT_EQ(cells_after(start, 7), expected);
    io::Universe part = start;
    part.evolve(3);
    for (const io::Format format : {io::Format::rle, io::Format::cells, io::Format::mc}) {
      EXPECT_EQ(cells_after(parsed(as(part, format)), 4), expected);
    }
  });
}

TEST(Background, AConversionKeepsTheMeaningOrIsRefused) {
  for_b0_soups([](io::Universe pattern) {
    const Edges edge = pattern.bounds().value_or(io::Bounds{}).edge;
    const io::ReadOptions same{.rule = pattern.rule(), .edge = edge};
    if (edge == Edge::dead) {
      EXPECT_THROW(as(pattern, io::Format::json), io::OptionError);
      EXPECT_THROW(written(pattern.to_pattern(), io::Format::pbm), io::OptionError);
      EXPECT_THROW(static_cast<void>(io::to_board(pattern.to_pattern())), io::OptionError);
      EXPECT_THROW(as(parsed("[[0,1]]", same), io::Format::rle), io::OptionError);
      return;
    }
    io::Universe grid = parsed(as(pattern, io::Format::json), same);
    for (int step = 0; step < 3; ++step, grid.evolve(1), pattern.evolve(1)) {
      const std::string expected = as(grid, io::Format::csv);
      EXPECT_EQ(as(pattern, io::Format::csv), expected);
      EXPECT_EQ(written(pattern.to_pattern(), io::Format::csv), expected);
      EXPECT_EQ(io::to_board(pattern.to_pattern()), io::to_board(grid.to_pattern()));
      EXPECT_EQ(as(parsed(as(grid, io::Format::rle)), io::Format::csv), expected);
    }
  });
}

TEST(Background, FramesAndABoardOnTheDiskAreConverted) {
  const io::ReadOptions torus{.rule = Rule::parse("B03/S23"), .edge = Edge::wrap};
  io::Universe pattern = parsed("#R B3/S23:T600,600\nbo$2bo$3o!", torus);
  const Scratch files;
  pattern.write(files / "grid.pbm");
  const auto frames = [](io::Universe universe) {
    std::ostringstream npy;
    universe.evolve_and_write(2, npy, {}, {.format = io::Format::npy, .all_frames = true});
    return npy.str();
  };
  EXPECT_TRUE(frames(pattern) == frames(io::Universe::open(files / "grid.pbm", torus)));
  io::ReadOptions tight = torus;
  tight.memory_limit = 40'000;
  io::Universe large = io::Universe::open(files / "grid.pbm", tight);
  ASSERT_TRUE(large.is_on_disk());
  large.evolve(1, {.memory_limit = 1 << 20});
  pattern.evolve(1);
  EXPECT_TRUE(as(large, io::Format::rle) == as(pattern, io::Format::rle));
}

TEST(Background, SearchesCountTheBackgroundInTheState) {
  for_b0_soups([](const io::Universe& start) {
    const bool alternates = (start.rule().survival() >> 8U) == 0;
    std::map<std::pair<std::string, bool>, std::int64_t> seen;
    std::vector<std::string> states;
    std::int64_t first = 0;
    for (io::Universe now = start;; now.evolve(1)) {
      const auto count = static_cast<std::int64_t>(states.size());
      states.push_back(live_cells(now.to_pattern()));
      const auto [then, is_new] =
          seen.try_emplace({states.back(), alternates && count % 2 != 0}, count);
      first = then->second;
      if (!is_new || states.back().empty()) break;
    }
    const auto last = static_cast<std::int64_t>(states.size()) - 1;
    const auto state = [&](std::int64_t count) { return states[static_cast<std::size_t>(count)]; };
    for (const std::int64_t most : {first / 2, last - 1, last, last + 9}) {
      if (most < 1) continue;
      io::Universe searched = start;
      const RepeatSearch found = searched.evolve_until_repeat(most);
      EXPECT_EQ(found.generations, std::min(most, last));
      EXPECT_EQ(live_cells(searched.to_pattern()), state(std::min(most, last)));
      ASSERT_EQ(found.repeat.has_value(), most >= last);
      if (found.repeat) {
        EXPECT_EQ(*found.repeat, (Repeat{.period = std::max<std::int64_t>(last - first, 1),
                                         .died_out = last == first}));
      }
      io::Universe settled = start;
      EXPECT_EQ(settled.evolve_until_settled(most).has_value(), most >= first);
      EXPECT_EQ(settled.generation() - start.generation(), std::min(most, first));
      EXPECT_EQ(live_cells(settled.to_pattern()), state(std::min(most, first)));
    }
    constexpr std::int64_t far = 1'000'000'000'001;
    EXPECT_EQ(cells_after(start, far),
              last == first ? "" : state(first + (far - first) % (last - first)));
  });
}

}  // namespace
}  // namespace simdlife::test
