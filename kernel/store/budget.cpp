#include "store/budget.hpp"

#include <algorithm>

namespace simdlife::detail {
namespace {

// The smallest panel, and the halo rows of a pass of one generation.
constexpr std::size_t least_panel_bytes = 32 << 10;
constexpr std::size_t least_engine_rows = 3;

// A pass of one generation; see Passes::deepest.
constexpr std::size_t least_packed_rows = 8;

// Larger blocks save no more calls worth saving.
constexpr std::size_t most_block_bytes = 16 << 20;

}  // namespace

Budget::Budget(std::size_t limit, std::size_t rows, std::size_t cols, bool needs_bytes) {
  if (cols > SIZE_MAX / 4) throw std::invalid_argument("the size of the store's rows overflows");
  const std::size_t row_bytes = divide_up(cols, 8);
  const std::size_t least = least_panel_bytes +
                            (least_engine_rows + least_packed_rows) * row_bytes +
                            (needs_bytes ? cols : 0);
  if (limit < least) {
    throw std::invalid_argument("a memory limit of " + std::to_string(limit) +
                                " bytes is too small for rows of " + std::to_string(cols) +
                                " cells; the least that would do is " + std::to_string(least));
  }
  const std::size_t spare = limit - least;
  engine_bytes = least_panel_bytes + least_engine_rows * row_bytes + spare / 8;
  byte_rows = needs_bytes ? std::min(rows, 1 + std::min(spare / 4, most_block_bytes) / cols) : 0;
  packed_rows = (limit - engine_bytes - byte_rows * cols) / row_bytes;
}

Budget::Engine::Engine(const Budget& budget, const Setup& setup, BitRows window,
                       std::int64_t generations)
    : knobs_(setup.knobs), modest_(setup, knobs_), window_(window) {
  for (;;) {
    const Plan plan(modest_, window.rows, window.cols, generations, window.rows * window.stride);
    const bool smallest = plan.threads == 1 && knobs_.tile_kib == 1 && knobs_.time_depth == 1;
    if (smallest || plan.memory(modest_) <= budget.engine_bytes) {
      threads_ = plan.threads;
      engine_ = make_bit_engine(modest_, plan);
      return;
    }
    // Threads go last, as they are worth the most.
    if (knobs_.tile_kib <= 64) modest_.threads = static_cast<int>(divide_up(plan.threads, 2));
    knobs_.tile_kib = divide_up(knobs_.tile_kib, 2);
    knobs_.time_depth = std::max<std::size_t>(knobs_.time_depth * 3 / 4, 1);
  }
}

}  // namespace simdlife::detail
