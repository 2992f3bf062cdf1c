// Plaintext, Life 1.05 and 1.06, macrocell and apgcode, and telling the formats apart.
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "patterns.hpp"
#include "scratch.hpp"

namespace simdlife::test {
namespace {

using io::Format;

std::string cells_of(const std::string& text, const io::ReadOptions& options = {}) {
  return live_cells(parse(text, options));
}

TEST(Plaintext, RowsAndComments) {
  const auto pattern = parse("!Name: Two\n\n!Author: Someone\n!note\n  .O \n\n  *.o");
  EXPECT_EQ(live_cells(pattern), "1,0 0,2 2,2");
  EXPECT_EQ(pattern.name, "Two");
  EXPECT_EQ(pattern.author, "Someone");
  EXPECT_EQ(pattern.comments, std::vector<std::string>{"note"});
  EXPECT_TRUE(pattern.warnings.empty());
  EXPECT_EQ(parse(" O.\nOO").warnings.size(), 1U);
  EXPECT_EQ(cells_of(std::string(2'000'000, '.') + "O"), "2000000,0");
  EXPECT_EQ(cells_of("O..\n..O", {.size = io::Size{9, 9}}), "-1,-1 1,0");
  expect_error(".O\n.X\n", 2, "'X'");
  expect_error("!\nO .O\n", 2, "spaces");
  expect_error("OOO", 1, "outside the 2x2", {.size = io::Size{2, 2}});
  expect_error("#Life 1.06\n#R Life:T4\n9 9\n0 0\n0 1\n", 3, "(9, 9) lies outside the 4x4");
  expect_error("#Life 1.05\n#P 0 0\n***\n*\n", 3, "outside the 4x4", {.size = io::Size{4, 4}});
}

TEST(Life105, BlocksMayOverlapAndComeInAnyOrder) {
  EXPECT_EQ(cells_of("#P 1 5\n***\n#P 0 5\n**..*\n#P\n*\n#P 2 5\n*"), "0,0 0,5 1,5 2,5 3,5 4,5");
  EXPECT_EQ(parse("#Life 1.05\n#R 23/36\n*").rule, Rule::parse("B36/S23"));
  EXPECT_EQ(parse("#Life 1.05\n#R B234\n*").rule, Rule::parse("B234/S"));
  expect_error("#Life 1.05\n#P 1\n*", 2, "position");
  expect_error("#Life 1.05\n*\n*?", 3, "'?'");
  expect_error("#Life 1.05\n#R 23/3/300\n*", 2, "256 states");
  expect_error("#P 1000000000000000000 0\n**", 2, "10^18");
}

TEST(Life106, ShuffledAndRepeatedCellsAreSorted) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    std::mt19937_64 random(seed);
    std::set<std::pair<int, int>> cells;
    std::string text = "#Life 1.06\n";
    for (auto count = random() % 300; count > 0; --count) {
      const int x = static_cast<int>(random() % 20) - 10;
      const int y = static_cast<int>(random() % 20) - 10;
      cells.emplace(y, x);
      text += std::to_string(x) + " " + std::to_string(y) + "\n";
    }
    std::string expected;
    for (const auto& [y, x] : cells) {
      expected += (expected.empty() ? "" : " ") + std::to_string(x) + "," + std::to_string(y);
    }
    EXPECT_EQ(cells_of(text), expected) << "seed " << seed;
  }
}

TEST(Life106, Faults) {
  expect_error("#Life 1.06\n1 2\n3\n", 3, "two whole numbers");
  expect_error("#Life 1.06\n1 2 3\n", 2, "two whole numbers");
  expect_error("-1 1000000000000000001\n", 1, "10^18");
  std::string descending;
  for (int y = 1000; y > 0; --y) {
    descending += "-1 " + std::to_string(y) + "\n";
  }
  expect_error(descending, 34, "memory", {.memory_limit = 2000});
}

TEST(Macrocell, QuartersRuleAndGeneration) {
  const auto pattern = parse("[M2]\n#R B36/S23\n#G 12\n*$\n$.......*$\n4 1 2 2 1\n");
  EXPECT_EQ(live_cells(pattern), "-8,-7 7,-6 0,1 -1,2");
  EXPECT_EQ(pattern.rule, Rule::parse("B36/S23"));
  EXPECT_EQ(pattern.generation, 12);
  EXPECT_EQ(cells_of("[M2]\n1 1 0 0 1\n2 0 1 0 0\n3 0 0 2 0\n"), "-2,1 -1,2");
  EXPECT_EQ(cells_of("[M2]\n"), "");
}

TEST(Macrocell, ADeepTreeIsReadIfItsCellsAreNear) {
  EXPECT_EQ(cells_of(macrocell("*$", 99, "n000") + "100 0 0 0 97\n"), "0,1");
  expect_error(macrocell("*$", 100, "n000"), 100, "10^18");
  expect_error(macrocell("*$", 61, "n000"), 61, "10^18");
}

TEST(Macrocell, CellsAreCountedBeforeTheyAreExpanded) {
  const io::ReadOptions terabyte{
      .memory_limit = static_cast<std::size_t>(std::min<std::uint64_t>(1ULL << 40, SIZE_MAX))};
  expect_error(macrocell("*$", 40, "nnnn"), 40, "memory", terabyte);
  expect_error(macrocell("*$", 500, "nnnn"), 500, "memory", terabyte);
  expect_error(macrocell("********$", 50, "nn00"), 50, "memory", terabyte);
}

TEST(Macrocell, Faults) {
  expect_error("[M2]\n*$\n4 0 0 0 2\n", 3, "before it is defined");
  expect_error("[M2]\n*$\n5 0 0 0 1\n", 3, "one level below");
  expect_error("[M2]\n*$\n4 0 0 1\n", 3, "four children");
  expect_error("[M2]\n........*$\n", 2, "8x8");
  expect_error("[M2]\n$$$$$$$$*$\n", 2, "8x8");
  expect_error("[M2]\n1 0 2 0 0\n", 2, "two states");
}

TEST(Apgcode, GapsStripsAndRule) {
  EXPECT_EQ(cells_of("XS5_1w1x1y11zzg"), "0,0 3,0 7,0 13,0 0,14");
  EXPECT_EQ(parse("xp2_7/b36s23").rule, Rule::parse("B36/S23"));
  expect_error("xs4_3y", 1, "cut short");
  expect_error("xs4_", 1, "cut short");
  expect_error("xs4_3?", 1, "'?'");
  expect_error("xq4_33_1", 1, "two states");
  expect_error("yl144_1_16_afb5f3db", 1, "hold cells");
  expect_error("xs4_33\nxs4_33", 2, "holds one");
}

TEST(Detect, TheExtensionDecidesWhereTheContentCannot) {
  const Scratch scratch;
  const auto format = [&](const std::string& name, const std::string& text) {
    scratch.put(name, text);
    return io::read(scratch / name).format;
  };
  EXPECT_EQ(format("a.csv", "0 1\n1 0\n"), Format::csv);
  EXPECT_EQ(format("a.txt", "0 1\n1 0\n"), Format::csv);
  EXPECT_EQ(format("a.LIF", "0 1\n1 0\n"), Format::life106);
  EXPECT_EQ(format("a.life.gz", "0 1\n1 0\n"), Format::life106);
  EXPECT_EQ(format("a.csv", "#Life 1.06\n0 1\n1 0\n"), Format::life106);
  EXPECT_EQ(format("a.txt", "0 1\n2 0\n"), Format::life106);
  EXPECT_EQ(format("a.lif", "#P 0 0\n**\n"), Format::life105);
  EXPECT_EQ(format("a.lif", "#Life 1.05\n#P 0 0\n2o!\n"), Format::rle);
  EXPECT_EQ(format("a.rle", ".o\noo\n"), Format::cells);
  EXPECT_EQ(format("a.cells", "oo\n$oo!\n"), Format::rle);
  EXPECT_EQ(format("a.json", "[M2]\n"), Format::mc);
  try {
    format("a.csv", "0,NaN,1\n");
    ADD_FAILURE() << "it was read";
  } catch (const io::ParseError& error) {
    EXPECT_NE(std::string(error.what()).find("is NaN"), std::string::npos) << error.what();
  }
  expect_error("PK\x03\x04", 1, "zip");
}

TEST(Write, FormatsRefuseWhatTheyCannotHold) {
  EXPECT_THROW(written({}, Format::life105), std::invalid_argument);
  EXPECT_THROW(written(parse("b2o$2o$bo!"), Format::apgcode), std::invalid_argument);
  for (const Format format : {Format::rle, Format::cells, Format::life106, Format::json}) {
    EXPECT_THROW(written({.cells = io::Batch{1, 1, 1, {1}}}, format), std::invalid_argument);
  }
  EXPECT_THROW(parse("o!", {.format = Format::gif}), std::invalid_argument);
  EXPECT_THROW(written(parse("o2000000000$2000000000bo!"), Format::cells), std::invalid_argument);
}

TEST(Write, PlaintextAndLife106) {
  EXPECT_EQ(written(parse("#N a\n#P 5 5\nbo2$o!"), Format::cells), "!Name: a\n.O\n..\nO.\n");
  EXPECT_EQ(written(parse("#P -1 5\n2o!"), Format::life106), "#Life 1.06\n-1 5\n0 5\n");
  EXPECT_EQ(cells_of(written({}, Format::cells)), "");
  const Scratch scratch;
  io::write({}, scratch / "a.lif");
  EXPECT_EQ(io::read(scratch / "a.lif").format, Format::life106);
}

TEST(RoundTrip, BoardsThroughPlaintextAndLife106) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const std::size_t rows = 1 + random() % 40;
    Board board(rows, 1 + random() % 100);
    fill_random(board, static_cast<double>(seed % 11) / 10, seed);
    const io::Pattern pattern{.cells = PackedBoard(board),
                              .bounds = io::Bounds{{0, 0, static_cast<std::int64_t>(board.cols()),
                                                    static_cast<std::int64_t>(rows)}},
                              .rule = Rule::parse("B36/S125"),
                              .name = "a\nOO",
                              .comments = {"Author: nobody", "", " two"}};
    const io::Pattern plain = parse(written(pattern, Format::cells));
    EXPECT_EQ(live_cells(plain), live_cells(pattern));
    EXPECT_EQ(plain.name, "a OO");
    EXPECT_EQ(plain.comments, pattern.comments);
    const io::Pattern listed = parse(written(pattern, Format::life106));
    EXPECT_EQ(live_cells(listed), live_cells(pattern));
    EXPECT_EQ(listed.rule, pattern.rule);
  }
}

}  // namespace
}  // namespace simdlife::test
