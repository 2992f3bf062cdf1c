// The plane's kernel against a loop that takes one cell at a time, on a tile and the six round it.
#include <array>
#include <cstddef>
#include <cstdint>

#include "payload.hpp"
#include "vector/plane_jobs.hpp"

namespace simdlife::detail {
namespace {

constexpr int tile_cells = 28;
constexpr int patch_cells = 3 * tile_cells;
constexpr std::size_t patch_tiles = 7;

struct Corner {
  int x;
  int y;
};

// Tile n + 1 lies at corner n: the middle one's sides in their order, and then itself.
constexpr std::array<Corner, patch_tiles> corners{
    {{14, 0}, {42, 0}, {0, 28}, {56, 28}, {14, 56}, {42, 56}, {28, 28}}};

struct Patch {
  std::uint8_t cells[patch_cells][patch_cells];

  unsigned at(int x, int y) const {
    return x >= 0 && x < patch_cells && y >= 0 && y < patch_cells ? cells[y][x] : 0;
  }

  /// Right wherever the cells that it depends on lie in the patch.
  Patch next(RuleMasks rule) const {
    Patch result{};
    for (int y = 0; y < patch_cells; ++y) {
      for (int x = 0; x < patch_cells; ++x) {
        unsigned total = 0;
        for (int i = 0; i < 9; ++i) total += at(x + i % 3 - 1, y + i / 3 - 1);
        const unsigned mask = at(x, y) != 0 ? rule.survival : rule.birth;
        result.cells[y][x] = static_cast<std::uint8_t>(mask >> (total - at(x, y)) & 1U);
      }
    }
    return result;
  }

  void copy_to(std::uint32_t* words, Corner corner) const {
    for (int y = 0; y < tile_cells; ++y) {
      std::uint32_t row = 0;
      for (int x = 0; x < tile_cells; ++x) row |= at(corner.x + x, corner.y + y) << (x + 2);
      words[y % 2 * 16 + (y + 2) / 2 % 2 * 8 + (y + 2) / 4] = row;
    }
  }
};

Patch random_patch(Random& random) {
  Patch patch{};
  for (auto& row : patch.cells) {
    for (std::uint8_t& cell : row) cell = random.below(3) == 0 ? 1 : 0;
  }
  return patch;
}

PlaneTile::Change difference(const std::uint32_t* a, const std::uint32_t* b) {
  PlaneTile::Change change{};
  for (int i = 0; i < 32; ++i) {
    change.cols |= a[i] ^ b[i];
    if (i % 16 == 8) change.top |= a[i] ^ b[i];
    if (i % 16 == 7) change.bottom |= a[i] ^ b[i];
  }
  return change;
}

bool tile_agrees(RuleMasks rule, unsigned phase, bool twice, Random& random) {
  const Patch now = random_patch(random);
  const Patch before = random_patch(random);
  std::array<PlaneTile, patch_tiles + 1> tiles{};
  std::array<PlaneTile*, patch_tiles + 1> by_number{tiles.data()};
  PlaneTile* const middle = &tiles.back();
  for (std::uint32_t n = 1; n <= patch_tiles; ++n) {
    by_number[n] = &tiles[n];
    now.copy_to(tiles[n].cells[phase], corners[n - 1]);
    before.copy_to(tiles[n].cells[phase ^ 1], corners[n - 1]);
    if (n <= PlaneTile::sides) middle->near[n - 1] = n;
  }

  auto expected = tiles;
  const Patch next = now.next(rule);
  next.copy_to(expected.back().cells[phase ^ 1], corners.back());
  if (twice) next.next(rule).copy_to(expected.back().cells[phase], corners.back());
  const unsigned last = twice ? phase : phase ^ 1;
  const PlaneTile::Change change = difference(middle->cells[last], expected.back().cells[last]);

  alignas(64) std::array<std::uint32_t, 32> window{};
  PlaneSweep sweep{&middle, 1, window.data(), phase, twice, rule, by_number.data(), {}};
  if (random.below(2) == 0) {
    sweep.steps = PlaneSweep::both;
  } else {
    sweep.steps = PlaneSweep::advance;
    avx512_plane.sweep(sweep);
    sweep.steps = PlaneSweep::commit;
  }
  avx512_plane.sweep(sweep);

  for (std::size_t n = 0; n < tiles.size(); ++n) {
    for (std::size_t p = 0; p < 2; ++p) {
      if (difference(tiles[n].cells[p], expected[n].cells[p]).cols != 0) return false;
    }
  }
  return middle->awake && middle->changed.cols == change.cols &&
         middle->changed.top == change.top && middle->changed.bottom == change.bottom;
}

}  // namespace

bool plane_kernel_agrees() {
  Random random;
  const auto any_rule = [&] { return RuleMasks{2 * random.below(256), random.below(512)}; };
  for (const RuleMasks rule : {conway, high_life, day_and_night, any_rule(), any_rule()}) {
    for (unsigned variant = 0; variant < 4; ++variant) {
      if (!tile_agrees(rule, variant % 2, variant >= 2, random)) return false;
    }
  }
  return true;
}

}  // namespace simdlife::detail
