#include <algorithm>
#include <cstdlib>

#include <random>

#include "knobs.hpp"
#include "tuning/prices.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Profiles);

std::string edited(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string refusal(const std::string& text) {
  return message_of([&] { (void)Tuning::parse(text); });
}

// Each value goes through a profile's text, on a board that is large enough for it to matter.
TEST_P(Profiles, NoValueChangesAResult) {
  if (effort(1, 0) == 0 && GetParam() != supported_backends().back())
    GTEST_SKIP() << "light effort";
  std::uint64_t seed = 0;
  for (const detail::Setting& setting : detail::settings) {
    const bool doubling = setting.steps == detail::Setting::Steps::doubling;
    for (std::size_t value = setting.least; value <= setting.most;
         value += doubling ? value : (setting.most > 16 ? effort(1, 37) : 1)) {
      if (!setting.allows(value)) continue;
      detail::Knobs knobs = eager_knobs();
      knobs.backend = GetParam();
      knobs.*setting.knob = value;
      std::size_t rows = 131;
      std::size_t cols = 203;
      std::size_t generations = 5;
      if (setting.name == "time_depth") {
        rows = 16 * value + 129;  // Two slabs, each tall enough for this depth.
        cols = 9;
        generations = value + 1;
      } else if (setting.name.starts_with("wave") || setting.name == "strip_kib") {
        cols = 4099;
        rows = 70;
        generations = 17;
      }
      const Tuning tuning = Tuning::parse(Tuning(knobs).to_string());
      Trial trial(rows, cols, Backend::automatic, ++seed);
      trial.options.tuning = &tuning;
      trial.options.threads =
          setting.name == "thread_cells" || setting.name == "time_depth" ? 2 : 1;
      ASSERT_TRUE(evolves_right(trial, static_cast<std::int64_t>(generations)))
          << setting.name << " = " << value;
      ASSERT_TRUE(gives(trial, reference_result(trial.cells, 1, trial.options),
                        [&](BoardView board) { step(board, trial.options); }));
    }
  }
}

TEST(Profile, VersionOneStillOpens) {
  detail::Knobs expected{.band_rows = 4,
                         .tile_kib = 512,
                         .time_depth = 48,
                         .wave_depth = 8,
                         .wave_from_kib = 256,
                         .strip_kib = 8,
                         .thread_cells = 1 << 20,
                         .backend = Backend::scalar};
  using enum detail::Work;
  for (const auto work : {pack_row, pack_vector, slice_vector}) {  // Its `bits_from` is 6 quarters.
    std::size_t& price = expected.picoseconds.at(static_cast<std::size_t>(work));
    price += price / 2;
  }
  EXPECT_EQ(Tuning::load(SIMDLIFE_PROFILE_V1), Tuning(expected));
}

TEST(Profile, MayLeaveSettingsOut) {
  EXPECT_EQ(Tuning::parse("simdlife tuning 1"), Tuning());
  detail::Knobs knobs = detail::Knobs(detail::knobs_of(nullptr));
  if (Tuning::active() != Tuning()) GTEST_SKIP() << "a profile is in use";
  knobs.time_depth = 7;
  knobs.method = detail::Method::rows;
  knobs.picoseconds.at(static_cast<std::size_t>(detail::Work::row)) = 5;
  EXPECT_EQ(Tuning::parse("simdlife tuning 2\nrow_ps = 5\nmethod = Rows\ntime_depth = 7"),
            Tuning(knobs));
}

TEST(Profile, TheActiveOneIsTheEnvironmentsOrTheDefaults) {
  const char* path = std::getenv("SIMDLIFE_TUNING");
  EXPECT_EQ(Tuning::active(), path != nullptr ? Tuning::load(path) : Tuning());
  if (path != nullptr) {
    EXPECT_EQ(chosen_backend(), Backend::scalar);
  }
}

TEST(Profile, ItsBackEndYieldsToAnExplicitOne) {
  if (std::getenv("SIMDLIFE_BACKEND") != nullptr) GTEST_SKIP() << "SIMDLIFE_BACKEND overrides it";
  const Tuning tuning = Tuning::load(SIMDLIFE_PROFILE_V1);
  const Backend widest = supported_backends().back();
  EXPECT_EQ(detail::Setup({.tuning = &tuning}).backend.backend, Backend::scalar);
  EXPECT_EQ(detail::Setup({.backend = widest, .tuning = &tuning}).backend.backend, widest);
}

TEST(Profile, ReadsBackAsSavedOrAsEdited) {
  const Tuning tuning = Tuning::load(SIMDLIFE_PROFILE_V1);
  const std::string path = testing::TempDir() + "profile-" + std::to_string(std::random_device()());
  Tuning().save(path);
  tuning.save(path);
  EXPECT_EQ(Tuning::load(path), tuning);
  EXPECT_THROW(tuning.save(path + "/inside-a-file"), std::system_error);
  std::filesystem::remove(path);

  std::string windows = "\xef\xbb\xbf# mine\r\n";
  for (const char c : tuning.to_string()) windows += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(Tuning::parse(windows.substr(0, windows.size() - 2)), tuning);
}

TEST(Profile, ABadOneIsRefusedWithItsCause) {
  const std::string good = Tuning::load(SIMDLIFE_PROFILE_V1).to_string();
  const char* foreign = supported_backends().back() == Backend::neon ? "avx2" : "neon";
  EXPECT_TRUE(mentions(refusal(edited(good, "tuning 2", "tuning 3")), "version 3, newer"));
  EXPECT_TRUE(mentions(refusal(edited(good, "scalar", foreign)), "cannot run"));
  EXPECT_TRUE(
      mentions(refusal(edited(good, "= 512", "= 500")), "line 3: tile_kib must be a power"));
  EXPECT_TRUE(mentions(refusal(edited(good, "= 48", "= -1")), "from 1 to 256"));
  EXPECT_TRUE(mentions(refusal(edited(good, "band_rows", "bands")), "unknown setting 'bands'"));
  EXPECT_TRUE(mentions(refusal(good + "band_rows = 2"), "twice"));
  EXPECT_TRUE(mentions(refusal("<html>"), "not a tuning profile"));
  EXPECT_TRUE(mentions(refusal(edited(good, "= automatic", "= fast")), "unknown method 'fast'"));
  EXPECT_TRUE(mentions(refusal("simdlife tuning 2\nrow_ps = 0"), "line 2: row_ps must be"));
  EXPECT_TRUE(mentions(refusal("# nothing"), "empty"));
}

// The timings are those of a machine with other prices, so the right answer is known.
TEST(Measuring, FindsThePricesThatExplainTheTimings) {
  const detail::Knobs usual = detail::knobs_of(nullptr);
  detail::Knobs real = usual;
  for (std::size_t i = 0; i < real.picoseconds.size(); ++i) {
    real.picoseconds[i] = i % 2 == 0 ? 2 * real.picoseconds[i] : real.picoseconds[i] / 2;
  }
  const auto time_under = [](const detail::Knobs& knobs, const detail::Workload& work) {
    const Tuning tuning(knobs);
    return cost_of(work.method, detail::Setup(work.options(tuning)), work.load, work.generations)
        .total(work.generations);
  };
  std::vector<detail::Timing> timings;
  for (detail::Workload work : detail::assorted_workloads()) {
    for (const detail::Method method : detail::all_methods) {
      if (!can_run(method, detail::Setup({.rule = work.rule}), work.load)) continue;
      work.method = method;
      timings.push_back({work, time_under(real, work)});
    }
  }
  const detail::Knobs found = detail::fit_prices(timings, usual);
  for (const auto& [work, nanoseconds] : timings) {
    ASSERT_NEAR(time_under(found, work) / nanoseconds, 1, 0.15) << work.name();
  }
}

TEST(Measuring, ASettingBearsOnlyOnTheCallsThatUseIt) {
  const auto bears = [](const std::string& setting, const detail::Workload& work) {
    return work.way_under(Tuning::parse("simdlife tuning 2\n" + setting)) !=
           work.way_under(Tuning());
  };
  using detail::square;
  EXPECT_TRUE(bears("band_rows = 4", square(500, 1)));
  EXPECT_FALSE(bears("band_rows = 4", square(512, 200)));
  EXPECT_TRUE(bears("time_depth = 16", square(6000, 256, detail::Method::panels)));
  EXPECT_FALSE(bears("time_depth = 16", square(512, 200)));
  EXPECT_FALSE(bears("wave_depth = 8", square(512, 200)));
  EXPECT_FALSE(bears("thread_cells = 1", square(500, 1)));
  EXPECT_FALSE(bears("call_ps = 1", square(512, 3)));
  EXPECT_TRUE(bears("pack_vector_ps = 1000000", square(512, 200)));
}

TEST(Measuring, GivesAValidProfileAndCanBeStopped) {
  int reports = 0;
  const auto stop = [&](double) { return ++reports < 3; };
  const Tuning tuning = Tuning::measure(3600, stop);
  EXPECT_EQ(reports, 3);
  EXPECT_EQ(Tuning::parse(tuning.to_string()), tuning);
  const auto comparisons = tuning.compare_with_defaults(3600, stop);
  ASSERT_EQ(comparisons.size(), 1U);
  EXPECT_GT(comparisons[0].tuned_speed, 0);
  EXPECT_FALSE(comparisons[0].beyond_noise) << "one round proves nothing";
  EXPECT_THROW((void)Tuning::measure(0), std::invalid_argument);
}

}  // namespace
}  // namespace simdlife::test
