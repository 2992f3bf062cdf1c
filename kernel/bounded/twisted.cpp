#include "bounded/twisted.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "choice/costs.hpp"
#include "evolve/column.hpp"
#include "evolve/panel.hpp"

namespace simdlife::detail {
namespace {

std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return little_endian(word);
}

std::uint64_t reversed(std::uint64_t word) {
  for (int side = 1; side < 64; side *= 2) {
    const std::uint64_t low_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << side) + 1);
    word = (word & low_halves) << side | (word >> side & low_halves);
  }
  return word;
}

/// Cells of a panel that are copies of others. Those of a column go a word at a time.
class Ghosts {
 public:
  /// In the order in which the ghosts lie in memory.
  void add(std::ptrdiff_t from_bit, std::ptrdiff_t to_bit) {
    const Copy own{std::uint64_t{1} << (to_bit & 63),
                   static_cast<std::int32_t>(8 * (from_bit >> 6)),
                   static_cast<std::int32_t>(8 * (to_bit >> 6)),
                   static_cast<std::uint8_t>((to_bit - from_bit) & 63),
                   static_cast<std::uint8_t>((to_bit + from_bit + 1) & 63)};
    if (Copy* last = copies_.empty() ? nullptr : &copies_.back();
        last != nullptr && last->from == own.from && last->to == own.to) {
      if (std::has_single_bit(last->mask))
        last->reverses = last->reversed_turn == own.reversed_turn;
      if (last->reverses ? last->reversed_turn == own.reversed_turn : last->turn == own.turn) {
        last->mask |= own.mask;
        return;
      }
    }
    copies_.push_back(own);
  }

  void renew(std::uint8_t* cells) const {
    for (const Copy& copy : copies_) {
      const std::uint64_t word = word_at(cells + copy.from);
      const std::uint64_t moved = copy.reverses ? std::rotl(reversed(word), copy.reversed_turn)
                                                : std::rotl(word, copy.turn);
      const std::uint64_t ghosts =
          little_endian((word_at(cells + copy.to) & ~copy.mask) | (moved & copy.mask));
      std::memcpy(cells + copy.to, &ghosts, sizeof ghosts);
    }
  }

 private:
  struct Copy {
    std::uint64_t mask;
    std::int32_t from;
    std::int32_t to;
    std::uint8_t turn;
    std::uint8_t reversed_turn;
    bool reverses = false;
  };

  std::vector<Copy> copies_;
};

Ghosts ghosts_at(const std::vector<Point>& cells, const Panel& panel, const Surface& surface) {
  std::vector<std::pair<std::ptrdiff_t, std::ptrdiff_t>> bits(cells.size());
  std::ranges::transform(cells, bits.begin(), [&](Point cell) {
    return std::pair(panel.bit_of(cell),
                     panel.bit_of(surface.origin_of(cell).at.value_or(Point{})));
  });
  std::ranges::sort(bits);
  Ghosts ghosts;
  for (const auto& [to, from] : bits) ghosts.add(from, to);
  return ghosts;
}

// `staging` has 64 of the rows of `from`.
void transpose(BitRows from, BitRows to, const Buffer& staging) {
  for (std::size_t first = 0; first < from.rows; first += 64) {
    const std::size_t bytes = std::min<std::size_t>(64, from.rows - first) * from.stride;
    std::memcpy(staging.data(), from.row(first), bytes);
    std::memset(staging.data() + bytes, 0, 64 * from.stride - bytes);
    scalar_bits.to_vectors(
        {staging.data(), from.stride, 0, to.data + first / 8, to.stride, from.cols});
  }
}

// With `rows`, the top and bottom are twisted too, and not only the sides.
void run_panel(BitRows board, const Setup& setup, const Surface& surface, bool rows,
               Progress& progress) {
  Panel panel(setup, board.rows, board.cols);
  panel.load({.rows = board.rows,
              .cols = board.cols,
              .top_bottom = Edge::wrap,
              .left_right = Edge::dead,
              .bare_ghosts = rows},
             [&](std::size_t row, std::uint8_t* bits) {
               std::memcpy(bits, board.row(row), board.row_bytes());
             });

  std::vector<Point> cells;
  for (std::int64_t x = 0; rows && x < surface.width; ++x)
    cells.insert(cells.end(), {{x, -1}, {x, surface.height}});
  const Ghosts above_and_below = ghosts_at(cells, panel, surface);
  cells.clear();
  const std::int64_t more = panel.has_ghost_rows() ? 1 : 0;
  for (std::int64_t y = -more; y < surface.height + more; ++y)
    cells.insert(cells.end(), {{-1, y}, {surface.width, y}});
  const Ghosts beside = ghosts_at(cells, panel, surface);

  const auto store = [&] {
    panel.store(0, board.rows, [&](std::size_t row, const std::uint8_t* bits) {
      copy_bits(bits, 0, board.row(row), 0, board.cols);
    });
  };
  const double cost =
      cost_of(Method::panels, setup, {board.rows, board.cols, Cells::bits}).each_generation;
  try {
    while (progress.running()) {
      const std::int64_t stretch = progress.next_stretch(cost);
      for (std::int64_t i = 0; i < stretch; ++i) {
        above_and_below.renew(panel.cells());
        panel.fill_ghost_lines();
        beside.renew(panel.cells());
        panel.sweep_lines();
      }
      progress.advance(stretch);
    }
  } catch (...) {
    store();
    throw;
  }
  store();
}

}  // namespace

void run_twisted_panel(PackedBoard& board, const Setup& setup, const Surface& surface,
                       Progress& progress) {
  using enum Edges::Join;
  const Edges& edges = surface.edges;
  if (edges.join != klein_top && edges.shift_x == 0) {
    return run_panel(bits_of(board), setup, surface, edges.join == cross || edges.join == sphere,
                     progress);
  }
  // Ghost columns are much the cheaper.
  PackedBoard turned(board.cols(), board.rows());
  const Buffer staging(64, word_bytes(std::max(board.rows(), board.cols())));
  Setup across = setup;
  across.change_rule(transposed(setup.whole_rule()));
  const Surface beside({edges.join == torus ? torus : klein_side, 0, edges.shift_x}, board.cols(),
                       board.rows());
  transpose(bits_of(board), bits_of(turned), staging);
  try {
    run_panel(bits_of(turned), across, beside, false, progress);
  } catch (...) {
    transpose(bits_of(turned), bits_of(board), staging);
    throw;
  }
  transpose(bits_of(turned), bits_of(board), staging);
}

}  // namespace simdlife::detail
