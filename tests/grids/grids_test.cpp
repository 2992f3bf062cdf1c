// CSV, PBM, npy and gzip.
#include <sys/resource.h>
#include <zlib.h>

#include "io/patterns.hpp"
#include "io/scratch.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

using io::Format;
using namespace std::string_literals;

PackedBoard board_of(const std::string& text, const io::ReadOptions& options = {}) {
  return std::get<PackedBoard>(parse(text, options).cells);
}

std::string refusal(const std::string& text, const io::ReadOptions& options = {}) {
  return message_of<io::ParseError>([&] { (void)parse(text, options); });
}

std::string npy(const std::string& type, const std::string& shape, const std::string& data,
                bool fortran = false) {
  const std::string header = "{'descr': '" + type +
                             "', 'fortran_order': " + (fortran ? "True" : "False") +
                             ", 'shape': (" + shape + "), }\n";
  return "\x93NUMPY\x01\x00"s + static_cast<char>(header.size()) + '\0' + header + data;
}

std::string gzipped(std::string text) {
  z_stream z{};
  deflateInit2(&z, 6, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&z, text.size()), '\0');
  z.next_in = reinterpret_cast<Bytef*>(text.data());
  z.avail_in = static_cast<uInt>(text.size());
  z.next_out = reinterpret_cast<Bytef*>(packed.data());
  z.avail_out = static_cast<uInt>(packed.size());
  deflate(&z, Z_FINISH);
  packed.resize(z.total_out);
  deflateEnd(&z);
  return packed;
}

const PackedBoard sample(drawn({".O.", "OO."}));

TEST(Grids, ReadBackAsWritten) {
  std::mt19937_64 random(1);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const std::size_t rows = seed == 0 ? 700 : 1 + random() % 9;
    Board cells(rows, seed == 0 ? 901 : seed == 1 ? 600'001 : 1 + random() % 70);
    if (seed == 1) cells = Board(2, cells.cols());  // Rows longer than a block of the input.
    fill_random(cells, 0.5, seed);
    const PackedBoard board(cells);
    for (const Format format : {Format::csv, Format::pbm, Format::npy, Format::json}) {
      if (seed == 1 && format == Format::json) continue;
      const std::string text = written({.cells = board}, format);
      ASSERT_EQ(parse(text).format, format) << seed;
      ASSERT_EQ(board_of(text), board) << seed;
      ASSERT_EQ(board_of(gzipped(text)), board) << seed;
    }
  }
}

TEST(Csv, ReadsWhatPeopleSave) {
  for (const char* text :
       {"0,1,0\n1,1,0", "0;1;0\r\n1;1;0\r\n;;\r\n", "0\t1\t0\n\n1\t1\t0\n", " 0 1  0\n1 1 0 ",
        "010\n110\n", "# mine\n0.0e+00 1.000e+00 0.0\n1.0 1. 0.\n",
        "sep=;\n0,0;1,0;0,0\n1,0;1,0;0,0\n", "\"0\",\"1\",\"0\",\n\"1\",\"1\",\"0\",\n",
        "FALSE, TRUE, false\ntrue,True,0"}) {
    EXPECT_EQ(board_of(text), sample) << text;
  }
  for (const char* text : {"1,0\t\n0,0\t\n", "1,0;\n0,0;\n"}) {
    EXPECT_EQ(board_of(text), PackedBoard(drawn({"O.", ".."}))) << text;
  }
  EXPECT_TRUE(mentions(refusal("0,1\n0,2\n"),
                       ":2: a cell must be 0 or one positive value, but row 1, column 1 is 2 and "
                       "row 0, column 1 is 1"));
  EXPECT_TRUE(mentions(refusal("0,1\n#N/A,1\n"), "#N/A"));
  EXPECT_TRUE(mentions(refusal("#DIV/0!,1,0\n0,0,1\n"), ":1: a cell must be a number, not '#DIV"));
  EXPECT_TRUE(mentions(refusal("0,1,0\n1,,0\n"), "empty"));
  EXPECT_TRUE(mentions(refusal("0,1,0\n1,0\n"), "ragged"));
  EXPECT_TRUE(mentions(refusal("0,1,0\n01,1\n"), "separators"));
  EXPECT_TRUE(mentions(refusal("0,1,0\n1,10\n"), "is 10 and"));
}

TEST(Pbm, HasTheFirstCellInTheHighBit) {
  EXPECT_EQ(written({.cells = sample}, Format::pbm), "P4\n3 2\n\x40\xc0");
  EXPECT_EQ(board_of("P4 # size\n3 2\n\x5f\xdf"), sample);
  EXPECT_EQ(board_of("P4\r\n3 2\r\n\x40\xc0"), sample);
  EXPECT_EQ(board_of("P1\r\n# c\r\n3 2\r\n0 10\r\n110"), sample);
  EXPECT_EQ(board_of("P4\n8 2\n\r\n"), PackedBoard(drawn({"....OO.O", "....O.O."})));
  EXPECT_EQ(board_of("P4\n3 2\n\x40\xc0", {.size = io::Size{5, 4}}),
            PackedBoard(drawn({".....", "..O..", ".OO..", "....."})));
  EXPECT_TRUE(mentions(refusal("P4\n3 2\n\x40"), "cut short"));
  EXPECT_TRUE(mentions(refusal("P4\n100000 100000\n" + std::string(100'000, 'x')), "cut short"));
  EXPECT_TRUE(mentions(refusal("P4\n3 1\n\x40\x40"), "more cells"));
  EXPECT_TRUE(mentions(refusal("P5\n3 2\n255\n"), "grey"));
  EXPECT_TRUE(mentions(
      refusal(gzipped("P4\n99999 99999\n" + std::string(100'000, 'x')), {.memory_limit = 1 << 20}),
      "memory limit"));
}

TEST(Pbm, TextMayFollowAPlainRaster) {
  const std::string raster = "P1\n3 2\n010\n110";
  for (const char* rest : {" made by hand", "\nPage 1\n", "\n2024"}) {
    const io::Pattern pattern = parse(raster + rest);
    EXPECT_EQ(live_cells(pattern), "1,0 0,1 1,1") << rest;
    EXPECT_TRUE(pattern.warnings.empty()) << rest;
  }
  EXPECT_TRUE(mentions(parse(raster + "\n011\n").warnings.at(0), "more cells"));
  EXPECT_TRUE(mentions(parse(raster + "\n" + raster).warnings.at(0), "first"));
  EXPECT_TRUE(mentions(refusal(raster + "1"), "more cells"));
}

TEST(Grids, AreCentredInALargerBoardAtAnyBit) {
  for (std::size_t left = 0; left < 18; ++left) {
    Board cells(2, 61 + left);
    fill_random(cells, 0.5, left);
    PackedBoard expected(4, cells.cols() + 2 * left);
    const PackedBoard own(cells);
    for (std::size_t i = 0; i < 2 * own.cols(); ++i) {
      expected.set(1 + i % 2, left + i / 2, own.get(i % 2, i / 2));
    }
    const io::Size size{static_cast<std::int64_t>(expected.cols()), 4};
    EXPECT_EQ(board_of(written({.cells = own}, Format::pbm), {.size = size}), expected) << left;
  }
}

long peak_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

TEST(Grids, AVeryLongRowTakesNoByteACell) {
#ifndef __linux__
  GTEST_SKIP() << "ru_maxrss has other units here";
#endif
  constexpr std::int64_t width = 1 << 27;
  const auto before = peak_kib();
  EXPECT_TRUE(board_of("P4 1 1\n\x80", {.size = io::Size{width, 1}}).get(0, width / 2));
  EXPECT_FALSE(written(parse("P4 2147483647 0\n"), Format::png).empty());
  EXPECT_LT(peak_kib() - before, width / 2 / 1024);
}

TEST(Grids, APngsTextIsNotInflated) {
#ifndef __linux__
  GTEST_SKIP() << "ru_maxrss has other units here";
#endif
  const std::vector<Bytef> text(7'000'000, 'a');  // libpng drops a chunk of over 8 MB.
  std::vector<Bytef> packed(20'000);
  uLongf size = packed.size();
  ASSERT_EQ(compress(packed.data(), &size, text.data(), text.size()), Z_OK);
  packed.resize(size);
  const auto word = [](uLong value) {
    return std::string{static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
                       static_cast<char>(value >> 8U), static_cast<char>(value)};
  };
  const std::string body = "zTXtKey\0\0"s + std::string(packed.begin(), packed.end());
  const std::string chunk =
      word(body.size() - 4) + body +
      word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  const std::string plain = written(parse("bo$2bo$3o!"), Format::png);
  std::string png = plain;
  for (int i = 0; i < 60; ++i) png.insert(33, chunk);  // After the signature and IHDR.
  const auto before = peak_kib();
  EXPECT_EQ(live_cells(parse(png)), live_cells(parse(plain)));
  EXPECT_LT(peak_kib() - before, 50'000);
}

TEST(Npy, ReadsATypeByItsLetterOrName) {
  const std::vector<std::pair<std::size_t, std::vector<std::string>>> types{
      {1, {"?", "|?", "b", "B", ">B", "bool", "int8", "uint8", "ubyte"}},
      {2, {"h", "<H", "e", "uint16", "half"}},
      {4, {"i", "=I", "f", "int32", "float32", "intc"}},
      {8, {"q", "Q", ">d", "uint64", "float", "double"}},
      {sizeof(long), {"l", "ulong"}},
      {sizeof(void*), {"p", "int"}}};
  for (const auto& [bytes, names] : types) {
    for (const std::string& name : names) {
      const std::string items = std::string(bytes, '\0') + std::string(bytes, '\1');
      EXPECT_EQ(live_cells(parse(npy(name, "1, 2", items))), "1,0") << name;
    }
  }
  EXPECT_EQ(live_cells(parse(npy(">e", "1, 2", "\x80\0\0\x80"s))), "1,0");  // Minus zero is dead.
  for (const char* name : {"", "<", "B1", "<uint8", "D", "O", "uint7"}) {
    EXPECT_TRUE(mentions(refusal(npy(name, "1, 1", "12345678")), "bool, integer or float")) << name;
  }
}

TEST(Npy, AFaultInTheHeaderNamesTheFile) {
  const Scratch scratch;
  const auto path = scratch / "board.npy";
  for (const std::string& text : {npy("<c8", "1, 1", ""), npy("|u1", "3,", ""),
                                  npy("|u1", "-1, 1", ""), "\x93NUMPY\x01\x00\x02\x00{}"s}) {
    scratch.put("board.npy", text);
    EXPECT_TRUE(mentions(message_of<io::ParseError>([&] { (void)io::Universe::open(path); }),
                         "board.npy:1: "));
  }
}

TEST(Npy, ReadsEveryTypeAndOrder) {
  const auto items = [](const std::string& dead, const std::string& alive) {
    return dead + alive + dead + alive + alive + dead;
  };
  EXPECT_EQ(board_of(npy("|u1", "2, 3", items("\0"s, "\x02"))), sample);
  EXPECT_EQ(board_of(npy("<u2", "2L, 3L", items("\0\0"s, "\0\x80"s))), sample);
  EXPECT_EQ(board_of(npy("<f4", "2, 3", items("\0\0\0\x80"s, "\0\0\x80\x3f"s))), sample);
  EXPECT_EQ(board_of(npy(">f8", "2, 3", items("\x80\0\0\0\0\0\0\0"s, "\0\0\0\0\0\0\0\x80"s))),
            sample);
  EXPECT_EQ(board_of(npy("|b1", "2, 3", "\0\1\1\1\0\0"s, true)), sample);
  EXPECT_TRUE(mentions(refusal(npy("<c8", "1, 1", "12345678")), "bool, integer or float"));
  EXPECT_TRUE(mentions(refusal(npy("|u1", "3,", "123")), "1 dimensions"));
  EXPECT_TRUE(mentions(refusal(npy("|u1", "2, 3", "123")), "cut short"));
  EXPECT_TRUE(mentions(refusal(npy("|u1", "2000000000, 2000000000, 9", "")), "memory limit"));
}

TEST(Npy, OnePositiveValueIsAlive) {
  EXPECT_TRUE(mentions(refusal(npy("|u1", "2, 2", "\0\1\xc8\1"s)),
                       "row 1, column 0 is 200 and row 0, column 1 is 1"));
  EXPECT_TRUE(mentions(refusal(npy("|i1", "2, 2", "\1\xff\1\1", true)), "row 1, column 0 is -1"));
  EXPECT_TRUE(
      mentions(refusal(npy(">f2", "2, 1, 1", "\0\0\x7e\0"s)), "board 1, row 0, column 0 is NaN"));
  EXPECT_TRUE(mentions(refusal(npy(">f4", "1, 2", "\x3f\0\0\0\x3f\x80\0\0"s)), "is 0.5"));
  const Scratch scratch;
  scratch.put("a.npy", npy("|u1", "600, 600", std::string(359'999, '\7') + '\1'));
  for (const std::size_t limit : {0U, 20'000U}) {
    EXPECT_TRUE(mentions(message_of<io::ParseError>([&] {
                           (void)io::Universe::open(scratch / "a.npy", {.memory_limit = limit});
                         }),
                         "row 599, column 599 is 1 and row 0, column 0 is 7"));
  }
}

TEST(Npy, AColourPictureGetsAWarning) {
  const std::string pixels = std::string(21, '\0') + std::string(6, '\xff');
  EXPECT_TRUE(mentions(parse(npy("|u1", "3, 3, 3", pixels)).warnings.at(0), "colour picture"));
  EXPECT_TRUE(parse(npy("|u1", "3, 3, 3", '\xff' + pixels.substr(1))).warnings.empty());
}

TEST(Csv, OnePositiveValueIsAlive) {
  for (const char* text : {"0,255,0\n255,255,0", "0 10 0\n10 10 0", ";7;\n7;7;",
                           "0 .5 0\n0.5 5e-1 0", "[[0,200,0],[200,200,0]]"}) {
    EXPECT_EQ(board_of(text), sample) << text;
  }
  for (const char* text :
       {"NaN,1,0\n0,0,1", "0 1\nnan 1", "[[0, NaN]]", "   0    1\n0  1.0  NaN"}) {
    EXPECT_TRUE(mentions(refusal(text), "is NaN")) << text;
  }
  EXPECT_TRUE(mentions(refusal("-1 1 -1\n1 -1 1\n"), "row 0, column 0 is -1"));
  EXPECT_TRUE(mentions(refusal("0;9;0\n#NV;9;0\n"), "#NV"));
}

TEST(Csv, PaddingIsInProportionToTheFile) {
  std::string text = "1" + std::string(40'000, ',') + "\n";
  for (int row = 0; row < 20'000; ++row) text += "1\n";
  EXPECT_TRUE(mentions(refusal(text), "far shorter"));
  EXPECT_EQ(population(board_of(text.substr(0, 40'202))), 101U);
}

TEST(Json, RowsInAnyBrackets) {
  for (const char* text : {"{{0,1,0},{1,1,0}}",
                           "((0, 1, 0), (1, 1, 0),)",
                           "(0, 1, 0)\n(1, 1, 0)",
                           "{0,1,0},\n{1,1,0},",
                           "/* a */ static int b[2][3] =\n{ // b\n{0,1,0}, /* c */\n{1,1,0},\n};",
                           "let b: Vec<Vec<u8>> = vec![vec![0u8,1,0], vec![1,1,0]];",
                           "let b: [[u8; 3]; 2] = [[0,1,0],[1,1,0]];",
                           "b := [][]int{{0,1,0}, []int{1,1,0}}",
                           "[2][3]int{{0,1,0},{1,1,0}}",
                           "var b = new int[,] {{0,1,0},{1,1,0}};",
                           "std::array<std::array<int, 3>, 2> b{{{0,1,0},{1,1,0}}};",
                           "val b = listOf(listOf(0,1,0), listOf(1,1,0))",
                           "-- a\nlocal b = {{0,1,0},{1,1,0}}",
                           "B = [0 1 0; 1 1 0];",
                           "b <- rbind(c(0,1,0), c(1,1,0))",
                           "'((0 1 0) (1 1 0))",
                           "b = [0 1 0\n     1 1 0]",
                           "import numpy as np\nb = np.array([[0,1,0],[1,1,0]])",
                           "constexpr int n = 3;\nstatic const int\nb[2][n] = {{0,1,0},{1,1,0}};",
                           "const o = {board: [[0,1,0],[1,1,0]]};",
                           "let b = [[0;1;0]; [1;1;0]]",
                           "const b = [[0,1,0],[1,1,0]] as const;",
                           "var b = <List<int>>[[0,1,0],[1,1,0]];",
                           "const b = [_][3]u8{.{0,1,0}, .{1,1,0}};",
                           "B = [[0,1,0],[1,1,0]].",
                           "[False, True, False]\n[True, True, False]",
                           R"({"a": "[[1]]\"", "size": [3, 2], "in": {"b": [[0,1,0],[1,1,0]]}})"}) {
    SCOPED_TRACE(text);
    EXPECT_NO_THROW(EXPECT_EQ(board_of(text), sample));
  }
  EXPECT_EQ(parse(R"({"rule": "B36/S23", "b": [[1]]})").rule, io::parse_rule("HighLife").rule);
  EXPECT_EQ(parse(R"(o = {"rulestring": "B36/S23", "b": [[1]]})").rule, Rule::parse("HighLife"));
  EXPECT_EQ(parse("[(0,1),(1,1),(1,0)]").warnings.size(), 1U);
  EXPECT_TRUE(mentions(refusal(R"({"a": [[1]], "b": [[0]]})"), "more than one"));
  for (const char* text :
       {"b = np.zeros((3,3))", "b = vec![vec![0; 3]; 3]", "{{{0},{1}},{{1},{0}}}", "{{0,1]}",
        "[0; 9]", "[[0; 3], [0; 3]]", "[0, 1,\n 1, 0]", "rule = 'B36/S23'\nb = [[0,1],[1,0]]"}) {
    EXPECT_THROW((void)parse(text), io::ParseError) << text;
  }
}

// Reading on to the end of the run at each bracket would take minutes.
TEST(Json, ALongRunOfBracketsIsPassedOnce) {
  const std::string nest = std::string(400'000, '[') + std::string(400'000, ']');
  EXPECT_TRUE(mentions(refusal(R"({"a":)" + nest + "}"), "no array of rows"));
}

TEST(Npy, ThreeDimensionsAreABatch) {
  const io::Batch expected{2, 2, 3, {0, 1, 0, 1, 1, 0, 1, 0, 0, 0, 0, 1}};
  const io::Pattern pattern = parse(npy("|u1", "2, 2, 3", "\0\1\1\0\1\0\1\0\0\0\0\1"s, true));
  EXPECT_EQ(std::get<io::Batch>(pattern.cells), expected);
  EXPECT_EQ(std::get<io::Batch>(parse(written(pattern, Format::npy)).cells), expected);
}

TEST(Gzip, TakesSeveralMembersAndRefusesDamage) {
  const std::string whole = gzipped("0,1,0\n") + gzipped("1,1,0\n");
  EXPECT_EQ(board_of(whole + "\0\0"s), sample);
  EXPECT_TRUE(mentions(refusal(whole.substr(0, whole.size() - 3)), "cut short"));
  std::string damaged = whole;
  damaged[damaged.size() - 6] ^= 1;
  EXPECT_TRUE(mentions(refusal(damaged), "damaged"));
}

TEST(Gzip, IsCheckedToItsEndWhereverTheCellsStop) {
  for (const std::string& cells :
       {"x = 1, y = 1\no!"s, "P1 1 1 1"s, "P4 1 1\n\x80P4"s, npy("|u1", "1, 1", "\1")}) {
    std::string data = gzipped(cells + " " + std::string(400'000, 'z'));
    EXPECT_EQ(live_cells(parse(data)), "0,0");
    EXPECT_TRUE(mentions(refusal(data.substr(0, data.size() - 3)), "cut short"));
    data[data.size() - 6] ^= 1;
    EXPECT_TRUE(mentions(refusal(data), "damaged"));
  }
}

std::string bomb(const std::string& start, char filling, int mebibytes) {
  std::string data = gzipped(start);
  const std::string mebibyte = gzipped(std::string(1 << 20, filling));
  for (int i = 0; i < mebibytes; ++i) data += mebibyte;
  return data;
}

TEST(Gzip, RefusesABombBeforeItParsesAnyOfIt) {
  EXPECT_TRUE(mentions(refusal(bomb("x = 1, y = 1\no", '\n', 2000)), ":1: the gzip data expands"));
}

TEST(Gzip, ExcusesABinaryGridsCellsAndNothingElse) {
  const io::Pattern empty = parse(bomb("P4 8192 143360\n", '\0', 140));
  EXPECT_EQ(std::get<PackedBoard>(empty.cells).rows(), 143360);
  EXPECT_TRUE(mentions(refusal(bomb("P4 #", 'x', 140)), "expands"));
}

TEST(Json, HoldsNoLongToken) {
  EXPECT_TRUE(mentions(refusal("[[\"" + std::string(3 << 20, 'x')), "not a string"));
  EXPECT_TRUE(mentions(refusal(std::string(1 << 20, '[')), "an array"));
}

}  // namespace
}  // namespace simdlife::test
