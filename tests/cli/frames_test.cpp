// --every into an npy, --populations, and soup --count.
#include "command.hpp"

namespace simdlife::test {
namespace {

std::string cells_of(const std::string& npy) { return npy.substr(npy.find('\n') + 1); }

bool has_shape(const std::string& npy, const std::string& shape) {
  return npy.substr(0, npy.find('\n')).find(shape) != std::string::npos;
}

TEST_F(Command, ABatchOfSoupsIsOneTallSoup) {
  const std::string batch = output("simdlife soup --size 7x5 --count 3 --seed 2");
  EXPECT_TRUE(has_shape(batch, "(3, 5, 7"));
  EXPECT_EQ(cells_of(batch), cells_of(output("simdlife soup --size 7x15 --seed 2 --format npy")));
  expect_failure("simdlife soup --size 7x5 --count 3 -o a.rle", 2, "only as npy");
  expect_failure("simdlife soup --size 7x5 --count 0", 2, "--count");
}

TEST_F(Command, EveryWritesTheFramesOfABoardOrABatch) {
  output("simdlife soup --size 7x5 --count 2 -o two.npy; simdlife soup --size 7x5 -o one.npy");
  std::array<std::string, 2> expected;
  for (const std::string count : {"0", "3", "6"}) {
    const std::string both = cells_of(output("simdlife run two.npy --edge wrap -g " + count));
    expected[0] += both.substr(0, 35);
    expected[1] += both.substr(35);
  }
  const std::string flags = " --edge wrap -g 7 --every 3 --format npy";
  const std::string one = output("simdlife run one.npy" + flags);
  const std::string two = output("simdlife run two.npy" + flags);
  EXPECT_TRUE(has_shape(one, "(3, 5, 7"));
  EXPECT_TRUE(has_shape(two, "(2, 3, 5, 7"));
  EXPECT_EQ(cells_of(one), expected[0]);
  EXPECT_EQ(cells_of(two), expected[0] + expected[1]);
}

TEST_F(Command, FramesOfThePlaneCoverTheWholeRun) {
  const std::string frames =
      output("echo 3o! | simdlife run - --until-repeat --every 1 --format npy 2>/dev/null");
  EXPECT_TRUE(has_shape(frames, "(3, 3, 3"));
  const std::string flat("\0\0\0\1\1\1\0\0\0", 9);
  EXPECT_EQ(cells_of(frames), flat + std::string("\0\1\0\0\1\0\0\1\0", 9) + flat);
}

TEST_F(Command, PopulationsAreCsv) {
  files.put("r.rle", "x = 3, y = 3\nb2o$2o$bo!");
  const std::string counts = "generation,population\n0,5\n1,6\n2,7\n3,9\n";
  EXPECT_EQ(output("simdlife run r.rle -g 3 --populations -"), counts);
  EXPECT_EQ(output("simdlife run r.rle -g 3 --populations p.csv"),
            output("simdlife run r.rle -g 3"));
  EXPECT_EQ(files.get("p.csv"), counts);
  EXPECT_EQ(output("simdlife run r.rle -g 3 --size 20x20 --every 2 --populations -"),
            "generation,population\n0,5\n2,7\n3,9\n");
  expect_failure("simdlife run r.rle --populations missing/p.csv", 1, "cannot write");
  expect_failure("simdlife run r.rle -o a.csv --populations ./a.csv", 2, "a file of its own");
  expect_failure("simdlife run r.rle --populations r.rle", 2, "a file of its own");
}

}  // namespace
}  // namespace simdlife::test
