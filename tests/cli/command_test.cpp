// What the commands compute, and how they fail.
#include <string>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <simdlife/simdlife.hpp>

#include "command.hpp"

namespace simdlife::test {
namespace {

using Json = nlohmann::json;

TEST_F(Command, StepsAJsonBoard) {
  EXPECT_EQ(output("simdlife run board.json"), next_text);
  EXPECT_EQ(output("simdlife run - < board.json"), next_text);
}

TEST_F(Command, TheGunFiresAGliderEveryThirtyGenerationsOnEveryBackEnd) {
  const auto check = [&](const std::string& backend) {
    const Json stats = Json::parse(
        output("simdlife run '" GUN "' --size 100x80 -g 90 --stats --backend " + backend));
    EXPECT_EQ(stats.at("population"), 36 + 3 * 5);
    EXPECT_EQ(stats.at("generation"), 90);
    EXPECT_EQ(stats.at("backend"), backend);
    EXPECT_EQ(stats.at("rule"), "B3/S23");
    EXPECT_GT(stats.at("seconds"), 0);
  };
  check("reference");
  for (const Backend backend : supported_backends()) {
    check(std::string(to_string(backend)));
  }
}

TEST_F(Command, AGliderGoesRoundATorus) {
  const std::string expected =
      "#CXRLE Pos=-1,-1 Gen=96\nx = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!\n";
  EXPECT_EQ(output("simdlife run glider.rle -g 96 --size 8x6 --edge wrap"), expected);
  EXPECT_EQ(output("simdlife run glider.rle -g 96 --size 8x6 --rule Life:T9"), expected);
  EXPECT_EQ(output("simdlife run glider.rle -g 50 --rule Life:T8,6 | simdlife run - -g 46"),
            expected);
}

TEST_F(Command, APatternRunsOnThePlane) {
  EXPECT_EQ(output("simdlife run glider.rle -g 4000"),
            "#CXRLE Pos=1000,1000 Gen=4000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
  EXPECT_EQ(output("simdlife run glider.rle -g 41 | simdlife run - -g 59 --format json"),
            "[[0,1,0],\n [0,0,1],\n [1,1,1]]\n");
  const Json acorn = Json::parse(output("echo 'bo$3bo$2o2b3o!' | simdlife run - -g 5206 --stats"));
  EXPECT_EQ(acorn.at("population"), 633);
  EXPECT_FALSE(acorn.contains("period"));
}

TEST_F(Command, EdgeInfiniteDropsTheBounds) {
  const std::string expected = output("simdlife run glider.rle -g 40");
  files.put("torus.rle", "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T8\nbo$2bo$3o!");
  for (const std::string input : {"board.json", "torus.rle", "glider.rle --rule Life:T2"}) {
    EXPECT_EQ(output("simdlife run " + input + " -g 40 --edge infinite --format rle"), expected);
  }
}

TEST_F(Command, ThePlaneRefusesWhatNeedsABoard) {
  for (const std::string flags :
       {"--edge dead", "--edge wrap -g 0", "--backend reference", "--edge infinite --size 9x9"}) {
    expect_failure("simdlife run glider.rle " + flags, 2, "--size");
  }
}

TEST_F(Command, ThePlaneKeepsToTheMemoryLimit) {
  files.put("line.rle", "2000000000o!");
  expect_failure("simdlife run line.rle --memory 1M", 2, "1048576 bytes");
  expect_failure("simdlife run line.rle --memory 1M -g 0 --format json", 2, "1048576 bytes");
  EXPECT_EQ(Json::parse(output("simdlife run line.rle --memory 1M -g 0 --stats")).at("population"),
            2'000'000'000);
  expect_failure("simdlife run glider.rle --rule B1/S1 -g 5000 --memory 1M -o board.json", 1,
                 "stopped at generation ");
  EXPECT_EQ(files.get("board.json"), board_text);
}

TEST_F(Command, ThePlaneKeepsToHalfOfAContainersMemory) {
  // The limit is made up, in a mount that only this command sees.
  const std::string contained =
      "unshare -rm sh -c 'mount -t tmpfs none /sys/fs/cgroup && "
      "echo 2000000 >/sys/fs/cgroup/memory.max && exec \"$@\"' sh ";
  if (shell(contained + "true") != 0) GTEST_SKIP() << "this system allows no private mounts";
  expect_failure(contained + EMULATOR " '" PROGRAM "' run glider.rle --rule B1/S1 -g 1000 --stats",
                 1, "limit of 1000000 bytes");
}

TEST_F(Command, UntilRepeatReportsThePeriodAndDisplacement) {
  const auto check = [&](const std::string& run, const char* expected, const std::string& said) {
    ASSERT_EQ(shell(run + " --until-repeat --stats"), 0) << run;
    const Json stats = Json::parse(streams.get("out"));
    EXPECT_EQ(Json({stats.at("generation"), stats.at("period"), stats.at("dx"), stats.at("dy")}),
              Json::parse(expected))
        << run;
    EXPECT_NE(streams.get("err").find(said), std::string::npos) << streams.get("err");
  };
  check("echo 'bo$o$3o!' | simdlife run -", "[4,4,-1,1]", "period 4, moved by (-1, 1)");
  check("simdlife run glider.rle -g 3", "[3,null,null,null]", "no repeat by generation 3");
  check("echo 'b2o$2o$bo!' | simdlife run -", "[10000,null,null,null]", "no repeat");
  check("echo 'obo!' | simdlife run -", "[1,1,0,0]", "died out at generation 1");
  for (const std::string backend : {"automatic", "reference"}) {
    check("simdlife run glider.rle --rule Life:T8 --backend " + backend, "[32,32,0,0]",
          "generation 32 repeats generation 0: period 32\n");
  }
}

TEST_F(Command, ARuleWithNoSymmetrySurvivesEveryFile) {
  files.put("dot.rle", "x = 1, y = 1\no!");
  const std::string run = "simdlife run dot.rle -g 2 --rule MAPAAD//w==";  // cells move south
  for (const std::string format : {"rle", "life106"}) {
    EXPECT_EQ(
        output(
            (run + " --format ").append(format).append(" | simdlife run - -g 0 --format life106")),
        "#Life 1.06\n#R MAPAAD//w\n0 2\n");
  }
  EXPECT_NE(output(run + " --stats").find(R"("rule": "MAPAAD//w")"), std::string::npos);
  EXPECT_NE(output("simdlife run dot.rle --rule tlife:T8").find("rule = B3/S2-i34q:T8,8\n"),
            std::string::npos);
}

TEST_F(Command, FlagsOverrideTheFile) {
  files.put("a.rle", "x = 2, y = 1, rule = B3/S23:T6,5\n2o!");
  EXPECT_EQ(output("simdlife run a.rle --rule Seeds"),
            "#CXRLE Pos=-1,-1 Gen=1\nx = 2, y = 3, rule = B2/S:T6,5\n2o2$2o!\n");
  EXPECT_NE(output("simdlife run a.rle --edge dead").find(":P6,5"), std::string::npos);
}

TEST_F(Command, StatsTakeTheBoardsPlaceAndOutputMayNameTheInput) {
  const Json stats = Json::parse(output("simdlife run board.json --stats -o board.json"));
  EXPECT_EQ(stats.at("bounding_box"), Json::parse(R"({"x":0,"y":1,"width":3,"height":3})"));
  EXPECT_EQ(files.get("board.json"), next_text);
  EXPECT_EQ(files.file_count(), 2);
  EXPECT_EQ(Json::parse(output("echo [[1]] | simdlife run - --stats")).at("bounding_box"), nullptr);
}

TEST_F(Command, ChoosesTheOutputFormat) {
  output("simdlife run board.json -g 0 -o a.rle");
  EXPECT_TRUE(files.get("a.rle").starts_with("#CXRLE"));
  output("simdlife run a.rle --format json -o b.rle");
  EXPECT_EQ(files.get("b.rle"), next_text);
  EXPECT_EQ(output("echo first; simdlife run board.json -o /dev/stdout"),
            std::string("first\n") + next_text);
}

TEST_F(Command, AnApgcodeComesOutAsRleAndLife105IsOnlyRead) {
  EXPECT_TRUE(output("echo xs4_33 | simdlife run -").ends_with("2o$2o!\n"));
  expect_failure("simdlife run missing.rle --format life105", 2, "cannot be written");
  output("simdlife run glider.rle -o a.lif");
  EXPECT_TRUE(files.get("a.lif").starts_with("#Life 1.06"));
}

TEST_F(Command, SoupTakesEveryFormat) {
  const std::string expected = output("simdlife soup --size 21x9 --format json");
  for (const std::string name : {"a.csv", "a.pbm", "a.npy", "a.rle"}) {
    output("simdlife soup --size 21x9 -o " + name);
    EXPECT_EQ(output("simdlife run -g 0 --format json " + name), expected) << name;
  }
}

TEST_F(Command, AThreeDimensionalNpyRunsAsABatch) {
  const auto npy = [](std::string cells) {
    std::string header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3, 3), }";
    header.resize(117, ' ');
    for (char& cell : cells) {
      cell = cell == '#' ? 1 : 0;
    }
    return std::string("\x93NUMPY\1\0\x76\0", 10) + header + "\n" + cells;
  };
  files.put("a.npy", npy("...###...##.#....."));
  for (const std::string backend : {"automatic", "reference"}) {
    const std::string result = output("simdlife run a.npy -g 3 --backend " + backend);
    EXPECT_NE(result.find("(2, 3, 3)"), std::string::npos);
    EXPECT_TRUE(result.ends_with(npy(".#..#..#.##.##....").substr(128))) << backend;
  }
  const Json stats = Json::parse(output("simdlife run a.npy --edge wrap --stats"));
  EXPECT_EQ(stats.at("population"), 18);
  EXPECT_EQ(stats.at("bounding_box"), nullptr);
  for (const std::string flags :
       {"--until-repeat", "--edge infinite", "-o a.gif", "--format rle"}) {
    expect_failure("simdlife run a.npy " + flags, 2, "batch");
  }
}

TEST_F(Command, SoupIsTheLibrarysSoup) {
  Board board(7, 20);
  fill_random(board, 0.3, 5);
  const Json rows = Json::parse(output(
      "simdlife soup --size 20x7 --density 0.3 --seed 5 | simdlife run - -g 0 --format json"));
  ASSERT_EQ(rows.size(), board.rows());
  for (std::size_t r = 0; r < board.rows(); ++r) {
    EXPECT_EQ(rows.at(r), Json(std::vector<int>(board.row(r).begin(), board.row(r).end())));
  }
}

TEST_F(Command, ASoupMadeInBlocksIsTheLibrarysSoup) {
  Board board(150, 1001);
  fill_random(board, 0.01, 5);
  const Json rows =
      Json::parse(output("simdlife soup --size 1001x150 --density 0.01 --seed 5 --format json"));
  ASSERT_EQ(rows.size(), board.rows());
  for (std::size_t r = 0; r < board.rows(); ++r) {
    ASSERT_TRUE(rows.at(r) == Json(std::vector<int>(board.row(r).begin(), board.row(r).end())))
        << r;
  }
}

TEST_F(Command, TheEnginesMatchTheReference) {
  output("simdlife soup --size 131x70 -o soup.rle");
  for (const std::string flags : {"--edge dead", "--edge wrap --rule HighLife"}) {
    const std::string run = "simdlife run soup.rle -g 20 " + flags;
    EXPECT_EQ(output(run), output(run + " --backend reference")) << flags;
  }
}

// The board is large enough for threads, and the glider crosses from one's rows into another's.
TEST_F(Command, AnyNumberOfThreadsGivesTheSameCells) {
  for (const std::string flag : {"", "--threads 0", "--threads 1", "--threads 2", "--threads 4"}) {
    EXPECT_EQ(output("simdlife run glider.rle --size 4096x4096 -g 64 " + flag),
              "#CXRLE Pos=15,15 Gen=64\nx = 3, y = 3, rule = B3/S23:P4096,4096\nbo$2bo$3o!\n")
        << flag;
  }
}

TEST_F(Command, ABoardTakesOneBitACellExceptForTheReference) {
  const std::string run = "simdlife run glider.rle --memory 1M --stats --size ";
  EXPECT_EQ(Json::parse(output(run + "8192x1024")).at("population"), 5);
  expect_failure(run + "1025x1024 --backend reference", 2, "1048576 bytes");
}

TEST_F(Command, InfoHelpAndVersion) {
  EXPECT_NE(output("simdlife info").find("chosen:    " + to_string(chosen_backend()) + "\n"),
            std::string::npos);
  EXPECT_NE(output("SIMDLIFE_BACKEND=scalar; export SIMDLIFE_BACKEND; simdlife info")
                .find("chosen:    scalar"),
            std::string::npos);
  EXPECT_NE(output("simdlife run --help").find("--input-format"), std::string::npos);
  EXPECT_EQ(output("simdlife --version"), "simdlife " SIMDLIFE_VERSION "\n");
}

TEST_F(Command, TuneWritesAProfileThatRunAndInfoUse) {
  files.put("bad.txt", "simdlife tuning 1\nnonsense\n");
  const std::string report = output("export SIMDLIFE_TUNING=bad.txt; simdlife tune --seconds 0.1");
  EXPECT_NE(report.find("step 500x500"), std::string::npos) << report;
  EXPECT_NE(report.find("SIMDLIFE_TUNING=simdlife-tuning.txt"), std::string::npos) << report;
  EXPECT_NO_THROW(static_cast<void>(Tuning::load(files / "simdlife-tuning.txt")));

  const std::string use = "export SIMDLIFE_TUNING=simdlife-tuning.txt; ";
  EXPECT_EQ(output(use + "simdlife run board.json"), next_text);
  const std::string info = output(use + "simdlife info");
  EXPECT_NE(info.find("tuning:    simdlife-tuning.txt"), std::string::npos) << info;
  EXPECT_NE(info.find("band_rows = "), std::string::npos) << info;
}

TEST_F(Command, TuneRefusesBadArgumentsBeforeItMeasures) {
  expect_failure("simdlife tune --seconds 3600 -o missing/profile.txt", 1, "cannot write missing/");
  for (const std::string seconds : {"0", "-1", "nan", "soon", "3601"}) {
    expect_failure("simdlife tune --seconds " + seconds, 2, "--seconds");
  }
}

TEST_F(Command, ABadProfileExitsWithTwo) {
  files.put("bad.txt", "simdlife tuning 1\nnonsense\n");
  for (const std::string command :
       {"info", "run board.json", "run board.json --backend reference"}) {
    expect_failure("export SIMDLIFE_TUNING=bad.txt; simdlife " + command, 2, "bad.txt, line 2");
    expect_failure("export SIMDLIFE_TUNING=none.txt; simdlife " + command, 2, "SIMDLIFE_TUNING");
  }
}

TEST_F(Command, WarnsOnStandardError) {
  EXPECT_EQ(shell("echo 3o | simdlife run - --size 5x5"), 0);
  EXPECT_NE(streams.get("err").find("cut short"), std::string::npos);
}

TEST_F(Command, BadArgumentsExitWithTwo) {
  for (const std::string flag : {"-g abc",
                                 "-g -1",
                                 "-g 1.5",
                                 "-g 99999999999999999999",
                                 "--rule B9/S",
                                 "--edge round",
                                 "--size 5",
                                 "--size 0x5",
                                 "--backend mmx",
                                 "--memory lots",
                                 "--memory 0",
                                 "--format doc",
                                 "--input-format doc",
                                 "--threads -1",
                                 "--threads two",
                                 "--threads 2147483648",
                                 "--unknown 1",
                                 "--scale 0",
                                 "--scale 1/0",
                                 "--scale 2",
                                 "--every 0",
                                 "--every 2",
                                 "--watch"}) {
    expect_failure("simdlife run board.json " + flag, 2, flag.substr(0, flag.find(' ')));
  }
  expect_failure("simdlife", 2, "--help");
  expect_failure("simdlife run", 2, "INPUT");
  expect_failure("simdlife run board.json -o a.doc", 2, "--format");
  expect_failure("simdlife soup", 2, "--size");
  expect_failure("simdlife soup --size 2x2 --density nan", 2, "--density");
  expect_failure("simdlife soup --size 2x2 --seed -1", 2, "--seed");
  expect_failure("simdlife soup --size 2000000000x2000000000 --format cells", 2, "memory");
}

TEST_F(Command, BadInputExitsWithTwo) {
  files.put("bad.rle", "x = 1, y = 1\n?!");
  expect_failure("simdlife run bad.rle --size 5x5 -o board.json", 2, "bad.rle:2: ");
  expect_failure("simdlife run missing.rle", 2, "missing.rle");
  expect_failure("simdlife run glider.rle --edge wrap", 2, "--size");
  expect_failure("simdlife run glider.rle --size 2x2", 2, "outside");
  expect_failure("simdlife run glider.rle --size 8193x1024 --memory 1M --algorithm dense", 2,
                 "1048576 bytes");
  expect_failure("simdlife run glider.rle --input-format json", 2, "JSON");
  EXPECT_EQ(files.get("board.json"), board_text);
}

TEST_F(Command, ALargeOutputReplacesAFileWhole) {
  const std::string soup = "simdlife soup --size 5000x4000 --format npy -o ";  // 20 MB
  EXPECT_EQ(output(soup + "board.json && " + soup + "new && cmp board.json new"), "");
}

TEST_F(Command, UnwritableOutputIsFoundBeforeTheInputIsRead) {
  expect_failure("simdlife run missing.rle -o no/folder.rle", 1, "no/folder.rle");
  expect_failure("mkdir folder; simdlife run missing.rle -o folder", 1, "folder");
}

TEST_F(Command, AWriteThatFailsHalfWayLeavesTheOldFile) {
  expect_failure("ulimit -f 8; simdlife soup --size 300x300 -o board.json", 1, "board.json");
  EXPECT_EQ(files.get("board.json"), board_text);
  EXPECT_EQ(files.file_count(), 2);
}

TEST_F(Command, AFullDiskExitsWithOne) {
  if (!std::filesystem::exists("/dev/full")) {
    GTEST_SKIP() << "there is no /dev/full";
  }
  for (const std::string flags : {"", "--format png", "--format gif -g 50"}) {
    for (const std::string to : {" -o /dev/full", " > /dev/full"}) {
      expect_failure(("simdlife soup --size 200x200 | simdlife run - " + flags).append(to), 1,
                     "No space");
    }
  }
  expect_failure("simdlife run board.json --stats > /dev/full", 1, "No space");
  expect_failure("simdlife --help > /dev/full", 1, "No space");
}

TEST_F(Command, AClosedPipeExitsWithOne) {
  output("(simdlife soup --size 2000x2000; echo $? > status) | true");
  EXPECT_EQ(files.get("status"), "1\n");
  output(
      "simdlife soup --size 300x300 | (simdlife run - -g 99 --format gif; echo $? > gif) | true");
  EXPECT_EQ(files.get("gif"), "1\n");
}

}  // namespace
}  // namespace simdlife::test
