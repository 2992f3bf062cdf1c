// Where the command's output goes, what a failure leaves, and what is too large to write.
#include <filesystem>
#include <string>

#include "command.hpp"

namespace simdlife::test {
namespace {

TEST_F(Command, ADescriptorIsWrittenWhereItStands) {
  output("ln -s /dev/stdout link; ln -s link twice; ln -s /dev/fd folder");
  for (const std::string name :
       {"/dev/stdout", "/dev/fd/1", "/dev/./stdout", "twice", "folder/1"}) {
    const std::string run = "simdlife run board.json --stats -o " + name;
    const std::string expected = std::string("before\n") + next_text + "{";
    EXPECT_TRUE(output("(echo before; " + run + ") >log; cat log").starts_with(expected)) << name;
    EXPECT_TRUE(output("echo before >log; " + run + " >>log; cat log").starts_with(expected))
        << name;
  }
  expect_failure("simdlife run glider.rle -o /dev/fd/3 3<board.json", 1, "Bad file descriptor");
  EXPECT_EQ(files.get("board.json"), board_text);
}

TEST_F(Command, TheFileOfStandardOutputIsNotReplaced) {
  files.put("log", "before\n");
  for (const std::string flags :
       {"--stats -o log", "--populations log", "--populations - -o log"}) {
    expect_failure("simdlife run board.json " + flags + " >>log", 2, "standard output too");
    EXPECT_EQ(files.get("log"), "before\n");
  }
  expect_failure("simdlife run board.json --populations /dev/fd/3 -o log 3>>log", 2,
                 "/dev/fd/3 too");
}

TEST_F(Command, TheShellsDescriptorIsWrittenWhereItStands) {
  if (!std::filesystem::exists("/proc/self/fd")) GTEST_SKIP() << "there is no /proc";
  output("sh -c 'exec >log; \"$@\" run board.json -o /proc/$$/fd/1 --stats; true' sh " EMULATOR
         " '" PROGRAM "'");
  EXPECT_TRUE(files.get("log").starts_with(std::string(next_text) + '{')) << files.get("log");
}

TEST_F(Command, ASoupWarnsOfASideThatGollyWouldCut) {
  shell("simdlife soup --size 2000000001x1 >&-");
  EXPECT_NE(streams.get("err").find("Golly cuts a side"), std::string::npos);
}

TEST_F(Command, ARunThatFailsChangesNoFile) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
  output("simdlife soup --size 512x1024 -o large.pbm; echo old >counts.csv");
  const std::string before = output("ls -A; cksum *");
  for (const std::string arguments :
       {"run board.json -o board.json --stats --populations counts.csv >/dev/full",
        "run board.json -o board.json --stats >&-",
        "run board.json -o board.json --populations /dev/full",
        "run board.json -o board.json --populations - >/dev/full",
        "run board.json -o new.gif --stats >/dev/full",
        "run board.json -o new.npy --every 1 --stats >/dev/full",
        "run large.pbm --memory 50K -o large.pbm --stats >/dev/full",
        "tune --seconds 0.1 -o counts.csv >/dev/full"}) {
    expect_failure("simdlife " + arguments, 1, "cannot write");
    EXPECT_EQ(output("ls -A; cksum *"), before) << arguments;
  }
}

// The limit on a file's size keeps a fault from filling the disk.
TEST_F(Command, AnOutputPastALimitIsRefused) {
  const auto expect_refusal = [&](const std::string& arguments, int status, const char* cause) {
    const auto count = files.file_count();
    expect_failure("ulimit -f 2048; simdlife " + arguments, status, cause);
    EXPECT_EQ(files.file_count(), count);
  };
  files.put("tall.lif", "#Life 1.06\n0 0\n0 3000000000\n");
  files.put("wide.lif", "#Life 1.06\n0 0\n3000000000 0\n");
  files.put("far.lif", "#Life 1.06\n0 0\n1000000000000000 1000000000000000\n");
  std::string rows = "#Life 1.06\n";
  for (int y = 0; y < 1000; ++y) rows += "1000000000000000 " + std::to_string(y) + "\n";
  files.put("rows.lif", rows + "0 0\n");
  files.put("long.rle", "2000000000o!");
  files.put("empty.pbm", "P4 0 2147483647\n");
  for (const std::string format : {"cells", "csv", "json", "npy", "pbm"}) {
    for (const std::string input : {"tall.lif -g 0", "wide.lif -g 0", "far.lif -g 0"}) {
      expect_refusal(("run " + input).append(" --format ").append(format), 2, "format mc");
    }
  }
  expect_refusal("run rows.lif -g 0 -o out.rle", 2, "4 GiB of output; the format mc");
  expect_refusal("run rows.lif --rule B/S012345678 -o out.rle", 2, "4 GiB of output");
  expect_refusal("run long.rle -g 0 -o out.lif", 2, "4 GiB of output");
  expect_refusal("run empty.pbm -g 0 -o out.json", 2, "npy and pbm can hold");
  expect_refusal("run board.json -g 1e12 --every 1 -o out.npy", 2, "1 TiB");
  expect_refusal("run glider.rle -g 1e12 --every 1 -o out.npy", 2, "1 TiB");
  expect_refusal("run board.json -g 1e9 --every 1 -o out.gif", 2, "at least 954");
  expect_refusal("run board.json -g 1e12 --populations out.csv", 2, "at least 932");
  expect_refusal("soup --size 10000000x2000000000 -o out.csv", 1, "which needs");
  output("simdlife run rows.lif -g 0 -o out.mc; simdlife run empty.pbm -g 0 -o out.npy");
}

TEST_F(Command, ARowTooWideForMemoryIsRefusedAsSuch) {
  const std::string limited = "ulimit -v 1000000; ulimit -f 2048; simdlife ";
  if (shell(limited + "info") != 0) GTEST_SKIP() << "this build needs more address space";
  for (const std::string format : {"pbm", "npy", "rle", "mc"}) {
    expect_failure((limited + "soup --size 2147483647x1 --format ").append(format), 2, "too wide");
  }
  expect_failure(limited + "soup --size 200000000x1 --format mc", 2, "too wide");
}

TEST_F(Command, TextCannotActOnTheTerminal) {
  files.put("rule.rle", "x = 1, y = 1, rule = B3\033[2J\x9b/S23\no!");
  expect_failure("simdlife run rule.rle", 2, R"(B3\x1b[2J\x9b/S23)");
  expect_failure("simdlife run glider.rle --rule 'B3\033[2J'", 2, R"(B3\x1b[2J)");
  expect_failure("simdlife run glider.rle '--\033c'", 2, R"(--\x1bc)");
  expect_failure("simdlife run 'caf\u00e9\033c\n'", 2, "caf\u00e9\\x1bc\\x0a:");
  files.put("a\033c.rle", "x = 1, y = 1\no");
  EXPECT_EQ(shell("simdlife run a?c.rle"), 0);
  EXPECT_TRUE(streams.get("err").starts_with(R"(simdlife: warning: a\x1bc.rle: )"));
}

}  // namespace
}  // namespace simdlife::test
