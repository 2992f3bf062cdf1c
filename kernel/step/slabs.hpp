// One generation of rows of any kind, with their edges, on any threads.
#pragma once

#include "base/arithmetic.hpp"
#include "setup/setup.hpp"

namespace simdlife::detail {

template <class Rows>
SIMDLIFE_ALWAYS_INLINE auto sweep_of(const Rows& board, std::size_t begin, std::size_t end) {
  const Edge edge = board.setup.edges.top_bottom;
  const std::size_t last = board.rows() - 1;
  const auto beyond = [&](std::size_t near, std::size_t far) {
    return edge == Edge::wrap ? board.row(far) : edge == Edge::mirror ? board.row(near) : nullptr;
  };
  return board.sweep(begin, end, begin > 0 ? board.row(begin - 1) : beyond(0, last),
                     end <= last ? board.row(end) : beyond(last, 0));
}

enum class Pass { mark, step };

/// A party of one, which costs nothing to make.
struct Alone {
  static constexpr std::size_t size() { return 1; }
  static void run(const auto& task) { task(0); }
};

// Each thread takes a slab of rows. The first row of a slab is a seam: it is marked beforehand,
// only read while the threads run, and shifted afterwards. So is row 0 unless its edge is dead, and
// the last row beside a wall.
template <class Rows, class Party>
void sweep_slabs(const Rows& board, Pass pass, Party& party) {
  const auto kernel = [&](const auto& sweep) {
    pass == Pass::step ? board.step(sweep) : board.kernels.mark(sweep);
  };
  const std::size_t slabs = party.size();
  const Edge edge = board.setup.edges.top_bottom;
  if (slabs == 1 && edge == Edge::dead) return kernel(sweep_of(board, 0, board.rows()));
  const std::size_t walled = is_wall(edge) && board.rows() > 1 ? 1 : 0;
  const auto seam = [&](std::size_t slab) {
    return part_begin(board.rows() - walled, slabs, slab);
  };
  for (std::size_t slab = 0; slab < slabs + walled; ++slab) {
    board.kernels.mark(sweep_of(board, seam(slab), seam(slab) + 1));
  }
  party.run([&](std::size_t slab) {
    if (seam(slab) + 1 < seam(slab + 1)) kernel(sweep_of(board, seam(slab) + 1, seam(slab + 1)));
  });
  if (pass == Pass::mark) return;
  for (std::size_t slab = 0; slab < slabs + walled; ++slab) {
    board.kernels.shift(board.row(seam(slab)), board.cols());
  }
}

}  // namespace simdlife::detail
