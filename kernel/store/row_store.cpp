// A pass slides a window of packed rows down the board. A window with `depth` extra rows at each
// end is right in its middle after `depth` generations, and that middle is written back:
//
//     | depth |        written        | depth |
//                             | depth | depth |    written ...
//                             \__ carried ____/
//
// The rows that two windows share are carried over as they were read, so none is read twice.
#include <simdlife/row_store.hpp>

#include <algorithm>
#include <cstring>
#include <exception>

#include <simdlife/detail/buffer.hpp>

#include "store/budget.hpp"

namespace simdlife {
namespace detail {
namespace {

std::string describe(const RowStoreError::State& state, std::size_t rows, bool in_place) {
  const auto range = [](std::size_t begin, std::size_t end) {
    return begin == end ? std::string("no rows")
                        : "rows " + std::to_string(begin) + " to " + std::to_string(end - 1);
  };
  const std::size_t first_old = state.new_rows + state.doubtful_rows;
  return range(0, state.new_rows) + " are at generation " + std::to_string(state.new_generation) +
         ", " + range(state.new_rows, first_old) + " are in doubt, and " + range(first_old, rows) +
         (in_place ? " are at generation " + std::to_string(state.old_generation)
                   : " of the destination were not written; the source is unchanged");
}

class Passes {
 public:
  Passes(const Options& options, RowStore& source, RowStore& destination, std::int64_t generations)
      : options_(options),
        setup_(options),
        source_(&source),
        destination_(destination),
        rows_(source.rows()),
        cols_(source.cols()),
        total_(generations),
        budget_(memory_limit_or_default(options.memory_limit), rows_, cols_,
                source.layout() == RowStore::Layout::bytes ||
                    destination.layout() == RowStore::Layout::bytes) {
    std::size_t depth = 0;
    if (!fits()) {
      const auto count = static_cast<std::uint64_t>(std::max<std::int64_t>(generations, 1));
      const std::uint64_t passes = (count - 1) / deepest() + 1;
      depth = static_cast<std::size_t>((count - 1) / passes + 1);  // They are of even depth.
    }
    const std::size_t row_bytes = divide_up(cols_, 8);
    carried_ = Buffer(2 * depth, row_bytes);
    first_rows_ = Buffer(setup_.wraps_rows() ? depth : 0, row_bytes);
    window_ = Buffer(fits() ? rows_ : budget_.packed_rows - 3 * depth, row_bytes);
    bytes_ = Buffer(budget_.byte_rows, cols_);
  }

  std::int64_t run() {
    try {
      do {
        state_ = {.old_generation = state_.new_generation, .new_generation = state_.new_generation};
        fits() ? run_whole() : run_pass();
        source_ = &destination_;
      } while (state_.new_generation < total_ && !stopped_);
    } catch (const std::exception& error) {
      fail(error.what());
    } catch (...) {
      fail("an unknown exception");
    }
    return state_.new_generation;
  }

 private:
  [[nodiscard]] bool fits() const { return rows_ <= budget_.packed_rows; }

  // That leaves a window of 5 depths, of which 3 are written. Deeper, and the halos would be most
  // of the work.
  [[nodiscard]] std::size_t deepest() const { return budget_.packed_rows / 8; }

  void run_whole() {
    read(0, rows_, 0);
    Progress progress(total_, options_);
    if (total_ > 0) Budget::Engine(budget_, setup_, window(rows_), total_).run(progress);
    state_.new_generation = progress.done();
    write(0, rows_);
    stopped_ = true;
  }

  void run_pass() {
    const std::size_t depth =
        std::min(carried_.rows() / 2, static_cast<std::size_t>(total_ - state_.old_generation));
    state_.new_generation += static_cast<std::int64_t>(depth);
    const std::size_t outside = setup_.wraps_rows() ? depth : 0;  // Rows of halo beyond each end.
    read(rows_ - outside, outside, 0);
    std::size_t held = outside;   // Rows in the window.
    std::size_t above = outside;  // Of those, the ones before the next to be written.
    for (std::size_t next = 0; state_.new_rows < rows_;) {
      // `next` runs on past the board, into the first rows of a torus.
      const std::size_t count = std::min(window_.rows() - held, rows_ + outside - next);
      const std::size_t fresh = next < rows_ ? std::min(count, rows_ - next) : 0;
      read(next, fresh, held);
      if (next == 0) copy_rows(window_, held, first_rows_, 0, outside);
      if (count > fresh)
        copy_rows(first_rows_, next + fresh - rows_, window_, held + fresh, count - fresh);
      next += count;
      held += count;

      const bool last = next == rows_ + outside;
      if (!last) copy_rows(window_, held - 2 * depth, carried_, 0, 2 * depth);
      Progress progress(static_cast<std::int64_t>(depth));
      if (depth > 0) Budget::Engine(budget_, setup_, window(held), progress.left()).run(progress);
      write(above, held - above - (last ? outside : depth));
      copy_rows(carried_, 0, window_, 0, 2 * depth);
      held = 2 * depth;
      above = depth;
      report();
    }
  }

  [[nodiscard]] BitRows window(std::size_t rows) const {
    return {window_.data(), rows, cols_, window_.cols()};
  }

  static void copy_rows(const Buffer& from, std::size_t from_row, Buffer& to, std::size_t to_row,
                        std::size_t count) {
    if (count != 0)
      std::memcpy(to.row(to_row).data(), from.row(from_row).data(), count * to.cols());
  }

  void read(std::size_t first_row, std::size_t count, std::size_t place) {
    if (count == 0) return;
    if (source_->layout() == RowStore::Layout::bits) {
      source_->read(first_row, {window_.row(place).data(), count * window_.cols()});
      const auto own_bits = static_cast<std::uint8_t>(0xff >> (0 - cols_) % 8);
      for (std::size_t r = 0; r < count; ++r) window_.row(place + r).back() &= own_bits;
      return;
    }
    for (std::size_t done = 0; done < count; done += bytes_.rows()) {
      const std::size_t block = std::min(bytes_.rows(), count - done);
      source_->read(first_row + done, {bytes_.data(), block * cols_});
      for (std::size_t r = 0; r < block; ++r) {
        setup_.backend.kernels->bits().pack(bytes_.row(r).data(),
                                            window_.row(place + done + r).data(), cols_);
      }
    }
  }

  void write(std::size_t place, std::size_t count) {
    const bool packed = destination_.layout() == RowStore::Layout::bits;
    for (const std::size_t end = place + count; place < end;) {
      const std::size_t block = packed ? count : std::min(bytes_.rows(), end - place);
      for (std::size_t r = 0; !packed && r < block; ++r) {
        setup_.backend.kernels->bits().unpack(window_.row(place + r).data(), bytes_.row(r).data(),
                                              cols_);
      }
      state_.doubtful_rows = block;
      destination_.write(state_.new_rows, {packed ? window_.row(place).data() : bytes_.data(),
                                           block * destination_.row_bytes()});
      state_.doubtful_rows = 0;
      state_.new_rows += block;
      place += block;
    }
  }

  void report() {
    if (!options_.on_progress || total_ == 0) return;
    const double part = static_cast<double>(state_.new_rows) / static_cast<double>(rows_);
    const double done = static_cast<double>(state_.old_generation) +
                        part * static_cast<double>(state_.new_generation - state_.old_generation);
    stopped_ |= !options_.on_progress(done / static_cast<double>(total_));
  }

  [[noreturn]] void fail(const std::string& cause) const {
    std::throw_with_nested(RowStoreError(
        cause + " (" + describe(state_, rows_, source_ == &destination_) + ")", state_));
  }

  const Options& options_;
  Setup setup_;
  RowStore* source_;
  RowStore& destination_;
  std::size_t rows_;
  std::size_t cols_;
  std::int64_t total_;
  Budget budget_;
  Buffer window_;
  Buffer carried_;
  Buffer first_rows_;  // A torus needs them last, when the store has their next generation.
  Buffer bytes_;
  RowStoreError::State state_;
  bool stopped_ = false;
};

}  // namespace
}  // namespace detail

std::int64_t evolve(RowStore& store, std::int64_t generations, const Options& options) {
  return evolve(store, store, generations, options);
}

std::int64_t evolve(RowStore& source, RowStore& destination, std::int64_t generations,
                    const Options& options) {
  const detail::Setup checked(options);
  detail::check_generations(generations);
  if (source.rows() != destination.rows() || source.cols() != destination.cols()) {
    throw std::invalid_argument("the source and the destination differ in size");
  }
  if (source.rows() == 0 || source.cols() == 0 || (generations == 0 && &source == &destination)) {
    return generations;
  }
  return detail::Passes(options, source, destination, generations).run();
}

}  // namespace simdlife
