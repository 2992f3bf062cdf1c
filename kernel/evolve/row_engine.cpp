#include "evolve/row_engine.hpp"

#include <algorithm>
#include <cstring>

#include "choice/costs.hpp"
#include "choice/geometry.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t chunk_bytes = 8 << 10;       // Of bits.
constexpr std::size_t byte_chunk_bytes = 2 << 10;  // The same, where they stand for bytes.

// The rows beyond a slab's end that a pass needs. All but the outermost are advanced with the slab.
// That one stays as it is, which is wrong after a generation, but the error does not reach the
// slab.
std::size_t halo_for(std::size_t depth) { return round_up(depth - 1, row_band) + 1; }

SIMDLIFE_ALWAYS_INLINE void sweep_rows(const Setup& setup, const RowSweep& sweep) {
  if (sweep.cols > 64)
    return kernels_that_fit(setup.backend, sweep.stride).bits().sweep_rows(sweep);
  kernels_that_fit(setup.backend, 8 * sweep.count).bits().sweep_column(sweep);
}

// A whole board of rows of up to `words`. On a torus, `first_row` is that row as it was.
template <std::size_t words>
void sweep_whole(const Setup& setup, const BitRows& board, std::uint8_t* first_row) {
  std::uint8_t dead[8 * words]{};
  std::uint8_t scratch[4 * sizeof dead];
  sweep_rows(setup, {.first = board.data,
                     .count = board.rows,
                     .cols = board.cols,
                     .stride = board.stride,
                     .above = setup.wraps_rows() ? board.row(board.rows - 1) : dead,
                     .below = setup.wraps_rows() ? first_row : dead,
                     .sums = scratch,
                     .ahead = 0,
                     .wrap = setup.wraps_cols(),
                     .rule = setup.rule});
}

SIMDLIFE_NOINLINE void step_wide(const Setup& setup, const BitRows& board) {
  // Two passes pay only where they fill vectors that a sweep would not.
  if (setup.backend.kernels->vector_bytes > 8) {
    return kernels_that_fit(setup.backend, board.rows * board.stride)
        .bits()
        .flat({board.data, board.rows, board.cols, setup.rule, setup.wraps_cols()});
  }
  std::uint8_t first_row[8 * widest_flat_words];
  std::memcpy(first_row, board.data, board.stride);
  sweep_whole<widest_flat_words>(setup, board, first_row);
}

}  // namespace

void step_flat(const Setup& setup, const BitRows& board) {
  // The column kernel reads the row below before it writes any.
  board.cols <= 64 ? sweep_whole<1>(setup, board, board.data) : step_wide(setup, board);
}

RowPlan::RowPlan(const Setup& setup, std::size_t board_rows, std::size_t board_cols,
                 Cells board_cells, std::int64_t generations)
    : rows(board_rows),
      cols(board_cols),
      cells(board_cells),
      threads(1),
      depth(1),
      chunk_rows(rows) {
  const std::size_t row_bytes = word_bytes(cols);
  if (setup.threads != 1) {
    const double work = cost_of(Method::rows, setup, {rows, cols, cells}).total(generations);
    threads = std::min(threads_for_work(setup, work), divide_up(rows, 64));
    threads = std::min<std::size_t>(threads, 64);
  }
  const bool in_cache = rows * row_bytes <= threads * (setup.knobs.wave_from_kib << 9);
  if (cells == Cells::bits && (generations == 1 || in_cache)) return;

  const std::size_t chunk = cells == Cells::bits ? chunk_bytes : byte_chunk_bytes;
  chunk_rows = std::min(round_up(divide_up(chunk, row_bytes), row_band), rows);
  // A generation needs four rows of sums, two of halo and, for bytes, a chunk of the ring.
  const std::size_t allowance = (4 << 20) / threads / row_bytes + 20;
  const std::size_t fit = allowance / (6 + (cells == Cells::bytes ? chunk_rows : 0));
  const auto most = static_cast<std::int64_t>(
      std::clamp<std::size_t>(std::min(fit, setup.knobs.time_depth), 1, deepest_row_pass));
  const std::int64_t passes = (generations - 1) / most + 1;
  depth = static_cast<std::size_t>((generations - 1) / passes + 1);
}

std::size_t RowPlan::sums_bytes() const { return 4 * round_up(word_bytes(cols), cache_line); }

std::size_t RowPlan::slab_bytes() const {
  const std::size_t ring_rows =
      cells == Cells::bits ? 0 : std::min(depth + 1, divide_up(rows, chunk_rows)) * chunk_rows;
  return round_up(depth * sums_bytes() + (2 * halo_for(depth) + ring_rows) * word_bytes(cols),
                  cache_line);
}

/// One thread's part of one pass.
class RowEngine::Slab {
 public:
  Slab(RowEngine& engine, BitRows board, std::size_t thread, std::size_t depth)
      : engine_(engine),
        board_(board),
        depth_(depth),
        begin_(part_begin(board.rows, engine.plan_.threads, thread)),
        end_(part_begin(board.rows, engine.plan_.threads, thread + 1)),
        up_(halo_for(depth) - 1),
        down_(up_),
        sums_((engine.heap_.rows() != 0 ? engine.heap_.data() : engine.local_) +
              thread * engine.slab_bytes_),
        above_(sums_ + engine.plan_.depth * engine.sums_bytes_),
        below_(above_ + engine.halo_rows_ * engine.row_bytes_),
        ring_(below_ + engine.halo_rows_ * engine.row_bytes_) {
    if (engine.setup_.wraps_rows()) return;
    up_ = std::min(up_, begin_);
    down_ = std::min(down_, board.rows - end_);
  }

  /// With these saved, no thread reads another's rows.
  void save_halos() const {
    const std::size_t rows = board_.rows;
    const auto save = [&](std::size_t row, bool outside, std::uint8_t* to) {
      if (outside && !engine_.setup_.wraps_rows()) {
        std::memset(to, 0, engine_.row_bytes_);
      } else if (from_bytes()) {
        converter().pack_rows(packing(row, 1, to));
      } else {
        std::memcpy(to, board_.row(row), engine_.row_bytes_);
      }
    };
    for (std::size_t i = 0, row = begin_; i <= up_; ++i) {
      row = (row == 0 ? rows : row) - 1;
      save(row, i >= begin_, above_ + (up_ - i) * engine_.row_bytes_);
    }
    for (std::size_t i = 0, row = end_ - 1; i <= down_; ++i) {
      row = row + 1 == rows ? 0 : row + 1;
      save(row, end_ + i >= rows, below_ + i * engine_.row_bytes_);
    }
  }

  // Chunk 0 is the halo above, and the last the halo below.
  void run() const {
    const Setup& setup = engine_.setup_;
    const std::size_t own = divide_up(end_ - begin_, engine_.plan_.chunk_rows);
    const bool far = !from_bytes() && outgrows_cache();
    const std::size_t first = up_ != 0 ? 0 : 1;
    const std::size_t last = down_ != 0 ? own + 1 : own;
    if (from_bytes() && first == 1) converter().pack_rows(packing_of(1, 1));
    for (std::size_t front = first; front < last + depth_; ++front) {
      if (from_bytes() && front < own) converter().pack_rows(packing_of(front + 1, 1));
      for (std::size_t level = front - std::min(front, last);
           level < depth_ && first + level <= front; ++level) {
        const std::size_t index = front - level;
        const BitRows rows = chunk(index, own);
        sweep_rows(setup, {.first = rows.data,
                           .count = rows.rows,
                           .cols = board_.cols,
                           .stride = rows.stride,
                           .above = index == first ? above_ : nullptr,
                           .below = index == last ? below_ + down_ * rows.stride
                                                  : chunk(index + 1, own).data,
                           .sums = sums_ + level * engine_.sums_bytes_,
                           .ahead = far && level == 0 ? 2 * row_band * rows.stride + 2048 : 0,
                           .wrap = setup.wraps_cols(),
                           .rule = setup.rule});
      }
      const std::size_t done = front + 1 - depth_;
      if (from_bytes() && front >= depth_ && done <= own)
        converter().unpack_rows(packing_of(done, depth_ + 1));
    }
  }

 private:
  [[nodiscard]] bool from_bytes() const { return engine_.plan_.cells == Cells::bytes; }
  [[nodiscard]] const BitKernels& converter() const {
    return kernels_that_fit(engine_.setup_.backend, board_.cols).bits();
  }

  [[nodiscard]] Packing packing(std::size_t row, std::size_t count, std::uint8_t* bits) const {
    return {board_.row(row), count, board_.cols, board_.stride, bits, engine_.row_bytes_};
  }

  // The chunk that is `lead` further on is the next to be packed.
  [[nodiscard]] Packing packing_of(std::size_t index, std::size_t lead) const {
    const BitRows bits = chunk(index, index);
    const std::size_t chunk_rows = engine_.plan_.chunk_rows;
    Packing job = packing(begin_ + (index - 1) * chunk_rows, bits.rows, bits.data);
    if (outgrows_cache()) job.ahead = lead * chunk_rows * board_.stride;
    return job;
  }

  [[nodiscard]] bool outgrows_cache() const {
    return board_.rows * board_.stride > (engine_.setup_.knobs.wave_from_kib << 9);
  }

  [[nodiscard]] BitRows chunk(std::size_t index, std::size_t own) const {
    const std::size_t stride = engine_.row_bytes_;
    if (index == 0) return {above_ + stride, up_, board_.cols, stride};
    if (index > own) return {below_, down_, board_.cols, stride};
    const std::size_t size = engine_.plan_.chunk_rows;
    const std::size_t row = begin_ + (index - 1) * size;
    return {from_bytes() ? ring_ + (index - 1) % (depth_ + 1) * size * stride : board_.row(row),
            std::min(size, end_ - row), board_.cols, stride};
  }

  const RowEngine& engine_;
  BitRows board_;
  std::size_t depth_;
  std::size_t begin_;
  std::size_t end_;
  std::size_t up_;  // The rows of each halo that are advanced.
  std::size_t down_;
  std::uint8_t* sums_;
  std::uint8_t* above_;
  std::uint8_t* below_;
  std::uint8_t* ring_;
};

RowEngine::RowEngine(const Setup& setup, const RowPlan& plan)
    : setup_(setup),
      plan_(plan),
      row_bytes_(word_bytes(plan.cols)),
      sums_bytes_(plan.sums_bytes()),
      halo_rows_(halo_for(plan.depth)),
      slab_bytes_(plan.slab_bytes()) {
  if (plan.threads * slab_bytes_ > sizeof local_) heap_ = Buffer(plan.threads, slab_bytes_);
}

void RowEngine::run(BitRows board, Progress& progress) {
  Party party(plan_.threads);
  // About a nanosecond a word.
  const double generation_cost = static_cast<double>(board.rows * row_bytes_) / 8;
  while (progress.running()) {
    const auto deepest = static_cast<std::int64_t>(plan_.depth);
    const std::int64_t stretch =
        deepest > 1 ? std::min(deepest, progress.left()) : progress.next_stretch(generation_cost);
    const auto depth = static_cast<std::size_t>(std::min(stretch, deepest));
    for (std::int64_t done = 0; done < stretch; done += deepest) {
      for (std::size_t i = 0; i < party.size(); ++i) Slab(*this, board, i, depth).save_halos();
      party.run([&](std::size_t i) { Slab(*this, board, i, depth).run(); });
    }
    progress.advance(stretch);
  }
}

}  // namespace simdlife::detail
