#include <random>
#include <string>
#include <system_error>
#include <vector>

#include <gtest/gtest.h>

#include "patterns.hpp"
#include "scratch.hpp"

namespace simdlife::test {
namespace {

namespace fs = std::filesystem;
using io::Format;

std::vector<simdlife::Run> listed(const io::Pattern& pattern) {
  std::vector<simdlife::Run> list;
  std::get<io::Runs>(pattern.cells).for_each([&](simdlife::Run run) { list.push_back(run); });
  return list;
}

TEST(Runs, JoinsThoseThatTouchAndRefusesDisorder) {
  io::Runs runs;
  runs.append({0, 0, 2});
  runs.append({2, 0, 3});
  EXPECT_THROW(runs.append({4, 0, 1}), std::invalid_argument);
  EXPECT_THROW(runs.append({9, -1, 1}), std::invalid_argument);
  EXPECT_THROW(runs.append({9, 0, 0}), std::invalid_argument);
  EXPECT_EQ(listed({.cells = runs}), (std::vector<simdlife::Run>{{0, 0, 5}}));
}

TEST(Runs, SaysWhatIsWrongWithARun) {
  const auto cause = [](simdlife::Run run) -> std::string {
    try {
      io::Runs().append(run);
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
    return "";
  };
  constexpr std::int64_t last = 1'000'000'000'000'000'000;
  EXPECT_EQ(cause({last, -last, 1}), "");
  EXPECT_EQ(cause({0, 0, 0}), "a run needs at least one cell");
  for (const simdlife::Run run : {simdlife::Run{last, 0, 2}, {-last - 1, 0, 1}, {0, last + 1, 1}}) {
    EXPECT_EQ(cause(run), "the pattern reaches beyond coordinate 10^18");
  }
}

TEST(RoundTrip, SparsePatternsThroughRle) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const auto any = [&] {  // small, round the size of a byte, or beyond one RLE run
      const std::uint64_t kind = random() % 8;
      const std::uint64_t value = random();
      return static_cast<std::int64_t>(kind == 0   ? 1 + value % 5'000'000'000
                                       : kind == 1 ? 254 + value % 4
                                                   : 1 + value % 12);
    };
    std::vector<simdlife::Run> expected;
    io::Runs runs;
    simdlife::Run run{-any(), -any(), 0};
    for (auto count = random() % 100; count > 0; --count) {
      run = random() % 5 == 0 ? simdlife::Run{-any(), run.y + any(), any()}
                              : simdlife::Run{run.x + run.length + any(), run.y, any()};
      expected.push_back(run);
      runs.append(run);
    }
    const io::Pattern pattern{.cells = runs,
                              .rule = Rule::parse("B36/S125"),
                              .generation = any(),
                              .name = "A name",
                              .author = "An author",
                              .comments = {"one", "", " two!", "XRLE Pos=1,1"}};
    const std::string text = written(pattern, Format::rle);
    const io::Pattern back = parse(text);
    EXPECT_EQ(listed(back), expected);
    EXPECT_EQ(back.rule, pattern.rule);
    EXPECT_EQ(back.generation, pattern.generation);
    EXPECT_EQ(back.name, pattern.name);
    EXPECT_EQ(back.author, pattern.author);
    EXPECT_EQ(back.comments, pattern.comments);

    std::istringstream lines(text.substr(text.find('\n', text.find("rule =")) + 1));
    for (std::string line; std::getline(lines, line);) {
      EXPECT_LE(line.size(), 70U);
      EXPECT_NE(std::string("bo$!").find(line.back()), std::string::npos) << line;
    }
  }
}

TEST(RoundTrip, BoardsThroughJsonAndRle) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const std::uint64_t longest = seed == 4 ? 600 : 40;
    const std::size_t rows = 1 + random() % longest;
    const std::size_t cols = 1 + random() % longest;
    Board board(rows, cols);
    fill_random(board, static_cast<double>(seed % 11) / 10, seed);
    const io::Bounds bounds{
        {0, 0, static_cast<std::int64_t>(cols), static_cast<std::int64_t>(rows)},
        seed % 2 == 0 ? Edge::dead : Edge::wrap};
    const io::Pattern pattern{.cells = PackedBoard(board), .bounds = bounds};
    const std::string json = written(pattern, Format::json);
    EXPECT_EQ(live_cells(parse(json)), live_cells(pattern));
    const io::Pattern back = parse(written(pattern, Format::rle));
    EXPECT_EQ(written(back, Format::json), json);
    EXPECT_EQ(back.bounds->edge, bounds.edge);
  }
}

TEST(Write, ExactText) {
  EXPECT_EQ(written(parse("bo$bbo$ooo!"), Format::rle),
            "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
  EXPECT_EQ(written(parse("[[0,0,0,0],[0,1,1,0]]"), Format::rle),
            "#CXRLE Pos=-1,0\nx = 2, y = 1, rule = B3/S23:P4,2\n2o!\n");
  EXPECT_EQ(written(parse("#P -7 9\n$2bo$bo!"), Format::json), "[[0,1],\n [1,0]]\n");
  EXPECT_EQ(written({}, Format::rle), "x = 0, y = 0, rule = B3/S23\n!\n");
  EXPECT_EQ(written({}, Format::json), "[]\n");
}

TEST(Write, TextCannotLeaveItsLine) {
  const io::Pattern pattern{.name = "a\n3o!", .author = "b\r3o!", .comments = {"c\n3o!"}};
  const io::Pattern back = parse(written(pattern, Format::rle));
  EXPECT_EQ(live_cells(back), "");
  EXPECT_EQ(back.name, "a 3o!");
  EXPECT_EQ(back.comments, (std::vector<std::string>{"c", "3o!"}));
}

TEST(Write, AFailureLeavesTheOldFile) {
  const Scratch scratch;
  scratch.put("a.rle", "old");
  io::Pattern pattern = parse("3o!");
  EXPECT_THROW(io::write(pattern, scratch / "a.unknown"), std::invalid_argument);
  EXPECT_THROW(io::write(pattern, scratch / "missing/a.rle"), std::system_error);
  pattern.bounds = io::Bounds{{0, 0, 2, 2}};
  EXPECT_THROW(io::write(pattern, scratch / "a.rle"), std::invalid_argument);
  EXPECT_EQ(scratch.get("a.rle"), "old");
  EXPECT_EQ(scratch.file_count(), 1);
}

TEST(Write, KeepsLinksAndPermissions) {
#ifdef _WIN32
  GTEST_SKIP() << "MinGW makes no links, and Windows has no such modes";
#endif
  const Scratch scratch;
  const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  scratch.put("real", "old");
  fs::permissions(scratch / "real", mode);
  fs::create_symlink("real", scratch / "link.JSON");
  io::write(parse("2o!"), scratch / "link.JSON");
  EXPECT_TRUE(fs::is_symlink(scratch / "link.JSON"));
  EXPECT_EQ(scratch.get("real"), "[[1,1]]\n");
  EXPECT_EQ(fs::status(scratch / "real").permissions(), mode);
}

}  // namespace
}  // namespace simdlife::test
