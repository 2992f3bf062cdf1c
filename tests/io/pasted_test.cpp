// The sample files, and boards as people draw, paste and export them.
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <iterator>
#include <set>
#include <sstream>
#include <string>

#include <gtest/gtest.h>

#include "patterns.hpp"

namespace simdlife::test {
namespace {

std::multiset<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

// Each row of the folder's table has a file, generations, and the cells, "warning" or "error".
int check_cases(const std::filesystem::path& folder) {
  std::ifstream table(folder / "expected.tsv");
  std::string name;
  std::string generations;
  std::string expected;
  std::getline(table, name);
  int cases = 0;
  for (; std::getline(table, name, '\t'); ++cases) {
    std::getline(std::getline(table, generations, '\t'), expected);
    SCOPED_TRACE(name);
#ifdef SIMDLIFE_WITHOUT_PNG
    if (name.ends_with(".png")) continue;
#endif
    io::Pattern pattern;
    try {
      pattern = io::read(folder / name);
    } catch (const io::ParseError& error) {
      EXPECT_EQ(expected, "error") << error.what();
      continue;
    }
    if (expected == "warning") {
      EXPECT_FALSE(pattern.warnings.empty());
      continue;
    }
    if (generations != "0") {
      pattern.bounds = pattern.bounds.value_or(io::Bounds{{-20, -20, 40, 40}});
      io::Universe universe(pattern);
      universe.evolve(std::stol(generations));
      pattern = universe.to_pattern();
    }
    EXPECT_EQ(words_of(live_cells(pattern)), words_of(expected));
  }
  return cases;
}

void expect_cells(const std::string& text, const std::string& cells, std::size_t warnings = 0) {
  SCOPED_TRACE(text.substr(0, 80));
  const io::Pattern pattern = parse(text);
  EXPECT_EQ(live_cells(pattern), cells);
  EXPECT_EQ(pattern.warnings.size(), warnings);
}

void expect_gliders(std::initializer_list<const char*> texts, std::size_t warnings = 0) {
  for (const char* text : texts) expect_cells(text, "1,0 2,1 0,2 1,2 2,2", warnings);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

TEST(Read, EveryCaseGivesItsExpectedCells) { EXPECT_GE(check_cases(CASES_DIR), 47); }

TEST(Pasted, EveryCaseGivesItsExpectedCells) { EXPECT_GE(check_cases(CASES_DIR "/../pasted"), 29); }

TEST(Misread, EveryCaseGivesItsExpectedCells) {
  EXPECT_GE(check_cases(CASES_DIR "/../misread"), 13);
}

TEST(Pasted, DrawingsInAnyTwoSymbols) {
  for (const char dead : {'.', '-', '_', ' '}) {
    for (const char live : {'O', 'o', '*', 'X', 'x', '#', '@'}) {
      for (const std::string above :
           {"", "3 3\n", "3x3\n", "3\n", "3\n3\n", "#N Ship\n", "# A ship\n", "```\n"}) {
        const std::string rows{dead, live, dead, '\n', dead, dead, live, '\n', live, live, live};
        expect_gliders({(above + rows).c_str()});
      }
    }
  }
  expect_gliders({". # .\n. . #\n# # #\n", "   *\n    *\n  ***\n", "#####\n.O.\n#..\n..O\nOOO"});
  expect_cells("##\n##\n", "0,0 1,0 0,1 1,1");
  expect_cells("#N Block\n..\n##\n", "0,1 1,1");
  expect_cells(repeated("..\n", 30'000) + "#.\n", "0,30000");
}

TEST(Pasted, DrawingsWithADigit) {
  expect_gliders({".1.\n..1\n111\n", "3 3\n-1-\n--1\n111", ". 1 .\n. . 1\n1 1 1\n",
                  "0X0\n00X\nXXX\n", "0 * 0\n0 0 *\n* * *\n", "0#0\n00#\n###\n"});
  expect_cells("111\n..1\n", "0,0 1,0 2,0 2,1");
  expect_cells("#0\n0#\n", "0,0 1,1");
  expect_cells("11\n..1\n", "0,0 1,0 2,1", 1);
  expect_cells("1. 1.\n1. 1.\n", "0,0 1,0 0,1 1,1");
  expect_cells("-1 -1\n1 1\n", "-1,-1 1,1");
}

TEST(Pasted, DrawingsInShapes) {
  expect_gliders({"□■□\n□□■\n■■■\n", "⬜ ⬛ ⬜\n⬜ ⬜ ⬛\n⬛ ⬛ ⬛", " █\n  █\n███\n", "·O·\n··O\nOOO\n"},
                 1);
  expect_cells("#" + repeated("□", 200) + "#\n", "0,0 201,0", 1);
  expect_cells("#" + repeated("·", 200) + "#\n", "0,0 201,0", 1);
  expect_error("□■\n■?\n", 2, "'?'");
}

TEST(Pasted, ATitleIsNamed) {
  for (const std::string board : {".O.\n..O\nOOO\n", "0,1,0\n0,0,1\n1,1,1\n", "010\n001\n111\n",
                                  "[[0,1,0],[0,0,1],[1,1,1]]", "3 3\n.*.\n..*\n***\n"}) {
    for (const std::string title : {"Ship\n", "Boat, no. 2\n", "Generation 1\n"}) {
      expect_error(title + board, 1, "title");
      expect_error((title + "Mine\n").append(board), 1, "title");
      expect_cells(("# " + title).append(board), "1,0 2,1 0,2 1,2 2,2");
    }
  }
}

TEST(Pasted, RowsThatAreNotReadAsDrawnGetAWarning) {
  expect_cells("#Life 1.05\n#P 0 0\n *\n*\n", "0,0 0,1", 1);
  expect_cells("#Life 1.05\n#P 0 0\n *\n  \n *\n#P 5 0\n*\n ", "0,0 5,0 0,1");
  expect_cells(".O\nO.!", "1,0 2,0", 1);
}

TEST(Pasted, AnyJsonSpellingOfZeroAndOne) {
  expect_cells("[[-0,1E+0,10e-1,-0.0,0e5,1e-400,1." + repeated("0", 100'000) + "]]", "1,0 2,0 6,0");
  expect_error("[[1e400]]", 1, "a cell must");
  expect_error("[[1/2]]", 1, "a cell must");
}

TEST(Pasted, RowsPrintedOneByOne) {
  expect_gliders({"[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n", "[0 1 0],\n[0 0 1],\n[1 1 1// end\n]"});
}

TEST(Pasted, DoubtfulDrawings) {
  expect_gliders({"9 9\n.#.\n..#\n###\n"}, 1);
  expect_cells("#\n.#\n", "0,0 1,1", 1);
  expect_error(".#.\n#?.\n", 2, "'?.'");
  expect_error("XO\nOX\n", 1, "'O'");
  expect_error("X\t\tX\n\tX\n", 1, "unexpected");
  expect_error("#P 5 5\n.X\n", 1, "#P");
}

TEST(Pasted, ATableWithNoZerosKeepsItsPlaces) {
  expect_gliders({";1;\n;;1\n1;1;1", "\t1\n\t\t1\n1\t1\t1\n\n", "\"\",1,\n, ,1.0\n1,1,TRUE",
                  ",0,1,2\n0,,1,\n1,,,1\n2,1,1,1\n"});
  expect_cells(",,\n,1,\n,,\n,,1\n", "1,1 2,3");
  expect_cells("\t\t\n\t1\t\n\t\t\n\t\t1\n", "1,1 2,3");
  expect_cells("1\n\n1\n", "0,0 0,2");
  expect_cells("1,\n\n,1\n", "0,0 1,2", 1);
  const Rect area = parse("1,,\n,,\n").bounds.value().area;
  EXPECT_EQ(area.width, 3);
  EXPECT_EQ(area.height, 2);
  expect_error(repeated("1,,\n", 20'000) + "1,0,1\n", 20'001, "follows empty cells");
  expect_error("1  \n 1 \n", 1, "unevenly");
}

TEST(Pasted, ATableWithZerosHasNoEmptyCell) {
  expect_gliders({",,,\n,0,1,0\n,0,0,1\n,,,\n,1,1,1\n", "0\t\t1\t0\n0\t\t0\t1\n1\t\t1\t1\n"});
  expect_error("0\t\t1\n\t1\t0\n", 2, "empty");
  expect_error("0,,1\n1,,0\n", 1, "empty");
  for (const std::string error : {"#NV", "###", "#WERT!", "#N/D"}) {
    expect_error("1;0\n" + error + ";1\n0;1\n", 2, error);
    expect_error("1\n" + error + "\n0\n", 2, error);
  }
  expect_gliders({"####\n#a,b,c\n#1,1,1\n0,1,0\n0,0,1\n1,1,1"});
}

TEST(Pasted, LabelsAreNotCells) {
  expect_gliders({"   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n", "3 3\n010\n001\n111\n",
                  "3 3\n0 1 0\n0 0 1\n1 1 1\n", "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t1\n2\t1\t1\t1\n"});
  expect_gliders({"0,1,2\n0,1,0\n0,0,1\n1,1,1\n", "0,0,1,0\n1,0,0,1\n2,1,1,1\n",
                  "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n"},
                 1);
  expect_cells(",0,1\n0,0,1\n1,1,0\n", "1,0 0,1");
  expect_cells("0,1\n0,1\n1,0\n", "1,0 1,1 0,2");
  expect_cells(",0.0,1.0\n0.0,0.0,1.0\n1.0,1.0,0.0\n", "1,0 0,1");
  expect_error("A ship\n0,1\n", 1, "title", {.format = io::Format::csv});
  expect_error("4 4\n010\n001\n", 4, "size");
  expect_error("id,delta,start.1,start.2\n1,1,0,1\n", 1, "Kaggle");
}

TEST(Pasted, ArraysAsProgramsPrintThem) {
  expect_gliders({"array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
                  "[[False  True False]\n [False False  True]\n [ True  True  True]]",
                  "Input: board = [[0,1,0],[0,0,1],[1,1,1]]",
                  "# A ship\nb: list[list[int]] = [\n[0,1,0,],  # top\n[0,0,1],\n[1,1,1],\n]",
                  "```js\nconst b = [[0,1,0],[0,0,1],[1,1,1]];\n```\n"});
  expect_error("[[0 0 ... 0 0]\n ...\n [0 0 ... 0 0]]", 1, "'...' in place");
  expect_error("[[0 0]\n ...\n [0 0]]", 2, "'...' in place");
  expect_error("np.array([[0,1]]).T", 1, "after");
  expect_error("[[0,,1]]", 1, "a cell must");
  expect_error("[[01]]", 1, "not 01");
}

TEST(Pasted, AFirstPairThatMayBeASize) {
  expect_cells("9 5\n3 8\n", "9,5 3,8", 1);
  expect_cells("#Life 1.06\n9 9\n3 4\n", "3,4 9,9");
  expect_cells("10 11\n12 11\n", "10,11 12,11");
  expect_cells("####\n3 4\n", "3,4");
  expect_cells("3 4\n4 4\n5 4\n", "3,4 4,4 5,4");
}

}  // namespace
}  // namespace simdlife::test
