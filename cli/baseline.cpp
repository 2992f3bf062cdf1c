#include "baseline.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace simdlife::cli {
namespace {

// Each is to the first cell inside the border. Without `__restrict`, every row has a test for
// overlap.
using From = const std::uint8_t* __restrict;
using To = std::uint8_t* __restrict;

[[gnu::always_inline]] inline void padded_loop(From from, To to, std::size_t rows, std::size_t cols,
                                               std::size_t stride) {
  for (std::size_t r = 0; r < rows; ++r) {
    const std::uint8_t* row = from + r * stride - 1;
    const std::uint8_t* above = row - stride;
    const std::uint8_t* below = row + stride;
    for (std::size_t c = 0; c < cols; ++c) {
      const auto neighbours =
          static_cast<std::uint8_t>(above[c] + above[c + 1] + above[c + 2] + row[c] + row[c + 2] +
                                    below[c] + below[c + 1] + below[c + 2]);
      to[r * stride + c] = (neighbours | row[c + 1]) == 3;
    }
  }
}

// The command is built for any x86-64, so it has a copy of the loop for each wider vector.
void padded_loop_anywhere(From from, To to, std::size_t rows, std::size_t cols,
                          std::size_t stride) {
  padded_loop(from, to, rows, cols, stride);
}

#if defined(__x86_64__) && !defined(_MSC_VER)
[[gnu::target("avx2")]] void padded_loop_avx2(From from, To to, std::size_t rows, std::size_t cols,
                                              std::size_t stride) {
  padded_loop(from, to, rows, cols, stride);
}

[[gnu::target("avx512bw,avx512vl")]] void padded_loop_avx512(From from, To to, std::size_t rows,
                                                             std::size_t cols, std::size_t stride) {
  padded_loop(from, to, rows, cols, stride);
}
#endif

auto widest_padded_loop() {
#if defined(__x86_64__) && !defined(_MSC_VER)
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    return padded_loop_avx512;
  }
  if (__builtin_cpu_supports("avx2")) return padded_loop_avx2;
#endif
  return padded_loop_anywhere;
}

}  // namespace

Baseline::Baseline(ConstBoardView cells)
    : rows_(cells.rows()),
      cols_(cells.cols()),
      from_(rows_ + 4, (cols_ / 64 + 1) * 64),
      to_(from_) {
  copy_from(cells);
}

void Baseline::step() {
  static const auto loop = widest_padded_loop();
  loop(&from_(2, 0), &to_(2, 0), rows_, cols_, from_.stride());
  std::swap(from_, to_);
}

void Baseline::copy_from(ConstBoardView cells) {
  for (std::size_t r = 0; r < rows_; ++r) std::ranges::copy(cells.row(r), &from_(r + 2, 0));
}

void Baseline::copy_to(BoardView cells) const {
  for (std::size_t r = 0; r < rows_; ++r) std::copy_n(&from_(r + 2, 0), cols_, &cells(r, 0));
}

}  // namespace simdlife::cli
