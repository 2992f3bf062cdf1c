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

TEST_F(Command, BenchHasALineForTheReferenceAndForEachBackEnd) {
  const std::string report = output("simdlife bench");
  EXPECT_TRUE(mentions(report, "1 generation") && mentions(report, "256 generations")) << report;
  std::vector<std::string> names{"reference"};
  for (const Backend backend : supported_backends()) names.push_back(to_string(backend));

  std::istringstream lines(report.substr(report.find("\nreference")));
  for (const std::string& name : names) {
    std::string first;
    double speed = -1;
    double one = 0;
    double many = 0;
    std::string rest;
    ASSERT_TRUE(lines >> first >> speed >> one >> speed >> many) << report;
    std::getline(lines, rest);
    EXPECT_EQ(first, name);
    EXPECT_EQ(rest, name == to_string(chosen_backend()) ? "  chosen" : "");
    EXPECT_TRUE(name == "reference" ? one == 1 && many == 1 : one > 0 && many > 0) << report;
  }
  EXPECT_EQ(lines.peek(), EOF) << report;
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
