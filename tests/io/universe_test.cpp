// io::Universe, against the kernel's own calls.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <sstream>

#include <simdlife/io.hpp>

#include "patterns.hpp"
#include "scratch.hpp"

namespace simdlife::test {
namespace {

using io::Universe;

constexpr const char* placed_glider = "#CXRLE Pos=-3,-2 Gen=7\nx = 3, y = 3, rule = B3/S23";

Universe glider_under(const std::string& suffix) {
  return parsed(placed_glider + suffix + "\nbo$2bo$3o!");
}

// Its packed board takes 152,000 bytes.
class Universes : public testing::Test {
 protected:
  Universes() {
    Board soup(1000, 1203);
    fill_random(soup, 0.5, 1);
    const io::Pattern pattern{.cells = PackedBoard(soup), .bounds = io::Bounds{{0, 0, 1203, 1000}}};
    io::write(pattern, files / "in.pbm");
    io::write(pattern, files / "in.npy");
    io::Batch batch{40, 25, 1203, {}};
    for (std::size_t r = 0; r < soup.rows(); ++r) {
      batch.cells.insert(batch.cells.end(), soup.row(r).begin(), soup.row(r).end());
    }
    io::write({.cells = batch}, files / "batch.npy");
  }

  [[nodiscard]] Universe large(const std::string& name) const {
    return Universe::open(files / name, {.memory_limit = 60 << 10});
  }

  // One of each kind.
  [[nodiscard]] std::vector<Universe> kinds() const {
    return {Universe::open(files / "in.pbm"), Universe::open(files / "in.pbm", {.infinite = true}),
            Universe::open(files / "batch.npy", {.edge = Edge::wrap}), large("in.pbm")};
  }

  Scratch files;
};

TEST(Universe, KeepsTheFilesEdgeOriginAndGeneration) {
  Universe plane = glider_under("");
  Universe torus = glider_under(":T8,8");
  Universe walled = glider_under(":P8,8");
  for (Universe* universe : {&plane, &torus, &walled}) {
    EXPECT_EQ(universe->bounding_box(), (Rect{-3, -2, 3, 3}));
    EXPECT_EQ(universe->evolve(32), 32);
    EXPECT_EQ(universe->generation(), 39);
    EXPECT_EQ(universe->to_pattern().generation, 39);
  }
  EXPECT_EQ(plane.bounding_box(), (Rect{5, 6, 3, 3}));
  EXPECT_EQ(torus.bounding_box(), (Rect{-3, -2, 3, 3}));
  EXPECT_EQ(walled.population(), 4);  // a block
  EXPECT_EQ(as(Universe(torus.to_pattern()), io::Format::rle), as(torus, io::Format::rle));
}

TEST(Universe, FindsARepeat) {
  Universe plane = glider_under("");
  EXPECT_EQ(plane.evolve_until_repeat(100).repeat, (Repeat{4, 1, 1}));
  EXPECT_EQ(plane.generation(), 11);
  for (const bool reference : {false, true}) {
    Universe torus = glider_under(":T8,8");
    EXPECT_EQ(torus.evolve_until_repeat(100, {.reference = reference}).repeat, (Repeat{32}));
    EXPECT_EQ(torus.generation(), 39);
  }
}

TEST(Universe, ARunThatCannotStartChangesNothing) {
  Universe universe = parsed("bo$2bo$3o!");
  EXPECT_THROW(universe.evolve(1, {.reference = true}), io::OptionError);
  EXPECT_EQ(universe.population(), 5);
  universe = glider_under("");
  EXPECT_THROW(universe.evolve(-1), std::invalid_argument);
  EXPECT_THROW(universe.evolve(std::numeric_limits<std::int64_t>::max()), std::invalid_argument);
  EXPECT_THROW(universe.evolve_and_write(1, "a.doc"), io::OptionError);
  EXPECT_THROW(universe.evolve_and_write(1, "missing/a.rle"), std::system_error);
  EXPECT_EQ(universe.generation(), 7);
}

TEST(Universe, APlaneThatOutgrowsItsMemoryCanGoOn) {
  Universe universe = parsed("o!", {.rule = Rule::parse("B1/S1")});
  Universe unlimited = universe;
  EXPECT_THROW(universe.evolve(2000, {.memory_limit = 200'000, .algorithm = Algorithm::tiles}),
               std::length_error);
  EXPECT_GT(universe.generation(), 0);
  universe.evolve(5);
  unlimited.evolve(universe.generation());
  EXPECT_EQ(as(universe, io::Format::rle), as(unlimited, io::Format::rle));
}

TEST(Universe, CellsPastTheLimitAreRefusedAlikeBeforeAndAfterARun) {
  Universe fresh = parsed("x = 9000, y = 1\n9000o!");
  Universe running = fresh;
  running.evolve(1);
  for (Universe* universe : {&fresh, &running}) {
    const std::int64_t generation = universe->generation();
    EXPECT_THROW(universe->evolve(50, {.memory_limit = 50'000}), std::invalid_argument);
    EXPECT_THROW(universe->evolve_until_repeat(50, {.memory_limit = 50'000}),
                 std::invalid_argument);
    EXPECT_EQ(universe->generation(), generation);
  }
}

TEST(Universe, ASearchThatOutgrowsItsMemoryKeepsTheCellsAtTheirGeneration) {
  for (const bool reference : {false, true}) {
    Universe torus = glider_under(":T13,19");
    EXPECT_THROW(torus.evolve_until_repeat(2000, {.memory_limit = 1000, .reference = reference}),
                 std::length_error);
    EXPECT_EQ(as(torus, io::Format::rle), as(glider_under(":T13,19"), io::Format::rle));
  }
}

// Also run where the process's own choice is one that throws.
TEST(Universe, ConvertsWithTheNamedBackEnd) {
  Universe torus = glider_under(":T8,8");
  torus.evolve(4, {.backend = Backend::scalar, .reference = true});
  EXPECT_EQ(torus.bounding_box(), (Rect{-2, -1, 3, 3}));

  const Scratch files;
  const std::string blinker =
      "P4\n1024 1024\n" + std::string(128, '\0') + '\x70' + std::string(1023 * 128 - 1, '\0');
  std::ofstream(files / "in.pbm", std::ios::binary) << blinker;
  Universe large = Universe::open(files / "in.pbm", {.memory_limit = 60 << 10});
  ASSERT_TRUE(large.is_on_disk());
  large.evolve_and_write(1, files / "odd.npy", {.backend = Backend::scalar});
  large.evolve_and_write(1, files / "even.pbm", {.backend = Backend::scalar});
  std::ostringstream even;
  even << std::ifstream(files / "even.pbm", std::ios::binary).rdbuf();
  EXPECT_TRUE(even.str() == blinker);
}

TEST(Universe, AFileKeepsTheBackgroundOfB0OrIsRefused) {
  Universe universe = parsed("b2o$2o$bo!", {.rule = Rule::parse("B03/S23")});
  universe.evolve(1);
  EXPECT_THROW(as(universe, io::Format::life106), io::OptionError);
  Universe reopened = parsed(as(universe, io::Format::rle));
  reopened.evolve(3);
  universe.evolve(3);
  EXPECT_EQ(universe.population(), 10);
  EXPECT_EQ(as(reopened, io::Format::life106), as(universe, io::Format::life106));
}

TEST(Universe, ShowsEachFrameAndTheLast) {
  std::vector<std::int64_t> seen;
  const auto note = [&](const Universe& now) { seen.push_back(now.generation()); };
  glider_under("").evolve(10, {.on_frame = note, .every = 4});
  EXPECT_EQ(seen, (std::vector<std::int64_t>{7, 11, 15, 17}));
}

TEST(Universe, DrawsAnyAreaOfAnyKind) {
  for (const std::string suffix : {"", ":P8,8"}) {
    Universe universe = glider_under(suffix);
    for (int round = 0; round < 2; ++round) {  // As it was read, and then in an engine.
      const std::int64_t moved = round;
      const io::Picture part = universe.draw({-2 + moved, -1 + moved, 9, 2});
      std::vector<std::uint8_t> expected(18);
      expected[1] = expected[9] = expected[10] = io::Picture::brightest;
      EXPECT_EQ(part.shades, expected) << suffix;
      EXPECT_EQ(universe.draw({50, 50, 4, 4}, 2).shades, std::vector<std::uint8_t>(4));
      universe.evolve(4);
    }
  }
}

TEST_F(Universes, EveryKindStopsAtAWholeGenerationAndGoesOn) {
  for (Universe& universe : kinds()) {
    Universe straight = universe;
    const std::int64_t done =
        universe.evolve(1'000'000, {.on_progress = [](double) { return false; }});
    EXPECT_EQ(universe.generation(), done);
    EXPECT_THROW(
        universe.evolve(1'000'000, {.on_progress = [](double) -> bool { throw std::bad_cast(); }}),
        std::bad_cast);
    ASSERT_GT(done, 0);
    ASSERT_GT(universe.generation(), done);
    ASSERT_LT(universe.generation(), 1'000'000);
    EXPECT_EQ(straight.generation(), 0);
    straight.evolve(universe.generation());
    EXPECT_TRUE(as(universe, io::Format::npy) == as(straight, io::Format::npy));
  }
}

TEST_F(Universes, AnAreaWhoseEndOverflowsIsNotDrawn) {
  using Limits = std::numeric_limits<std::int64_t>;
  for (const Rect area : {Rect{Limits::max() - 1, 0, 5, 1}, Rect{0, Limits::max() - 1, 1, 5},
                          Rect{Limits::min(), 0, 5, 1}}) {
    EXPECT_THROW(static_cast<void>(glider_under("").draw(area)), std::invalid_argument);
  }
}

TEST_F(Universes, AStopAtAnyReportLeavesNoFileOfFrames) {
  const Universe batch({.cells = io::Batch{2, 3, 3, std::vector<std::uint8_t>(18, 1)}});
  for (const Universe& start : {glider_under(""), glider_under(":T9,9"), batch}) {
    std::int64_t done = 0;
    for (int last = 1; done != 5; ++last) {
      Universe universe = start;
      int reports = 0;
      done = universe.evolve_and_write(5, files / "frames.npy",
                                       {.on_progress = [&](double) { return ++reports != last; },
                                        .on_frame = [](const Universe&) {},
                                        .every = 2},
                                       {.all_frames = true});
      ASSERT_EQ(std::filesystem::remove(files / "frames.npy"), done == 5) << last;
    }
  }
}

TEST_F(Universes, AFileOnTheDiskIsOnlyRead) {
  const std::string before = files.get("in.pbm");
  Universe disk = large("in.pbm");
  Universe memory = Universe::open(files / "in.pbm");
  ASSERT_TRUE(disk.is_on_disk());
  ASSERT_FALSE(memory.is_on_disk());
  disk.evolve_and_write(9, files / "out.npy");
  memory.evolve(9);
  const std::string ninth = as(memory, io::Format::npy);
  disk.evolve(3);
  memory.evolve(3);
  EXPECT_EQ(disk.population(), memory.population());
  EXPECT_TRUE(as(disk, io::Format::rle) == as(memory, io::Format::rle));
  EXPECT_TRUE(files.get("out.npy") == ninth);
  EXPECT_TRUE(files.get("in.pbm") == before);
  EXPECT_THROW(static_cast<void>(disk.to_pattern()), io::OptionError);
}

TEST_F(Universes, WhatFollowsTheCellsIsJudgedAlikeInMemoryAndOnTheDisk) {
  const auto verdict = [&](const std::string& name, std::size_t limit) -> std::string {
    try {
      const Universe universe = Universe::open(files / name, {.memory_limit = limit});
      return universe.warnings().empty() ? "" : universe.warnings().front();
    } catch (const io::ParseError& error) {
      EXPECT_EQ(error.file(), files / name);
      return error.what();
    }
  };
  const std::string pbm = files.get("in.pbm");
  for (const auto& [name, content, said] : std::vector<std::array<std::string, 3>>{
           {"a.pbm", pbm + pbm, "only the first"},
           {"a.pbm", (pbm + "\n\n").append(pbm), "only the first"},
           {"a.pbm", pbm + "x", "more cells"},
           {"a.pbm", pbm.substr(0, pbm.size() - 1), "cut short"},
           {"a.npy", files.get("in.npy") + "x", "after the array"}}) {
    files.put(name, content);
    EXPECT_NE(verdict(name, 0).find(said), std::string::npos) << said;
    EXPECT_EQ(verdict(name, 60 << 10), verdict(name, 0));
  }
  files.put("a.pbm", pbm + "\n\n\n");
  EXPECT_EQ(verdict("a.pbm", 60 << 10), "");
}

TEST_F(Universes, ReadingShowsItsProgress) {
  std::vector<double> seen;
  static_cast<void>(
      io::read(files / "in.npy", {.on_progress = [&](double done) { seen.push_back(done); }}));
  ASSERT_GT(seen.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(seen));
  EXPECT_LT(seen.front(), 0.5);
  EXPECT_EQ(seen.back(), 1);
}

}  // namespace
}  // namespace simdlife::test
