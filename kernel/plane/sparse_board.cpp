#include "plane/sparse_board.hpp"

#include <chrono>
#include <cmath>
#include <cstring>
#include <new>

#include "evolve/board_engine.hpp"
#include "plane/tiles/tile_cells.hpp"

namespace simdlife::detail {
namespace {

// In visits: to make a tile and fill it, and to take its cells back.
constexpr double visits_a_move = 256;

// A tile that changes wakes some beside it, and a visit is for one generation or two.
constexpr double visits_a_change = 3;

// Reading an empty board and writing it, in dense generations.
constexpr double fewest_sweeps = 4;

// With its index, its lists and a window.
constexpr double bytes_a_tile = 520;

// Of the dense kernels' time. Tiles must promise less, so that a close call does not go to and fro.
constexpr double worth_moving = 0.7;

std::uint32_t half_word_at(const std::uint8_t* bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return little_endian(word);
}

}  // namespace

std::size_t SparseBoard::samples() const {
  return std::clamp<std::size_t>(board_.rows / sample_rows * (board_.cols / sample_cols) / 4, 1,
                                 64);
}

double SparseBoard::look_cost() const {
  constexpr double visits_a_sample = 16;  // Most of that is waiting for its rows.
  return static_cast<double>(samples() + 4) * visits_a_sample * visit_cost(setup_);
}

// The samples lie one under another, and run two generations. Of each, a tile's worth is then
// right.
SparseBoard::Look SparseBoard::look() const {
  const std::size_t count = samples();
  PackedBoard before(count * sample_rows, sample_cols);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t place = mix_bits(i + 1);
    const std::size_t top = static_cast<std::size_t>(place >> 32) % (board_.rows - sample_rows + 1);
    const std::size_t left =
        static_cast<std::size_t>(place) % (board_.cols / sample_cols) * sample_cols;
    for (std::size_t r = 0; r < sample_rows; ++r) {
      std::uint8_t* to = bits_of(before).row(i * sample_rows + r);
      if (cells_ == Cells::bits) {
        std::memcpy(to, board_.row(top + r) + left / 8, sample_cols / 8);
      } else {
        setup_.backend.kernels->bits().pack(board_.row(top + r) + left, to, sample_cols);
      }
    }
  }
  PackedBoard after = before;
  Setup alone = setup_;
  alone.threads = 1;
  const Load load{after.rows(), after.cols(), Cells::bits};
  Progress two(2);
  BoardEngine(alone, load, best_method(alone, load, 2), 2).run(after, two);

  const std::uint32_t middle = columns(tile_halo, tile_side);
  std::array<std::size_t, 2> filled{};  // Against a dead background, and against a live one.
  std::size_t awake = 0;
  for (std::size_t half = 0; half < 2 * count; ++half) {
    std::uint32_t any = 0;
    std::uint32_t all = middle;
    std::uint32_t changed = 0;
    for (std::size_t r = tile_halo; r < sample_rows - tile_halo; ++r) {
      const std::size_t at = 8 * (half / 2 * sample_rows + r) + 4 * (half % 2);
      const std::uint32_t cells = half_word_at(bits_of(before).data + at);
      any |= cells;
      all &= cells;
      changed |= cells ^ half_word_at(bits_of(after).data + at);
    }
    filled[0] += (any & middle) != 0 ? 1 : 0;
    filled[1] += all != middle ? 1 : 0;
    awake += (changed & middle) != 0 ? 1 : 0;
  }
  const std::int64_t generation = filled[1] < filled[0] ? 1 : 0;
  const auto share = [&](std::size_t part) {
    return static_cast<double>(part) / static_cast<double>(2 * count);
  };
  return {share(filled[background_lives(setup_.whole_rule(), generation) ? 1 : 0]), share(awake),
          generation};
}

// False if they pass the limit.
bool SparseBoard::load(TileMap& tiles, std::int64_t generation, std::size_t limit) const {
  constexpr std::size_t piece = 4096;  // Cells.
  const std::uint32_t background = background_lives(setup_.whole_rule(), generation) ? ~0U : 0;
  std::array<std::uint8_t, piece / 8> packed{};
  std::array<std::uint8_t, piece / 8> blank{};
  blank.fill(static_cast<std::uint8_t>(background));
  for (std::size_t r = 0; r < board_.rows; ++r) {
    for (std::size_t first = 0; first < board_.cols; first += piece) {
      const std::size_t count = std::min(piece, board_.cols - first);
      const std::uint8_t* bits = cells_ == Cells::bits ? board_.row(r) + first / 8 : packed.data();
      if (cells_ == Cells::bytes)
        setup_.backend.kernels->bits().pack(board_.row(r) + first, packed.data(), count);
      const std::size_t same =
          std::memcmp(bits, blank.data(), count / 32 * 4) == 0 ? count / 32 * 32 : 0;
      for (std::size_t col = same; col < count; col += 32) {
        const auto length = static_cast<std::int64_t>(std::min<std::size_t>(32, count - col));
        if (const std::uint32_t cells =
                (half_word_at(bits + col / 8) ^ background) & columns(0, length))
          add_cells(tiles, {static_cast<std::int64_t>(first + col), static_cast<std::int64_t>(r)},
                    cells);
      }
      if (tiles.memory() > limit) return false;
    }
  }
  return true;
}

void SparseBoard::store(const TileMap& tiles, std::int64_t generation) const {
  const bool bytes = cells_ == Cells::bytes;
  const bool background = background_lives(setup_.whole_rule(), generation);
  for (std::size_t r = 0; r < board_.rows; ++r) {
    std::uint8_t* row = board_.row(r);
    std::memset(row, !background ? 0 : bytes ? 1 : 0xff, bytes ? board_.cols : board_.row_bytes());
    if (!bytes)
      row[board_.row_bytes() - 1] &= static_cast<std::uint8_t>(0xff >> (0 - board_.cols) % 8);
  }
  tiles.for_each([&](const PlaneTile& tile) {
    for (std::int64_t y = 0; y < tile_side; ++y) {
      for (std::uint32_t cells = tiles.row(tile, y); cells != 0; cells &= cells - 1) {
        const auto col = static_cast<std::size_t>(tile.x + std::countr_zero(cells));
        board_.row(static_cast<std::size_t>(tile.y + y))[bytes ? col : col / 8] ^=
            static_cast<std::uint8_t>(bytes ? 1 : 1 << col % 8);
      }
    }
  });
}

// `run(tiles, generation)`. The board gets the generation that it reached, unless memory ran out.
template <class Run>
void SparseBoard::on_tiles(std::int64_t generation, std::size_t limit, const Run& run) const {
  TileMap tiles;
  tiles.confine(
      Rim({0, 0, static_cast<std::int64_t>(board_.cols), static_cast<std::int64_t>(board_.rows)},
          edges_, true));
  if (!load(tiles, generation, limit)) return;
  const std::int64_t start = generation;
  const auto keep = [&] {
    if (generation != start) store(tiles, generation);
  };
  try {
    run(tiles, generation);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (...) {
    keep();
    throw;
  }
  keep();
}

double SparseBoard::run_while_it_pays(double dense_ns, Progress& progress) const try {
  const double visit = visit_cost(setup_);
  const double places = static_cast<double>(board_.rows * board_.cols) / (tile_side * tile_side);
  const std::size_t limit = allowed_memory(Load{board_.rows, board_.cols, cells_}.board_bytes());
  const Look seen = look();
  const double moving =
      (seen.filled * places + 1) * visits_a_move * visit + fewest_sweeps * dense_ns;
  // So few samples may miss what is awake among the ash, which matters unless a trial is cheap.
  constexpr double cheap_share = 1.0 / 64;
  const auto left = static_cast<double>(progress.left());
  const double unseen =
      moving < cheap_share * left * dense_ns ? 0 : seen.filled / static_cast<double>(2 * samples());
  const double awake = seen.awake + unseen;
  const double on_rim = static_cast<double>(2 * (board_.rows + board_.cols)) / tile_side;
  const double each =
      ((awake * places + seen.awake * on_rim * Rim::visits_a_mending) * visits_a_change + 1) *
      visit;
  if (seen.filled * places * bytes_a_tile > static_cast<double>(limit) ||
      moving + left * each > worth_moving * left * dense_ns) {
    return 0;
  }
  // From here on the clock judges.
  double saved = 0;
  auto last = progress.now();
  const auto gain_of = [&](std::int64_t generations) {
    const auto then = std::exchange(last, progress.now());
    const double gain = static_cast<double>(generations) * dense_ns -
                        std::chrono::duration<double, std::nano>(last - then).count();
    saved += gain;
    return gain;
  };
  on_tiles(seen.generation, limit, [&](TileMap& tiles, std::int64_t& generation) {
    // Tiles may fall behind by what it cost to move, and by their first rounds, when all are awake.
    // A long run can afford more, so that no slow start keeps it from tiles for good.
    const double affordable =
        std::min(left, static_cast<double>(progress.done()) + 4096) * cheap_share * dense_ns;
    const double patience = 4 * visit * static_cast<double>(tiles.size()) - gain_of(0) + affordable;
    const auto slice = static_cast<std::uint64_t>(patience / visit / 4) + 1;
    for (double lead = patience; progress.running() && lead > 0;) {
      const std::int64_t before = generation;
      const std::int64_t done = progress.done();
      try {
        tiles.evolve(setup_, limit, progress, generation, slice);
        lead = std::min(lead + gain_of(generation - before), std::max(patience, saved / 8));
      } catch (const OverLimit&) {
        lead = 0;
      } catch (const std::bad_alloc&) {
        lead = 0;
      }
      if (const std::int64_t untold = generation - before - (progress.done() - done))
        progress.advance(untold);
    }
  });
  gain_of(0);
  return std::max(-saved, 0.0);
} catch (const std::bad_alloc&) {  // Before the tiles began.
  return HUGE_VAL;
}

void SparseBoard::run_to_the_end(Progress& progress) const {
  on_tiles(0, SIZE_MAX, [&](TileMap& tiles, std::int64_t& generation) {
    tiles.evolve(setup_, SIZE_MAX, progress, generation);
  });
}

}  // namespace simdlife::detail
