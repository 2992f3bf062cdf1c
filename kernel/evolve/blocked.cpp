// A board larger than the cache, blocked in time: a pass loads each panel once, and takes it
// through many generations.
#include <algorithm>
#include <cstring>
#include <type_traits>
#include <vector>

#include "evolve/bit_engine.hpp"
#include "evolve/folded_panel.hpp"
#include "evolve/population_log.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

// A panel takes a short piece of many rows, which no hardware prefetcher foresees.
void prefetch(const std::uint8_t* bytes, std::size_t count) {
  for (std::size_t at = 0; at < count; at += cache_line) prefetch_line<2>(bytes + at);
}

template <class AnyPanel>
AnyPanel make_panel(const Setup& setup, const Plan& plan) {
  if constexpr (std::is_same_v<AnyPanel, FoldedPanel>) {
    return {setup, plan.most_panel_rows(), plan.most_panel_cols(), plan.halo_cols(), plan.compares};
  } else {
    return {setup, plan.most_panel_rows(), plan.most_panel_cols(), plan.compares};
  }
}

template <class AnyPanel>
class BlockedEngine : public BitEngine {
 public:
  BlockedEngine(const Setup& setup, const Plan& plan);

  void run(BitRows board, Progress& progress, Party& party, PopulationLog* log) override;

 private:
  /// One thread's panel, and the old cells that it needs once they have been overwritten.
  struct Worker {
    Worker(const Setup& setup, const Plan& plan);

    AnyPanel panel;
    Buffer above;       // The rows above the strip.
    Buffer next_above;  // Its own last rows.
    Buffer below;       // The rows below the slab.
    Buffer left;        // For each row of the panel, the columns to its left.
    Buffer first;       // And the board's first columns, which are to the right of its last.
  };

  struct Span {
    std::size_t begin;
    std::size_t end;
  };

  [[nodiscard]] Span slab(std::size_t thread) const;
  void save_slab_halos(BitRows board, std::size_t thread);
  void run_slab(BitRows board, std::size_t thread, std::int64_t generations);
  void run_panel(BitRows board, Worker& worker, std::size_t slab_end, Span rows, Span cols,
                 std::int64_t generations) const;

  Plan plan_;
  Edges edges_;
  std::vector<Worker> workers_;
  PopulationLog* log_ = nullptr;
};

template <class AnyPanel>
BlockedEngine<AnyPanel>::Worker::Worker(const Setup& setup, const Plan& plan)
    : panel(make_panel<AnyPanel>(setup, plan)),
      above(plan.halo_rows(), divide_up(plan.cols, 8)),
      next_above(plan.strips > 1 ? above : Buffer()),
      below(above),
      left(plan.most_panel_rows(), plan.halo_cols() / 8),
      first(setup.wraps_cols() ? left : Buffer()) {}

template <class AnyPanel>
BlockedEngine<AnyPanel>::BlockedEngine(const Setup& setup, const Plan& plan)
    : plan_(plan), edges_(setup.edges) {
  workers_.reserve(plan.threads);
  for (std::size_t i = 0; i < plan.threads; ++i) workers_.emplace_back(setup, plan);
}

template <class AnyPanel>
void BlockedEngine<AnyPanel>::run(BitRows board, Progress& progress, Party& party,
                                  PopulationLog* log) {
  log_ = log;
  while (progress.running()) {
    const auto generations = std::min(progress.left(), static_cast<std::int64_t>(plan_.depth));
    for (std::size_t thread = 0; thread < plan_.threads; ++thread) save_slab_halos(board, thread);
    party.run([&](std::size_t thread) { run_slab(board, thread, generations); });
    progress.advance(generations);
  }
}

template <class AnyPanel>
auto BlockedEngine<AnyPanel>::slab(std::size_t thread) const -> Span {
  return {part_begin(plan_.rows, plan_.threads, thread),
          part_begin(plan_.rows, plan_.threads, thread + 1)};
}

// With these saved, no thread reads another's rows.
template <class AnyPanel>
void BlockedEngine<AnyPanel>::save_slab_halos(BitRows board, std::size_t thread) {
  Worker& worker = workers_[thread];
  const auto [begin, end] = slab(thread);
  const std::size_t halo = plan_.halo_rows();
  for (std::size_t i = 0; i < halo; ++i) {
    const std::size_t above = (begin + board.rows - halo + i) % board.rows;
    std::memcpy(worker.above.row(i).data(), board.row(above), board.row_bytes());
    std::memcpy(worker.below.row(i).data(), board.row((end + i) % board.rows), board.row_bytes());
  }
}

template <class AnyPanel>
void BlockedEngine<AnyPanel>::run_slab(BitRows board, std::size_t thread,
                                       std::int64_t generations) {
  Worker& worker = workers_[thread];
  const auto [begin, end] = slab(thread);
  const std::size_t halo = plan_.halo_rows();
  for (std::size_t strip = 0; strip < plan_.strips; ++strip) {
    const Span rows{begin + part_begin(end - begin, plan_.strips, strip),
                    begin + part_begin(end - begin, plan_.strips, strip + 1)};
    const bool more = rows.end < end;
    for (std::size_t i = 0; more && i < halo; ++i) {
      std::memcpy(worker.next_above.row(i).data(), board.row(rows.end - halo + i),
                  board.row_bytes());
    }
    for (std::size_t col = 0; col < board.cols; col += plan_.panel_cols) {
      run_panel(board, worker, end, rows, {col, std::min(col + plan_.panel_cols, board.cols)},
                generations);
    }
    if (more) std::swap(worker.above, worker.next_above);
  }
}

// The panel runs as a board of its own. That is wrong at a cut, but the error moves in by one cell
// a generation, so it stays in the halo.
template <class AnyPanel>
void BlockedEngine<AnyPanel>::run_panel(BitRows board, Worker& worker, std::size_t slab_end,
                                        Span rows, Span cols, std::int64_t generations) const {
  const auto reach = [&](Edge edge, std::size_t halo, std::size_t room) {
    return edge == Edge::wrap ? halo : std::min(halo, room);
  };
  const std::size_t halo = plan_.halo_cols();
  const std::size_t up = reach(edges_.top_bottom, plan_.halo_rows(), rows.begin);
  const std::size_t down = reach(edges_.top_bottom, plan_.halo_rows(), board.rows - rows.end);
  const std::size_t left = reach(edges_.left_right, halo, cols.begin);
  const std::size_t right = reach(edges_.left_right, halo, board.cols - cols.end);
  const std::size_t own_rows = rows.end - rows.begin;
  const std::size_t own_cols = cols.end - cols.begin;
  const std::size_t unwrapped = std::min(own_cols + right, board.cols - cols.begin);

  const auto old_row = [&](std::size_t r) -> const std::uint8_t* {
    if (r < up) return worker.above.row(plan_.halo_rows() - up + r).data();
    const std::size_t row = rows.begin + r - up;
    if (row >= slab_end) return worker.below.row(row - slab_end).data();
    if (row + 1 < slab_end) prefetch(board.row(row + 1) + cols.begin / 8, unwrapped / 8);
    return board.row(row);
  };
  const PanelShape shape{up + own_rows + down, left + own_cols + right,
                         Plan::edge_for(edges_.top_bottom, plan_.cuts_rows()),
                         Plan::edge_for(edges_.left_right, plan_.cuts_cols())};
  // The first and last rows may be filled twice, once as ghosts. So the
  // columns for the next panel are not saved until this one is stored.
  worker.panel.load(shape, [&](std::size_t r, std::uint8_t* bits) {
    const std::uint8_t* row = old_row(r);
    if (cols.begin != 0) {
      std::memcpy(bits, worker.left.row(r).data(), left / 8);
    } else if (left != 0) {
      copy_bits(row, board.cols - left, bits, 0, left);
      std::memcpy(worker.first.row(r).data(), row, halo / 8);
    }
    std::memcpy(bits + left / 8, row + cols.begin / 8, divide_up(unwrapped, 8));
    if (const std::size_t wrapped = own_cols + right - unwrapped; wrapped != 0) {
      copy_bits(worker.first.row(r).data(), 0, bits, left + unwrapped, wrapped);
    }
  });
  for (std::size_t r = 0; cols.end < board.cols && r < shape.rows; ++r) {
    if (r >= up && r < up + own_rows) continue;
    std::memcpy(worker.left.row(r).data(), old_row(r) + (cols.end - halo) / 8, halo / 8);
  }
  const PanelRegion own{{up, up + own_rows}, {left, left + own_cols}};
  log_ != nullptr ? log_->advance(worker.panel, generations, own)
                  : worker.panel.advance(generations);
  worker.panel.store(up, up + own_rows, [&](std::size_t r, const std::uint8_t* bits) {
    std::uint8_t* row = board.row(rows.begin + r - up);
    if (r + 1 < up + own_rows) prefetch(row + board.stride + cols.begin / 8, own_cols / 8);
    if (cols.end < board.cols) {
      std::memcpy(worker.left.row(r).data(), row + (cols.end - halo) / 8, halo / 8);
    }
    copy_bits(bits, left, row, cols.begin, own_cols);
  });
}

}  // namespace

std::unique_ptr<BitEngine> make_blocked_engine(const Setup& setup, const Plan& plan) {
  if (plan.folded) return std::make_unique<BlockedEngine<FoldedPanel>>(setup, plan);
  return std::make_unique<BlockedEngine<Panel>>(setup, plan);
}

}  // namespace simdlife::detail
