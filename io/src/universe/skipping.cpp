// Any multiple of the period serves, so unlike `evolve_until_repeat` this never goes back: every
// generation that it runs is one of the caller's, and can be reported and stopped.
//
//     ||||   |   |   |   ||||||||       |       |       |  ...
//     a round: `stride` single steps, then as many strides; the next has twice the stride
//
// A round that starts on the cycle meets every period up to the square of its stride.
#include "universe/skipping.hpp"

#include <new>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cells/background.hpp"
#include "cells/cells.hpp"

namespace simdlife::io::detail {
namespace {

std::size_t hash_of(const std::vector<std::uint8_t>& bytes) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::size_t hash_of(const Batch& batch) { return hash_of(batch.cells); }

std::size_t hash_of(const PackedBoard& board) {
  constexpr std::size_t odd = 0x9e3779b9;
  std::vector<std::uint8_t> bits = row_buffer(board);
  std::size_t hash = 0;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    board.get_row(row, bits);
    hash = (hash + hash_of(bits)) * odd;
    hash ^= hash >> 15U;
  }
  return hash;
}

template <class Cells>
class Skipper {
 public:
  Skipper(Holder& holder, const Cells& cells, std::int64_t generations, const Advance& advance)
      : holder_(holder),
        cells_(cells),
        total_(generations),
        left_(generations),
        advance_(advance) {}

  // `room` is the bytes that are left for hashes.
  void run(std::size_t room) {
    constexpr std::int64_t first_stride = 64;
    constexpr std::size_t bytes_a_stride = 96;  // two hashes
    // A hash and a call cost some tens of generations, and all rounds make four for each of the
    // last stride's generations.
    constexpr std::int64_t least_strides = 2048;
    for (std::int64_t stride = first_stride;
         stride <= total_ / least_strides && stride + 1 < left_ / stride &&
         static_cast<std::size_t>(stride) <= room / bytes_a_stride;
         stride *= 2) {
      std::unordered_map<std::size_t, std::int64_t> left_at;
      for (std::int64_t i = 0; i < 2 * stride; ++i) {
        const auto [then, is_new] = left_at.try_emplace(hash_of(cells_) + phase(), left_);
        if (!is_new) {
          if (try_period(then->second - left_)) return;
          break;
        }
        if (!step(i < stride ? 1 : stride)) return;
      }
    }
  }

 private:
  // Relative cells that come back on the other background are in another state.
  [[nodiscard]] std::size_t phase() const {
    const Pattern& pattern = holder_.pattern;
    return is_relative_board(pattern) && background_lives(pattern.rule, pattern.generation) ? 1 : 0;
  }

  bool step(std::int64_t generations) {
    left_ -= generations;
    return advance_(generations);
  }

  // Returns whether the search is over, which it is unless the hashes matched by chance.
  bool try_period(std::int64_t period) {
    if (left_ / 2 <= period) return true;
    const Cells before = cells_;
    const std::size_t phase_before = phase();
    if (!step(period)) return true;
    if (cells_ != before || phase() != phase_before) return false;
    const std::int64_t whole_periods = (left_ - 1) / period * period;
    holder_.pattern.generation += whole_periods;
    holder_.skipped += whole_periods;
    return true;
  }

  Holder& holder_;
  const Cells& cells_;
  std::int64_t total_;
  std::int64_t left_;
  const Advance& advance_;
};

}  // namespace

void skip_periods(Holder& cells, std::int64_t generations, std::size_t memory_limit,
                  const Advance& advance) {
  bool advancing = false;
  const Advance noted = [&](std::int64_t count) {
    advancing = true;
    const bool going = advance(count);
    advancing = false;
    return going;
  };
  const auto skip = [&](const auto& own, std::size_t bytes) {
    if (bytes == 0 || bytes > memory_limit / 2) return;
    Skipper(cells, own, generations, noted).run(memory_limit - 2 * bytes);
  };
  try {
    if (const auto* board = std::get_if<PackedBoard>(&cells.pattern.cells)) {
      skip(*board, board->rows() * ((board->cols() + 63) / 64 * 8));
    } else if (const auto* batch = std::get_if<Batch>(&cells.pattern.cells)) {
      skip(*batch, batch->cells.size());
    }
  } catch (const std::bad_alloc&) {
    if (advancing) throw;  // Otherwise the run can do without the search.
  }
}

}  // namespace simdlife::io::detail
