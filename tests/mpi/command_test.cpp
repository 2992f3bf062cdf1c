// simdlife-mpi against simdlife run.
#include <string>

#include "../cli/command.hpp"

namespace simdlife::test {
namespace {

class MpiCommand : public Command {
 protected:
  MpiCommand() { output("simdlife soup --size 75x150 -o in.pbm"); }

  static std::string launch(int ranks, const std::string& program) {
    return "timeout 120 " LAUNCHER " " + std::to_string(ranks) + " " + program;
  }

  static std::string on(int ranks, const std::string& arguments) {
    return launch(ranks, "'" MPI_PROGRAM "' " + arguments);
  }

  void expect_same(int ranks, const std::string& arguments) {
    const auto untimed = [](const std::string& json) { return json.substr(0, json.find("secon")); };
    const std::string stats = output("simdlife run " + arguments + " --stats -o expected.pbm");
    ASSERT_EQ(shell(on(ranks, arguments + " --stats -o out.pbm")), 0) << streams.get("err");
    EXPECT_EQ(untimed(streams.get("out")), untimed(stats)) << arguments;
    EXPECT_TRUE(files.get("out.pbm") == files.get("expected.pbm")) << arguments;
  }

  // With one message, and no file made or changed.
  void expect_refusal(const std::string& script, int status, const std::string& cause) {
    const std::string listing = "ls -A; cksum *.pbm";
    const std::string before = output(listing);
    expect_failure(script, status, cause);
    const std::string errors = streams.get("err");
    EXPECT_EQ(errors.find("simdlife-mpi: "), errors.rfind("simdlife-mpi: ")) << errors;
    EXPECT_EQ(output(listing), before);
  }
};

TEST_F(MpiCommand, GivesWhatRunGives) {
  expect_same(1, "in.pbm");
  expect_same(2, "in.pbm -g 40 --edge wrap --threads 2");
  expect_same(3, "in.pbm -g 17 --rule HighLife --size 200x701");
  expect_same(4, "in.pbm -g 33 --rule B3/S23:T75,153 --backend scalar");
  output("simdlife soup --size 99x3 -o thin.pbm");
  expect_same(5, "thin.pbm -g 20 --edge wrap");
}

TEST_F(MpiCommand, ReadsAndWritesInPieces) {
  output("simdlife soup --size 9001x9001 -o large.pbm");
  expect_same(2, "large.pbm -g 2");
}

TEST_F(MpiCommand, ReplacesItsInputThroughALink) {
  output("simdlife run in.pbm -g 9 -o expected.pbm; chmod 640 in.pbm; ln -s in.pbm link.pbm");
  EXPECT_EQ(shell(on(3, "in.pbm -g 9 -o link.pbm")), 0);
  EXPECT_EQ(output("cmp in.pbm expected.pbm && stat -c %a in.pbm"), "640\n");
}

TEST_F(MpiCommand, TakesLongPaths) {
  const std::string folder = std::string(200, 'a') + "/b:" + std::string(200, 'c');
  const std::string path = folder + "/" + std::string(250, 'd') + ".pbm";
  output("mkdir -p " + folder + "; cp in.pbm " + path + "; simdlife run in.pbm -o expected.pbm");
  EXPECT_EQ(shell(on(2, path + " -o " + path)), 0) << streams.get("err");
  EXPECT_TRUE(files.get(path) == files.get("expected.pbm"));
}

TEST_F(MpiCommand, ChangesNoFileIfTheSummaryCannotBePrinted) {
  expect_refusal(launch(2, "sh -c \"exec '" MPI_PROGRAM "' in.pbm -o in.pbm --stats >/dev/full\""),
                 1, "No space");
}

TEST_F(MpiCommand, RefusesBadInput) {
  output("head -c 900 in.pbm >short.pbm; cat in.pbm board.json >long.pbm");
  expect_refusal(on(2, "missing.pbm -o in.pbm"), 2, "cannot read missing.pbm");
  expect_refusal(on(2, "short.pbm -o in.pbm"), 2, "cut short");
  expect_refusal(on(2, "long.pbm -o in.pbm"), 2, "more cells");
  expect_refusal(on(2, "glider.rle -o in.pbm"), 2, "binary PBM");
}

TEST_F(MpiCommand, RefusesBadArguments) {
  expect_refusal(on(2, "in.pbm"), 2, "give -o");
  expect_refusal(on(2, "in.pbm -o out.rle"), 2, "other than PBM");
  expect_refusal(on(2, "in.pbm --stats --size 10x10"), 2, "does not fit");
}

TEST_F(MpiCommand, OneFailingRankEndsAll) {
  // The first band has 37 rows of 16 bytes, and the second 38.
  expect_refusal(on(4, "in.pbm -o in.pbm --memory 600"), 2, "rank 1: a band needs more");
  // The limit falls in the second rank's half of the output.
  const std::string limited = "prlimit --fsize=15000000 '" MPI_PROGRAM "' ";
  expect_refusal(launch(2, limited + "in.pbm --size 12800x12800 -o in.pbm"), 1,
                 "rank 1: cannot write in.pbm");
}

}  // namespace
}  // namespace simdlife::test
