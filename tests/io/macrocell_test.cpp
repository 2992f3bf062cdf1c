// Macrocell as a tree: opening, writing and drawing what cannot be expanded.
#include <algorithm>
#include <random>
#include <sstream>
#include <string>

#include <gtest/gtest.h>

#include "patterns.hpp"
#include "scratch.hpp"

namespace simdlife::test {
namespace {

using io::Format;

constexpr const char* solid_leaf =
    "********$********$********$********$********$********$********$********$";

template <class Error, class Work>
void expect_refusal(const std::string& cause, Work work) {
  try {
    work();
    ADD_FAILURE() << "no refusal with: " << cause;
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
  }
}

io::Pattern random_board(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::size_t rows = 1 + random() % (seed % 3 == 0 ? 17 : 150);
  Board board(rows, 1 + random() % (seed % 2 == 0 ? 17 : 150));
  fill_random(board, static_cast<double>(seed % 11) / 10, seed);
  const Rect area{static_cast<std::int64_t>(random() % 200) - 100, -40,
                  static_cast<std::int64_t>(board.cols()), static_cast<std::int64_t>(rows)};
  return {.cells = PackedBoard(board),
          .bounds = io::Bounds{area, seed % 2 == 0 ? Edge::dead : Edge::wrap},
          .rule = Rule::parse("B36/S23"),
          .generation = static_cast<std::int64_t>(seed),
          .name = "a\n4 0 0 0 0",
          .author = "Guy",
          .comments = {"R B2/S", "", "G 5"}};
}

TEST(MacrocellTree, KeepsWhatRleKeepsFromEveryHolder) {
  for (std::uint64_t seed = 0; seed < 66; ++seed) {
    SCOPED_TRACE(seed);
    const io::Pattern board = random_board(seed);
    const std::string rle = written(board, Format::rle);
    io::Pattern placed = board;
    placed.cells = io::to_runs(io::to_plane(board));
    io::Universe plane = parsed(rle, {.infinite = true});
    io::Universe hashed = plane;
    plane.evolve(1, {.algorithm = Algorithm::tiles});
    hashed.evolve(1, {.algorithm = Algorithm::hashlife});
    EXPECT_EQ(as(plane, Format::mc), as(hashed, Format::mc));
    for (const io::Universe& universe :
         {io::Universe(board), io::Universe(placed), parsed(rle, {.infinite = true}), plane}) {
      const std::string text = as(universe, Format::mc);
      EXPECT_EQ(as(parsed(text), Format::rle), as(universe, Format::rle));
      EXPECT_EQ(written(parse(text), Format::rle), as(universe, Format::rle));
      EXPECT_EQ(written(universe.to_pattern(), Format::mc), text);
    }
  }
}

TEST(MacrocellTree, IsWrittenAsGollyNeedsIt) {
  // A root that is a leaf would be empty there, and a longer line would be cut.
  for (const char* cell : {"o!", "x = 1, y = 1, rule = B3/S23:P1,1\no!", "[[1]]"}) {
    const std::string text = as(parsed(cell), Format::mc);
    EXPECT_GE(std::stoi(text.substr(text.rfind('\n', text.size() - 2))), 4);
  }
  std::istringstream lines(written({.comments = {std::string(30'000, 'x')}}, Format::mc));
  for (std::string line; std::getline(lines, line);) EXPECT_LT(line.size(), 10'000);
}

TEST(MacrocellTree, OpensAsItIsRead) {
  for (const std::string& text :
       {std::string("[M2]\n"), std::string("[M2]\n.*$\n"),
        std::string("[M2]\n*$\n999999999999 0 0 0 0\n4 0 1 1 0\n"),
        std::string("[M2]\n#R LifeHistory\n1 1 2 3 6\n2 0 1 1 0\n"
                    "3 2 0 2 0\n4 3 3 0 3\n"),
        macrocell("*$", 99, "n000") + "100 0 0 0 97\n",
        "[M2]\n#R B3/S23:T40,40\n" + macrocell(".**$*$", 5, "n0nn").substr(5)}) {
    for (const io::ReadOptions& options :
         {io::ReadOptions{}, io::ReadOptions{.size = io::Size{50, 60}},
          io::ReadOptions{.infinite = true}, io::ReadOptions{.memory_limit = 20'000}}) {
      const io::Pattern pattern = parse(text, options);
      const io::Universe universe = parsed(text, options);
      EXPECT_EQ(as(universe, Format::rle), written(pattern, Format::rle)) << text;
      EXPECT_EQ(universe.warnings(), pattern.warnings);
    }
  }
}

TEST(MacrocellTree, HoldsMoreThan64BitsOfCells) {
  const io::Universe solid = parsed(macrocell(solid_leaf, 62, "nnnn"));
  constexpr std::int64_t half = std::int64_t{1} << 61;
  EXPECT_EQ(solid.exact_population(), Count(std::uint64_t{1} << 60, 0));
  EXPECT_THROW(static_cast<void>(solid.population()), std::overflow_error);
  EXPECT_EQ(solid.bounding_box(), (Rect{-half, 1 - half, 2 * half, 2 * half}));
  EXPECT_EQ(solid.algorithm(), Algorithm::hashlife);
  EXPECT_EQ(parsed(as(solid, Format::mc)).exact_population(), solid.exact_population());
  EXPECT_EQ(solid.draw({-half, 1 - half, 2 * half, 2 * half}, half).shades,
            std::vector<std::uint8_t>(4, io::Picture::brightest));
}

TEST(MacrocellTree, ReachesThePlanesCorners) {
  constexpr std::int64_t last = Plane::max_coordinate;
  std::string text = "[M2]\n.*$\n$$$$$$.......*$\n";
  for (int level = 4; level < 63; ++level) {
    text += std::to_string(level) + " " + std::to_string(2 * level - 7) + " 0 0 0\n";
    text += std::to_string(level) + " 0 0 0 " + std::to_string(2 * level - 6) + "\n";
  }
  const io::Universe corners = parsed(as(parsed(text + "63 119 0 0 120\n"), Format::mc));
  const Rect all{-last, -last, 2 * last + 1, 2 * last + 1};
  EXPECT_EQ(corners.bounding_box(), all);
  EXPECT_EQ(corners.draw(all, last + 1).shades, (std::vector<std::uint8_t>{4, 0, 0, 4}));
#if !defined(SIMDLIFE_WITHOUT_PNG)
  EXPECT_EQ(as(corners, Format::png).substr(1, 3), "PNG");
#endif
  expect_refusal<std::out_of_range>("format mc", [&] { as(corners, Format::life106); });
}

TEST(MacrocellTree, BadTreesAreRefused) {
  const auto refused = [](const std::string& text, const std::string& cause) {
    expect_refusal<io::ParseError>(cause, [&] { parsed(text); });
  };
  refused("[M2]\n*$\n4 0 0 0 2\n", "before it is defined");
  refused("[M2]\n*$\n4 0 0 0 3\n*$\n", "before it is defined");
  refused(macrocell("*$", 63, "n000"), "too deep");
  refused(macrocell("*$", 64, "000n"), "too deep");
  refused(macrocell("*$", 5000, "nnnn"), "too deep");
}

TEST(MacrocellTree, WhatCannotBeExpandedIsRefusedByName) {
  const io::Universe diagonal = parsed(macrocell("*$", 50, "n00n"));
  expect_refusal<io::OptionError>("format mc", [&] { static_cast<void>(diagonal.to_pattern()); });
  for (const Format format : {Format::rle, Format::life106, Format::cells, Format::npy}) {
    expect_refusal<io::OptionError>("format mc", [&] { as(diagonal, format); });
  }
  // 2^13 squares of 256 bytes.
  const std::string shorter = macrocell("*$", 18, "n00n");
  EXPECT_NO_THROW(as(parsed(shorter, {.memory_limit = 1 << 21}), Format::rle));
  EXPECT_THROW(as(parsed(shorter, {.memory_limit = (1 << 21) - 1}), Format::rle), io::OptionError);

  std::string pairs = "#Life 1.06\n";
  for (int y = 0; y < 2000; ++y) {
    for (const char* x : {"-999999999999999999 ", "999999999999999999 "}) {
      pairs += x + std::to_string(y) + "\n";
    }
  }
  const io::Universe apart = parsed(as(parsed(pairs), Format::mc));
  EXPECT_EQ(as(apart, Format::life106), pairs);
  expect_refusal<io::OptionError>("format mc", [&] { as(apart, Format::rle); });
}

TEST(MacrocellTree, IsDrawnInTheShadesOfItsCells) {
  const io::Universe cells = parsed(written(random_board(5), Format::rle), {.infinite = true});
  const io::Universe tree = parsed(as(cells, Format::mc));
  for (const std::int64_t side : {1, 2, 3, 7, 64, 1000}) {
    EXPECT_EQ(tree.draw({-60, -33, 101, 95}, side).shades,
              cells.draw({-60, -33, 101, 95}, side).shades);
  }
  // The counts come in several bands.
  EXPECT_EQ(tree.draw({-90'000, -70, 180'001, 131}, 3).shades,
            cells.draw({-90'000, -70, 180'001, 131}, 3).shades);
}

TEST(MacrocellTree, ANameThatEndsInGzIsCompressed) {
  const Scratch files;
  Board soup(700, 1100);
  fill_random(soup, 0.5, 1);
  const io::Pattern pattern{.cells = PackedBoard(soup)};
  for (const char* name : {"a.mc.gz", "a.RLE.GZ", "a.pbm.gz"}) {
    io::write(pattern, files / name);
    EXPECT_EQ(files.get(name).substr(0, 2), "\x1f\x8b");
    const io::Pattern again = io::read(files / name);
    EXPECT_EQ(again.format, io::format_of_extension(name));
    EXPECT_EQ(io::to_board(again), PackedBoard(soup));
  }
}

}  // namespace
}  // namespace simdlife::test
