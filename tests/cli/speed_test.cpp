// bench, info and tune. No test here depends on a speed.
#include <algorithm>
#include <sstream>
#include <vector>

#include <simdlife/simdlife.hpp>

#include "../../cli/tune_report.hpp"
#include "command.hpp"

namespace simdlife::test {
namespace {

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

// The defaults, but for two settings.
Tuning two_changes() {
  std::istringstream lines(Tuning().to_string());
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("backend =")) line = "backend = scalar";
    if (line.starts_with("time_depth =")) line = "time_depth = 7";
    text += line + "\n";
  }
  return Tuning::parse(text);
}

TEST_F(Command, BenchHasALineForEachPlainLoopAndForEachCallOnEachBackEnd) {
  const std::string report = output("simdlife bench --size 130x37");
  EXPECT_TRUE(mentions(report, " 130x37 ") && mentions(report, "256 generations")) << report;
  std::vector<std::string> backends;
  for (const Backend backend : supported_backends()) backends.push_back(to_string(backend));

  std::istringstream lines(report.substr(report.find("plain loops")));
  const auto expect_part = [&](const std::string& heading, const std::vector<std::string>& names) {
    std::string rest;
    std::getline(lines, rest);
    EXPECT_TRUE(rest.starts_with(heading)) << report;
    for (const std::string& name : names) {
      std::string first;
      double speed = 0;
      double of_reference = 0;
      double of_baseline = 0;
      ASSERT_TRUE(lines >> first >> speed >> of_reference >> of_baseline) << report;
      std::getline(lines, rest);
      EXPECT_EQ(first, name);
      EXPECT_EQ(rest, name == to_string(chosen_backend()) ? "  chosen" : "");
      EXPECT_TRUE(name != "reference" || of_reference == 1) << report;
      EXPECT_TRUE(name != "baseline" || of_baseline == 1) << report;
    }
  };
  expect_part("plain loops", {"reference", "baseline"});
  for (const char* call : {"step:", "game_of_life:", "evolve:"}) expect_part(call, backends);
  EXPECT_EQ(lines.peek(), EOF) << report;
}

TEST_F(Command, BenchRefusesASizeThatItCannotHold) {
  expect_failure("simdlife bench --size 16385x1", 2, "from 1 to 16384");
}

TEST_F(Command, BenchRefusesABadProfile) {
  files.put("bad.txt", "simdlife tuning 1\nnonsense\n");
  expect_failure("export SIMDLIFE_TUNING=bad.txt; simdlife bench", 2, "bad.txt, line 2");
}

TEST_F(Command, InfoListsTheReference) {
  EXPECT_TRUE(mentions(output("simdlife info"), "\nreference: the plain scalar loop"));
}

TEST_F(Command, TuneAdvisesExactlyWhenItsFileIsNotTheDefaults) {
  const std::string report = output("unset SIMDLIFE_TUNING; simdlife tune --seconds 0.1 -o t.txt");
  const bool changed = Tuning::load(files / "t.txt") != Tuning();
  EXPECT_EQ(mentions(report, "Changed:"), changed) << report;
  EXPECT_EQ(mentions(report, "SIMDLIFE_TUNING"), changed) << report;
}

TEST(TuneOutcome, AGainNamesEveryChangedSettingAndNoOther) {
  const cli::TuneOutcome outcome{two_changes(), {{"a", 1e9, 1e9, false}, {"b", 1e9, 2e9, true}}};
  EXPECT_EQ(outcome.profile(), two_changes());
  const std::string report = outcome.report();
  EXPECT_TRUE(mentions(report, "\n  time_depth = 7 (default ")) << report;
  EXPECT_TRUE(mentions(report, "\n  backend = scalar (default automatic)\n")) << report;
  EXPECT_EQ(std::ranges::count(report, '='), 2) << report;
  EXPECT_TRUE(mentions(outcome.advice("t.txt", ""), "export SIMDLIFE_TUNING=t.txt"));
}

TEST(TuneOutcome, NoGainGivesTheDefaultsAndNoAdvice) {
  for (const cli::TuneOutcome& outcome : {
           cli::TuneOutcome{two_changes(), {{"within the noise", 1e9, 2e9, false}}},
           cli::TuneOutcome{two_changes(), {{"slower", 2e9, 1e9, true}}},
           cli::TuneOutcome{Tuning(), {{"the defaults beat themselves", 1e9, 2e9, true}}},
       }) {
    EXPECT_EQ(outcome.profile(), Tuning());
    EXPECT_TRUE(outcome.report().ends_with("no setting is changed.\n")) << outcome.report();
    EXPECT_EQ(outcome.advice("t.txt", ""), "Wrote the defaults to t.txt.\n");
    EXPECT_EQ(outcome.advice("t.txt", "t.txt"), "Wrote the defaults to t.txt.\n");
    EXPECT_TRUE(mentions(outcome.advice("t.txt", "old.txt"), "old.txt still overrides them"));
  }
}

}  // namespace
}  // namespace simdlife::test
