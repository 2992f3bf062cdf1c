// Names, --add and --crop; edges and states from the command line.
#include "command.hpp"

namespace simdlife::test {
namespace {

TEST_F(Command, BuildsPatternsFromNames) {
  EXPECT_EQ(
      output("simdlife run block --add blinker@10,0 --add glider.rle@20,0 -g 4 --crop 0,0,22,9 "
             "--format life106"),
      output(
          "printf '0 0\\n1 0\\n0 1\\n1 1\\n10 0\\n10 1\\n10 2\\n21 3\\n' | simdlife run - -g 0"));
  EXPECT_NE(
      output("simdlife run 'gosper gun' --add eater@40,26 -g 3000 --stats").find("\"width\": 44"),
      std::string::npos);
  expect_failure("simdlife run block --add glider.rle --populations glider.rle", 2,
                 "a file of its own");
  expect_failure("simdlife run acron", 2, "the nearest are 'acorn'");
  expect_failure("simdlife run board.json --add block@2,2", 2, "outside the 3x4 board");
  expect_failure("simdlife run glider --add block@2", 2, "eater@30,20");
}

TEST_F(Command, RunsWallsAndStates) {
  EXPECT_EQ(output("echo '[[1,0,0],[0,0,0]]' | simdlife run - --edge alive,dead --format csv"),
            "1,0,0\n1,0,0\n");
  expect_failure("simdlife run board.json --edge mirror -o next.rle", 2,
                 "cannot hold the edge mirror");
  EXPECT_EQ(output("printf '!\\nOO\\n' | simdlife run - --rule /2/3"),
            "#CXRLE Pos=0,-1 Gen=1\n#C\nx = 2, y = 3, rule = /2/3\n2A$2B$2A!\n");
  expect_failure("simdlife run glider --rule /2/3 --algorithm hashlife", 2, "hashlife");
  expect_failure("simdlife run glider --rule /2/3 -o a.png && simdlife run a.png", 2,
                 "more than two states");
}

}  // namespace
}  // namespace simdlife::test
