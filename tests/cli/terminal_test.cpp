// The command on a terminal, and under signals.
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>
#include <utility>

#include "command.hpp"

namespace simdlife::test {
namespace {

constexpr const char* restored = "\033[?25h\033[?1049l";

// The command with a terminal as its standard error.
class Session {
 public:
  Session(const Scratch& files, const std::string& arguments)
      : terminal_(::posix_openpt(O_RDWR | O_NOCTTY)) {
    EXPECT_EQ(::grantpt(terminal_), 0);
    EXPECT_EQ(::unlockpt(terminal_), 0);
    const int far_end = ::open(::ptsname(terminal_), O_RDWR | O_NOCTTY);
    const std::string line =
        "cd '" + (files / "").string() + "' && exec " EMULATOR " '" PROGRAM "' " + arguments;
    child_ = ::fork();
    if (child_ == 0) {
      static_cast<void>(std::signal(SIGINT, SIG_DFL));
      ::dup2(far_end, STDERR_FILENO);
      ::execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
      ::_exit(127);
    }
    ::close(far_end);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    if (child_ > 0) {
      ::kill(child_, SIGKILL);
      ::waitpid(child_, nullptr, 0);
    }
    ::close(terminal_);
  }

  [[nodiscard]] bool shows(const std::string& text) {
    while (screen.find(text) == std::string::npos) {
      if (!read_more()) {
        return false;
      }
    }
    return true;
  }

  // The status as a shell gives it.
  int finish(int signal = 0) {
    if (child_ <= 0) {
      return -1;
    }
    ::kill(child_, signal);
    while (read_more()) {
    }
    int status = 0;
    ::waitpid(std::exchange(child_, 0), &status, 0);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }

  long long generation_interrupted() {
    const std::string said = "interrupted at generation ";
    return shows(said) ? std::stoll(screen.substr(screen.find(said) + said.size())) : -1;
  }

  std::string screen;

 private:
  bool read_more() {
    constexpr int given_up = 60'000;  // ms
    pollfd wait{terminal_, POLLIN, 0};
    if (::poll(&wait, 1, given_up) == 0 || screen.size() > 100'000) {
      ADD_FAILURE() << "the command hangs";
      if (child_ > 0) {
        ::kill(child_, SIGKILL);
      }
      return false;
    }
    std::array<char, 4096> bytes{};
    const auto count = ::read(terminal_, bytes.data(), bytes.size());
    if (count > 0) {
      screen.append(bytes.data(), static_cast<std::size_t>(count));
    }
    return count > 0;
  }

  int terminal_;
  pid_t child_ = 0;
};

TEST_F(Command, CtrlCStopsARunOrAWriteAndChangesNoFile) {
  for (const std::string flags : {"", "--format gif --every 1000000"}) {
    // Under Seeds it never repeats.
    Session session(files, "run glider.rle --rule B2/S:T99 -g 999999999999 -o board.json " + flags);
    ASSERT_TRUE(session.shows(" left")) << session.screen;
    EXPECT_TRUE(session.shows(" gen/s"));
    EXPECT_EQ(session.finish(SIGINT), 130);
    EXPECT_GT(session.generation_interrupted(), 0) << session.screen;
    EXPECT_EQ(files.get("board.json"), board_text);
    EXPECT_EQ(files.file_count(), 2);
  }
}

// The GIF is half written by the time that there is progress to show.
constexpr const char* endless_gif =
    "run glider.rle --rule B2/S:T99 -g 1e12 --every 1e6 --format gif -o board.json";

TEST_F(Command, LimitsAndBatchSystemsStopARunAsCtrlCDoes) {
  const rlimit no_core{0, 0};
  ASSERT_EQ(::setrlimit(RLIMIT_CORE, &no_core), 0);
  for (const int signal : {SIGXCPU, SIGUSR1}) {
    Session session(files, endless_gif);
    ASSERT_TRUE(session.shows(" left")) << session.screen;
    EXPECT_EQ(session.finish(signal), 128 + signal);
    EXPECT_TRUE(session.shows("no file was changed")) << session.screen;
    EXPECT_EQ(files.file_count(), 2);
  }
}

#if defined(O_TMPFILE)
TEST_F(Command, ARunThatIsKilledLeavesNothing) {
  const int unnamed = ::open((files / "").c_str(), O_TMPFILE | O_RDWR, 0600);
  if (unnamed < 0) GTEST_SKIP() << "this file system has no unnamed files";
  ::close(unnamed);
  Session session(files, endless_gif);
  ASSERT_TRUE(session.shows(" left")) << session.screen;
  EXPECT_EQ(session.finish(SIGKILL), 128 + SIGKILL);
  EXPECT_EQ(files.get("board.json"), board_text);
  EXPECT_EQ(files.file_count(), 2);
}
#endif

TEST_F(Command, CtrlCNamesTheLastPassOfARunFromTheDisk) {
  files.put("large.pbm", "P4 512 1024\n" + std::string(512 * 1024 / 8, 'U'));
  Session session(files, "run large.pbm --memory 50K -g 999999999999 -o next.pbm");
  ASSERT_TRUE(session.shows(" left")) << session.screen;
  EXPECT_EQ(session.finish(SIGINT), 130);
  EXPECT_GT(session.generation_interrupted(), 0) << session.screen;
  EXPECT_EQ(files.file_count(), 3);
}

TEST_F(Command, CtrlCStopsAReadThatWaits) {
  ASSERT_EQ(::mkfifo((streams / "pipe").c_str(), 0600), 0);
  Session session(files, "run '" + (streams / "pipe").string() + "' -o board.json");
  const std::ofstream writer(streams / "pipe");  // opens once the command reads
  EXPECT_EQ(session.finish(SIGINT), 130);
  EXPECT_TRUE(session.shows("interrupted; no file was changed")) << session.screen;
  EXPECT_EQ(files.file_count(), 2);
}

TEST_F(Command, CtrlCPrintsTheCensusSoFar) {
  Session session(files, "census --soups 1e12 --json >census.json");
  ASSERT_TRUE(session.shows(" soups/s")) << session.screen;
  EXPECT_EQ(session.finish(SIGINT), 130);
  const std::string said = "interrupted after ";
  ASSERT_TRUE(session.shows(said)) << session.screen;
  const auto soups = std::stoll(session.screen.substr(session.screen.find(said) + said.size()));
  EXPECT_EQ(files.get("census.json"),
            output("simdlife census --json --soups " + std::to_string(soups)));
}

TEST_F(Command, WatchDrawsTheCellsAndWritesTheResult) {
  Session session(files, "run board.json --watch -g 1 -o next.json");
  EXPECT_EQ(session.finish(), 0);
  EXPECT_TRUE(session.shows("\033[H \u2580\u2584")) << session.screen;
  EXPECT_TRUE(session.shows("generation 1  population 5"));
  EXPECT_TRUE(session.screen.ends_with(restored));
  EXPECT_EQ(files.get("next.json"), next_text);
}

TEST_F(Command, WatchShowsCellsAtThePlanesEnds) {
  std::string gliders = "[M2]\n$$$$.*$..*$***$\n";
  for (int level = 4; level < 63; ++level) {
    gliders += std::to_string(level) + " 0 " + std::to_string(level - 3) + " 0 0\n";
  }
  files.put("far.mc", gliders + "63 0 60 60 60\n");
  files.put("wide.mc", gliders + "63 60 60 60 60\n");
  for (const std::string name : {"far.mc", "wide.mc"}) {
    Session session(files, "run " + name + " --watch -g 1 -o next.mc");
    EXPECT_EQ(session.finish(), 0) << session.screen;
    EXPECT_TRUE(session.shows("generation 1  population "));
  }
}

TEST_F(Command, WatchRestoresTheTerminalOnASignalOrAnError) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Session session(files, "run glider.rle --watch");
    ASSERT_TRUE(session.shows("generation 1 "));
    EXPECT_EQ(session.finish(signal), 128 + signal);
    EXPECT_TRUE(session.shows(std::string(restored) + "simdlife: interrupted at generation"));
  }
  Session session(files, "run glider.rle --watch --rule B1/S1 -g 5000 --every 5000 --memory 1M");
  EXPECT_EQ(session.finish(), 1);
  EXPECT_TRUE(session.shows(std::string(restored) + "simdlife: stopped at generation"));
}

}  // namespace
}  // namespace simdlife::test
