#include "evolve/plan.hpp"

#include <algorithm>
#include <cmath>

#include "choice/costs.hpp"
#include "choice/geometry.hpp"
#include "evolve/panel.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t least_thread_bytes = 128 << 10;

// A thread's part would be mostly halo with fewer rows or columns.
constexpr std::size_t thinnest_part = 128;

// The halo on a cut side is at most this share of a panel; less where it need not be transposed.
constexpr std::size_t cells_for_a_halo_cell = 8;
constexpr std::size_t resident_cells_for_a_halo_cell = 32;

// Longer lines leave the L1 cache.
constexpr std::size_t longest_line_rows = 4096;

static_assert(2 * longest_line_rows + 2 <= 64 * longest_table_line);

// Three halos of this depth are the 48 packed rows that a thread may always have.
constexpr std::size_t free_depth = 16;

}  // namespace

Plan::Plan(const Setup& setup, std::size_t board_rows, std::size_t board_cols,
           std::int64_t generations, std::size_t board_bytes, Method method)
    : rows(board_rows), cols(board_cols) {
  const Knobs& knobs = setup.knobs;
  const auto wanted = static_cast<std::size_t>(
      std::clamp<std::int64_t>(generations, 1, static_cast<std::int64_t>(knobs.time_depth)));
  const Load load{rows, cols, Cells::bits};
  if (method == Method::automatic) method = best_for_panels(setup, load);
  if (method == Method::folded) {
    const Folding folding(setup, rows, cols, wanted);
    folded = true;
    panel_cols = folding.panel_cols;
    depth = folding.depth;
    return;
  }
  if (setup.threads != 1) {
    const double work = cost_of(method, setup, load).total(generations);
    threads = std::min(threads_for_work(setup, work), divide_up(rows, thinnest_part));
    // The threads wait for each other after every pass, which must be worth that too.
    const double pass = work / static_cast<double>(generations) * static_cast<double>(wanted);
    threads = std::min(threads, threads_for_work(setup, 2 * pass));
  }

  // Half of the memory allowed is for panels, which with halos and padding may be twice this size.
  const std::size_t allowance = allowed_memory(board_bytes);
  threads = std::min(threads, allowance / least_thread_bytes);
  const std::size_t panel_cells = 8 * std::min(knobs.tile_kib << 10, allowance / (3 * threads));
  const std::size_t part_cols = threads == 1 ? cols : 8 * divide_up(divide_up(cols, 8), threads);
  const std::size_t part_padded = round_up(part_cols, setup.backend.kernels->vector_bytes);
  // A narrow board's rows cost more to transpose than its long lines lose to the L2 cache.
  const bool lines_fit =
      rows <= 2 * longest_line_rows ||
      (setup.rule.lookup == nullptr && cols <= 64 && threads == 1 && rows <= panel_cells / 128);
  if (lines_fit && part_cols <= widest_panel_cols &&
      round_up(rows, 64) * part_padded <= panel_cells &&
      (threads == 1 || part_cols >= thinnest_part)) {
    resident = true;
    panel_cols = part_cols;
    depth = std::min(wanted, std::max(part_cols / resident_cells_for_a_halo_cell, free_depth));
    return;
  }

  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(panel_cells)));
  const std::size_t padded_cols = round_up(cols, panel_kernels(setup, cols).vector_bytes);
  const std::size_t tallest =
      std::max(side, std::min(panel_cells / padded_cols, longest_line_rows));
  const std::size_t slab_rows = divide_up(rows, threads);
  strips = divide_up(slab_rows, tallest);
  const std::size_t strip_rows = divide_up(slab_rows, strips);
  const std::size_t widest = std::clamp<std::size_t>(
      panel_cells / std::max<std::size_t>(strip_rows, 64), 8, widest_panel_cols);
  const std::size_t across = divide_up(cols, widest);
  panel_cols = across == 1 ? cols : round_up(divide_up(cols, across), 8);
  resident = !cuts_rows() && !cuts_cols();

  depth = wanted;
  if (cuts_cols()) depth = std::min(depth, divide_up(panel_cols, cells_for_a_halo_cell));
  if (cuts_rows()) {
    depth = std::min(depth, divide_up(strip_rows, cells_for_a_halo_cell));
    const std::size_t panel = Panel::memory_for(setup, most_panel_rows(), most_panel_cols()) +
                              2 * most_panel_rows() * halo_cols() / 8;
    const std::size_t spare = allowance / threads - std::min(allowance / threads, panel);
    depth = std::min(depth, free_depth + spare / (3 * divide_up(cols, 8)));
  }
}

std::size_t Plan::halo_cols() const { return cuts_cols() ? round_up(depth, 8) : 0; }

std::size_t Plan::most_panel_rows() const {
  if (resident) return rows;
  return divide_up(divide_up(rows, threads), strips) + 2 * halo_rows();
}

std::size_t Plan::memory(const Setup& setup) const {
  constexpr std::size_t bookkeeping = 2048;
  const std::size_t panel_rows = most_panel_rows();
  std::size_t each = bookkeeping + 3 * halo_rows() * divide_up(cols, 8);
  each += 4 * halo_cols() * Panel::column_bytes(panel_rows);  // The columns kept for other panels.
  if (!folded) return threads * (each + Panel::memory_for(setup, panel_rows, most_panel_cols()));
  const std::size_t band_cols =
      Folding::band_step(most_panel_cols(), halo_cols()) + 2 * halo_cols();
  return each + Panel::memory_for(setup, 64 * panel_rows, band_cols) +
         panel_rows * divide_up(most_panel_cols(), 8);
}

}  // namespace simdlife::detail
