// Files that exceed --memory.
#include <sstream>

#include "command.hpp"

namespace simdlife::test {
namespace {

// Packed, this board takes 152,000 bytes.
class Streaming : public Command {
 protected:
  Streaming() {
    output("simdlife soup --size 1203x1000 -o in.pbm && simdlife soup --size 1203x1000 -o in.npy");
  }
};

TEST_F(Streaming, GivesWhatARunInMemoryGives) {
  for (const std::string flags : {"-g 0", "-g 70 --edge wrap --rule HighLife"}) {
    for (const std::string files_used :
         {"in.pbm -o X.pbm", "in.npy -o X.npy", "in.pbm -o X.npy", "in.npy -o X.csv",
          "in.pbm -o X.json", "in.pbm -o X.rle", "in.pbm -o X.mc", "in.pbm -o X.pbm.gz",
          "in.npy > X.npy"}) {
      const std::string name = files_used.substr(files_used.find('X'));
      std::ostringstream script;
      script << "simdlife run " << flags << ' ' << files_used << " && mv " << name
             << " whole && simdlife run --memory 60K " << flags << ' ' << files_used
             << " && cmp whole " << name;
      EXPECT_EQ(output(script.str()), "");
    }
  }
  const std::string stats = " -g 5 --stats | sed 's/\"seconds.*//'";
  EXPECT_EQ(output("simdlife run in.pbm --memory 60K" + stats),
            output("simdlife run in.pbm" + stats));
}

TEST_F(Streaming, MayReplaceItsInput) {
  EXPECT_EQ(output("simdlife run in.pbm -g 90 -o whole.pbm && simdlife run in.pbm -g 90 --memory "
                   "60K -o in.pbm && "
                   "cmp whole.pbm in.pbm"),
            "");
}

TEST_F(Streaming, AFailureLeavesTheFilesAsTheyWere) {
  const std::string before = output("cksum in.pbm; ls -A");
  expect_failure("trap '' XFSZ; ulimit -f 50; simdlife run in.pbm --memory 60K -o in.pbm", 1,
                 "cannot write");
  expect_failure("simdlife run in.pbm --memory 10K -o out.pbm", 2, "the least that would do is");
  expect_failure("simdlife run in.pbm --memory 60K --until-repeat", 2, "exceeds --memory");
  expect_failure("simdlife run in.pbm --memory 60K -o out.png", 2, "output format");
  EXPECT_EQ(output("cksum in.pbm; ls -A"), before);
  expect_failure("head -c 100000 in.pbm > cut.pbm; simdlife run cut.pbm --memory 60K", 2,
                 "cut short");
}

TEST_F(Streaming, ASoupNeedsNoMemory) {
  EXPECT_EQ(output("simdlife soup --size 1000000x2000000000 --format pbm 2>/dev/null | head -n 2"),
            "P4\n1000000 2000000000\n");
  EXPECT_EQ(
      output("simdlife soup --size 1203x1000 | simdlife run - -g 0 --format pbm | cmp - in.pbm"),
      "");
}

}  // namespace
}  // namespace simdlife::test
