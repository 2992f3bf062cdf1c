// The built command, run by a shell as a user would run it.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include <gtest/gtest.h>

#include "../io/scratch.hpp"

namespace simdlife::test {

inline constexpr const char* board_text = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]";
inline constexpr const char* next_text = "[[0,0,0],\n [1,0,1],\n [0,1,1],\n [0,1,0]]\n";

class Command : public testing::Test {
 protected:
  Command() {
    files.put("board.json", board_text);
    files.put("glider.rle", "x = 3, y = 3\nbo$2bo$3o!");
  }

  int shell(const std::string& script) {
    const std::string line = "simdlife() { " EMULATOR " '" PROGRAM "' \"$@\"; }; cd '" +
                             (files / "").string() + "' && (" + script + ") </dev/null >'" +
                             (streams / "out").string() + "' 2>'" + (streams / "err").string() +
                             "'";
    const int status = std::system(line.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string output(const std::string& script) {
    EXPECT_EQ(shell(script), 0) << script;
    EXPECT_EQ(streams.get("err"), "") << script;
    return streams.get("out");
  }

  void expect_failure(const std::string& script, int status, const std::string& cause) {
    EXPECT_EQ(shell(script), status) << script;
    EXPECT_EQ(streams.get("out"), "") << script;
    EXPECT_NE(streams.get("err").find(cause), std::string::npos) << streams.get("err");
  }

  Scratch files;
  Scratch streams;
};

}  // namespace simdlife::test
