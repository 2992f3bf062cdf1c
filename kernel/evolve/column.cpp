#include "evolve/column.hpp"

#include <bitset>
#include <span>

#include "board/bit_rows.hpp"

namespace simdlife::detail {
namespace {

// A copy of more cells would not leave `evolve` within the memory that it promises.
constexpr std::size_t longest_copied_column = 4 << 20;

// Generations that repay a copy, and that gain from packing where no copy is needed.
constexpr std::int64_t worth_a_copy = 3;
constexpr std::int64_t worth_packing = 16;

// Under a table the cells stay bytes, and `step` is as quick on a column with no gaps.
std::int64_t evolve_line(std::span<std::uint8_t> cells, std::int64_t generations,
                         const Options& options) {
  const bool as_row = options.rule.is_life_like();
  return evolve(BoardView(cells, as_row ? 1 : cells.size(), as_row ? cells.size() : 1), generations,
                options);
}

// A cell is the lowest bit of a byte, in a packed column too.
std::int64_t evolve_copy(std::uint8_t* first, std::size_t count, std::size_t stride,
                         std::int64_t generations, const Options& options) {
  std::vector<std::uint8_t> copy(count);
  std::uint8_t* const cells = copy.data();
  for (std::size_t i = 0; i < count; ++i) cells[i] = first[i * stride];
  const auto put_back = [=] {
    for (std::size_t i = 0; i < count; ++i) first[i * stride] = cells[i];
  };
  try {
    const std::int64_t done = evolve_line(copy, generations, options);
    put_back();
    return done;
  } catch (...) {
    put_back();
    throw;
  }
}

bool repays_a_copy(std::size_t rows, std::int64_t generations) {
  return generations >= worth_a_copy && rows <= longest_copied_column;
}

}  // namespace

Rule transposed(const Rule& rule) {
  if (rule.is_life_like()) return rule;
  const std::bitset<512> table = rule.table();
  std::bitset<512> result;
  for (std::size_t n = 0; n < 512; ++n) {
    // The diagonal stays, and the cells on either side of it change places.
    result[n] =
        table[(n & 0421) | (n & 0042) << 2 | (n & 0210) >> 2 | (n & 0004) << 4 | (n & 0100) >> 4];
  }
  return Rule::from_table(result);
}

ConstBoardView columns_as_rows(ConstBoardView columns, std::size_t length,
                               std::vector<std::uint8_t>& copy) {
  std::span<const std::uint8_t> cells(columns.data(), columns.rows());
  if (columns.stride() != 1) {
    copy.resize(columns.rows());
    for (std::size_t i = 0; i < copy.size(); ++i) copy[i] = columns(i, 0);
    cells = copy;
  }
  return {cells, columns.rows() / length, length};
}

bool is_slow_column(ConstBoardView board, std::int64_t generations, const Options& options) {
  if (board.cols() != 1 || board.rows() < 2) return false;
  if (board.stride() != 1) return repays_a_copy(board.rows(), generations);
  return generations >= worth_packing && options.rule.is_life_like();
}

bool is_slow_column(const PackedBoard& board, std::int64_t generations, const Options&) {
  return board.cols() == 1 && board.rows() >= 2 && repays_a_copy(board.rows(), generations);
}

std::int64_t evolve_column(BoardView board, std::int64_t generations, const Options& options) {
  if (board.stride() == 1) return evolve_line({board.data(), board.rows()}, generations, options);
  return evolve_copy(board.data(), board.rows(), board.stride(), generations, options);
}

std::int64_t evolve_column(PackedBoard& board, std::int64_t generations, const Options& options) {
  const BitRows bits = bits_of(board);
  return evolve_copy(bits.data, bits.rows, bits.stride, generations, options);
}

}  // namespace simdlife::detail
