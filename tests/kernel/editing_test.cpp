// Planes as values, held to sets of points; views, frames, changes and symmetric soups.
#include <set>
#include <vector>

#include "methods.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

using PointSet = std::set<std::pair<std::int64_t, std::int64_t>>;

template <class Map>
PointSet points_of(const Plane& plane, Map map) {
  PointSet points;
  plane.for_each_cell([&](Point cell) {
    if (const std::optional<Point> own = map(cell)) points.emplace(own->x, own->y);
  });
  return points;
}

PointSet points_of(const Plane& plane) { return points_of(plane, std::identity()); }

TEST(Editing, PlanesActAsSets) {
  std::mt19937_64 random(1);
  const auto near = [&] { return static_cast<std::int64_t>(random() % 80) - 40; };
  for (std::size_t i = 0; i < effort(40, 8); ++i) {
    const std::int64_t far =
        std::array<std::int64_t, 3>{0, 1'000'003, Plane::max_coordinate - 140}[i % 3];
    std::array<Plane, 2> planes;
    for (Plane& plane : planes) {
      Board soup(20, 60);
      fill_random(soup, 0.4, random());
      plane.paste(soup, {far + near(), near() - far});
      if (random() % 2 == 0) evolve(plane, 0, {.algorithm = Algorithm::hashlife});
    }
    const Plane& a = planes[0];
    const Plane& b = planes[1];
    const Point by{near() - far - far / 2, near() + far};
    EXPECT_EQ(points_of(moved(a, by.x, by.y)), points_of(a, [&](Point p) {
                return Point{p.x + by.x, p.y + by.y};
              }));
    EXPECT_EQ(points_of(rotated(a)), points_of(a, [](Point p) { return Point{-p.y, p.x}; }));
    EXPECT_EQ(rotated(a, 2), flipped(flipped(a, Axis::x), Axis::y));
    EXPECT_EQ(rotated(rotated(a, -1)), a);
    EXPECT_EQ(points_of(flipped(a, Axis::x)), points_of(a, [](Point p) {
                return Point{-p.x, p.y};
              }));
    const Rect area{far + near(), near() - far, 45, 33};
    EXPECT_EQ(points_of(cropped(a, area)), points_of(a, [&](Point p) {
                return unite(area, Rect{p.x, p.y, 1, 1}) == area ? std::optional(p) : std::nullopt;
              }));
    EXPECT_EQ(points_of(a & b),
              points_of(a, [&](Point p) { return b.get(p) ? std::optional(p) : std::nullopt; }));
    EXPECT_EQ(points_of(a - b),
              points_of(a, [&](Point p) { return b.get(p) ? std::nullopt : std::optional(p); }));
    PointSet all = points_of(a);
    all.merge(points_of(b));
    EXPECT_EQ(points_of(a | b), all);
    EXPECT_EQ(a ^ b, (a | b) - (a & b));
    EXPECT_THROW((void)moved(a, Plane::max_coordinate + 200 - far, 0), std::out_of_range);
  }
}

TEST(Views, TakeAnyCellTypeAndHaveParts) {
  std::array<bool, 12> flags{false, false, false, false, true, true, true};
  step(BoardView(flags, 3, 3, 4));
  EXPECT_EQ(flags, (std::array<bool, 12>{false, true, false, false, false, true, false, false,
                                         false, true}));
  const std::vector<std::byte> bytes(6, std::byte{1});
  EXPECT_EQ(population(ConstBoardView(bytes.data(), 2, 3).part({1, 1, 2, 1})), 2U);
  EXPECT_TRUE(mentions(message_of([&] {
                         (void)ConstBoardView(bytes, 2, 3).part({2, 0, 2, 1});
                       }),
                       "do not lie on"));
  const char few[3]{};
  EXPECT_THROW(ConstBoardView(few, 2, 2), std::invalid_argument);
  EXPECT_THROW(BoardView(static_cast<char*>(nullptr), 2, 2), std::invalid_argument);
}

SIMDLIFE_FOR_EACH_BACKEND(Frames);

TEST_P(Frames, EachPixelIsItsCellsColour) {
  std::mt19937_64 random(2);
  for (std::size_t i = 0; i < 70; ++i) {
    Board board(1 + random() % 4, (i % 9 == 0 ? 200 * i : 0) + 1 + random() % 70);
    const std::size_t pitch = board.cols() + i % 3;
    for (std::uint8_t& cell : std::span(board.data(), board.rows() * board.cols()))
      cell = static_cast<std::uint8_t>(random() % std::array{2U, 4U, 16U, 5U, 256U}[i % 5]);
    std::vector<std::uint32_t> palette(std::array{1U, 2U, 4U, 7U, 16U, 17U, 300U}[i % 7]);
    for (std::uint32_t& colour : palette) colour = static_cast<std::uint32_t>(random());
    for (const bool packed : {false, true}) {
      std::vector<std::uint32_t> pixels((board.rows() - 1) * pitch + board.cols(), 7);
      packed ? render(PackedBoard(board), palette, pixels, pitch, GetParam())
             : render(board, palette, pixels, pitch, GetParam());
      for (std::size_t at = 0; at < pixels.size(); ++at) {
        const std::size_t cell =
            at % pitch < board.cols() ? board(at / pitch, at % pitch) % (packed ? 2U : 256U) : 0;
        ASSERT_EQ(pixels[at],
                  at % pitch < board.cols() ? palette[std::min(cell, palette.size() - 1)] : 7);
      }
      pixels.pop_back();
      EXPECT_TRUE(
          mentions(message_of([&] { render(board, palette, pixels, pitch); }), "cannot hold"));
    }
  }
}

SIMDLIFE_FOR_EACH_BACKEND(Changes);

TEST_P(Changes, AreTheCellsThatDiffer) {
  std::mt19937_64 random(3);
  constexpr std::size_t count = 40;
  for (const auto [boards, rows, cols, table] : {std::array<std::size_t, 4>{1, 9, 1},
                                                 {1, 30, 70},
                                                 {1, 300, 333},
                                                 {1, 256, 512},
                                                 {1, 47, 3000},
                                                 {1, 1100, 1030},
                                                 {1, 700, 600, 1},
                                                 {1, 20'000, 64, 1},
                                                 {300, 7, 9},
                                                 {150, 29, 61},
                                                 {150, 29, 61, 1}}) {
    const Options options{table != 0 ? Rule::parse("B2-a/S12") : random_rule(random),
                          random_edges(random), GetParam()};
    Board start(boards * rows, cols);
    fill_random(start, 0.4, 1);
    const std::size_t cells = rows * cols;
    const BatchView batch({start.data(), boards * cells}, boards, rows, cols);
    std::vector<std::uint64_t> counts(boards * count, 1);
    changes_batch(batch, counts, options);
    std::vector<std::uint64_t> expected(counts.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
      if (i % count == 0) continue;
      const Board before(batch[i / count]);
      step(batch[i / count], options);
      expected[i] = cells_that_differ(before, Board(batch[i / count]));
    }
    EXPECT_EQ(counts, expected) << rows << " x " << cols;
  }
}

TEST_P(Changes, AreCountedOnceAcrossCutsAndThreads) {
  SIMDLIFE_NEEDS_THREADS();
  std::mt19937_64 random(4);
  for (std::size_t i = 0; i < effort(48, 8); ++i) {
    detail::Knobs knobs = i % 2 == 0 ? eager_knobs() : tiny_knobs(random);
    const bool wide = i % 4 > 1;
    knobs.method = wide ? detail::Method::folded : detail::Method::panels;
    const Tuning tuning(knobs);
    const Options options{.rule = i % 3 == 0   ? random_table(random)
                                  : i % 3 == 1 ? Rule()
                                               : random_rule(random),
                          .edge = random_edges(random),
                          .backend = GetParam(),
                          .threads = static_cast<int>(1 + random() % 3),
                          .tuning = &tuning};
    const std::size_t rows = wide ? 1 + random() % 12 : 130 + random() % 500;
    Board board(rows, wide ? 2000 + random() % 30'000 : 100 + random() % 900);
    fill_random(board, 0.4, i);
    std::vector<std::uint64_t> counts(20);
    changes(board, counts, options);
    for (const std::uint64_t count : std::span(counts).subspan(1)) {
      const Board old = board;
      step(board, {options.rule, options.edge});
      ASSERT_EQ(count, cells_that_differ(old, board)) << i;
    }
  }
}

TEST(SymmetricSoups, HaveJustTheirSymmetries) {
  const std::vector<std::pair<const char*, std::size_t>> kinds{
      {"C1", 8},    {"C2_1", 4},  {"C2_2", 4}, {"C2_4", 4},  {"C4_1", 2},  {"C4_4", 2},
      {"D2_+1", 4}, {"d2_+2", 4}, {"D2_x", 4}, {"D4_+1", 2}, {"D4_+2", 2}, {"D4_+4", 2},
      {"D4_x1", 2}, {"D4_x4", 2}, {"D8_1", 1}, {"D8_4", 1}};
  for (const auto& [name, different] : kinds) {
    Plane plane;
    plane.paste(symmetric_soup(name, 5));
    std::set<PointSet> images;
    for (int way = 0; way < 8; ++way) {
      const Plane image = rotated(way < 4 ? plane : flipped(plane, Axis::x), way);
      const Rect box = bounding_box(image).value_or(Rect{});
      images.insert(points_of(moved(image, -box.x, -box.y)));
    }
    EXPECT_EQ(images.size(), different) << name;
  }
  EXPECT_TRUE(mentions(message_of([] { (void)census(1, 0, {}, {"D3"}); }), "D2_+1"));
  EXPECT_EQ(census(10, 0, {}, {.most_generations = 3}).unsettled, 10U);
}

}  // namespace
}  // namespace simdlife::test
