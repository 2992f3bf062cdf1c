// How the plane keeps, wakes and shares its tiles. CI runs PlaneThreads under ThreadSanitizer too.
#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "allocations.hpp"
#include "knobs.hpp"
#include "plane/tiles/crew.hpp"
#include "plane/tiles/tile_map.hpp"

namespace simdlife::test {
namespace {

Plane soup_on_plane(std::size_t side, std::uint64_t seed) {
  Board soup(side, side);
  fill_random(soup, 0.35, seed);
  Plane plane;
  plane.paste(soup, {-40, -50});
  return plane;
}

TEST(TileStore, KeepsItsIndexAndLinksAsTilesComeAndGo) {
  std::mt19937_64 random(1);
  detail::TileStore store;
  store.resize_index(64);  // So full that searches run into one another, and round the end.
  std::set<std::pair<std::int64_t, std::int64_t>> present;
  for (int i = 0; i < 3000; ++i) {
    const Point corner = detail::tile_at(
        {static_cast<std::int64_t>(random() % 220), static_cast<std::int64_t>(random() % 300)});
    detail::PlaneTile* const found = store.find(corner);
    ASSERT_EQ(found != nullptr, present.erase({corner.x, corner.y}) == 1) << i;
    if (found != nullptr) {
      store.erase(*found);
      store.free_spare_arenas();
    } else if (store.size() + 1 < store.index_room()) {
      if (store.arenas_full()) store.add_arena(SIZE_MAX);
      store.insert(corner);
      present.emplace(corner.x, corner.y);
    }
    ASSERT_EQ(store.size(), present.size());
    for (const detail::PlaneTile* tile : store.all()) {
      ASSERT_EQ(store.find({tile->x, tile->y}), tile) << i;
      for (int side = 0; side < detail::PlaneTile::sides; ++side) {
        const detail::PlaneTile* other = store.find(detail::beside(*tile, side));
        ASSERT_EQ(tile->near[side], other != nullptr ? other->number : 0) << i;
      }
    }
  }
}

// The soup has too few tiles awake to be worth a scan of the blocks' flags.
TEST(Plane, AFewTilesWakeAmongManyThatSleep) {
  const auto add_blocks = [](Plane& plane) {
    const Board block = drawn({"OO", "OO"});
    for (std::size_t i = 0; i < 100 * detail::flags_scanned_a_tile; ++i)
      plane.paste(block, {28 * static_cast<std::int64_t>(i) + 5, 28'010});
  };
  Plane crowded = soup_on_plane(60, 1);
  Board board = crowded.window({-400, -400, 800, 800});
  add_blocks(crowded);
  evolve(crowded, 301);
  evolve(board, 301);
  Plane expected;
  expected.paste(board, {-400, -400});
  add_blocks(expected);
  EXPECT_TRUE(crowded == expected);
}

// Which threads call the kernel.
struct KernelSpy {
  static inline std::mutex mutex;
  static inline std::set<std::thread::id> callers;
  static inline void (*kernel)(const detail::PlaneSweep&);

  static void sweep(const detail::PlaneSweep& job) {
    kernel(job);
    const std::lock_guard lock(mutex);
    callers.insert(std::this_thread::get_id());
  }
};

// For a row of tiles in which blinkers have just been drawn.
std::size_t threads_used(std::int64_t tiles, std::int64_t generations, const Options& options) {
  const detail::Setup setup(options);
  detail::PlaneKernels spy = setup.backend.kernels->plane();
  KernelSpy::kernel = std::exchange(spy.sweep, KernelSpy::sweep);
  KernelSpy::callers.clear();
  const Replaced replaced(detail::plane_kernels.of[setup.backend.kernels->isa], &spy);
  detail::TileMap map;
  for (std::int64_t i = 0; i < tiles; ++i) map.write({28 * i, 0}, 10, 0x700, 0x700);
  detail::Progress progress(generations);
  std::int64_t generation = 0;
  map.evolve(setup, SIZE_MAX, progress, generation);
  return KernelSpy::callers.size();
}

TEST(PlaneThreads, RunOnlyWhereThereAreTheTiles) {
  SIMDLIFE_NEEDS_THREADS();
  const Tuning eager(eager_knobs());
  const Tuning usual{detail::Knobs{}};
  EXPECT_EQ(threads_used(20, 100, {.threads = 3, .tuning = &eager}), 3U);
  EXPECT_EQ(threads_used(20, 100, {.threads = 1, .tuning = &eager}), 1U);
  EXPECT_EQ(threads_used(200, 100, {.threads = 3, .tuning = &usual}), 1U);
  EXPECT_EQ(threads_used(5000, 100, {.threads = 2, .tuning = &usual}), 2U);
  EXPECT_EQ(threads_used(5000, 1, {.threads = 2, .tuning = &usual}), 1U);
}

TEST(PlaneThreads, GiveTheCellsOfOneThread) {
  const Tuning eager(eager_knobs());
  std::mt19937_64 random(5);
  for (std::size_t i = 0; i < effort(15, 5); ++i) {
    Plane one = soup_on_plane(1 + random() % 200, i);
    Plane many = one;
    for (int call = 0; call < 3; ++call) {
      const Rule rule = call == 1 ? Rule(random_rule(random).birth() & ~1U, 12) : Rule();
      const auto generations = static_cast<std::int64_t>(random() % 80);
      evolve(one, generations, {.rule = rule});
      evolve(many, generations,
             {.rule = rule, .threads = static_cast<int>(2 + i % 4), .tuning = &eager});
      ASSERT_TRUE(many == one) << i << ", " << call;
    }
  }
}

// The thread with the first piece waits there until the others have done all the rest.
TEST(PlaneThreads, TakeOverFromOneThatIsHeldUp) {
  SIMDLIFE_NEEDS_THREADS();
  const Tuning eager(eager_knobs());
  const Options options{.threads = 3, .tuning = &eager};
  const detail::Setup setup(options);
  detail::Crew crew(setup, 100);
  std::vector<std::atomic<int>> visits(10'001);
  std::atomic<std::size_t> visited = 0;
  std::size_t held = 0;
  crew.prepare(visits.size());
  crew.share([&](std::size_t first, std::size_t count) {
    if (first == 0) {
      held = count;
      while (visited + count < visits.size()) std::this_thread::yield();
    }
    for (std::size_t i = first; i < first + count; ++i) ++visits[i];
    visited += count;
  });
  EXPECT_LT(held, visits.size() / 10);
  EXPECT_TRUE(std::ranges::all_of(visits, [](const auto& count) { return count == 1; }));
}

TEST(PlaneThreads, GiveTheCellsOfOneThreadInManyPieces) {
  Plane one = soup_on_plane(1300, 1);
  Plane many = one;
  evolve(one, 41);
  evolve(many, 41, {.threads = 2});
  EXPECT_TRUE(many == one);
}

TEST(PlaneThreads, ProgressIsToldOnTheCallingThread) {
  const Tuning eager(eager_knobs());
  Plane plane = soup_on_plane(100, 6);
  std::set<std::thread::id> told;
  Options options{.threads = 3, .tuning = &eager};
  options.on_progress = [&](double) {
    told.insert(std::this_thread::get_id());
    return population(plane) != 0;
  };
  EXPECT_EQ(evolve(plane, 20, options), 20);
  EXPECT_EQ(told, std::set{std::this_thread::get_id()});
}

// A thread that cannot be started is done without, so not every failure is thrown.
TEST(PlaneThreads, RunningOutOfMemoryLosesNothing) {
  const Tuning eager(eager_knobs());
  const Options options{.rule = Rule::parse("B1/S12"), .threads = 3, .tuning = &eager};
  Plane expected = soup_on_plane(5, 7);
  evolve(expected, 61, {.rule = options.rule});
  std::size_t thrown = 0;
  for (std::size_t i = 0; i < 40; ++i) {
    Plane plane = soup_on_plane(5, 7);
    try {
      const AllocationWatch watch(i);
      evolve(plane, 61, options);
    } catch (const std::bad_alloc&) {
      ++thrown;
    }
    evolve(plane, 61 - plane.generation(), options);
    ASSERT_TRUE(plane == expected) << i;
  }
  EXPECT_GT(thrown, 20U);
}

}  // namespace
}  // namespace simdlife::test
