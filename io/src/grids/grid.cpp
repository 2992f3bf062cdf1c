#include "grids/grid.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

// On bits, as a row of bytes could take eight times the memory of the board.
void copy_into(PackedBoard& larger, std::size_t left, std::size_t top, const PackedBoard& board) {
  if (board.empty()) return;
  std::vector<std::uint8_t> from = row_buffer(board);
  std::vector<std::uint8_t> to = row_buffer(larger);
  for (std::size_t r = 0; r < board.rows(); ++r) {
    board.get_row(r, from);
    std::size_t at = left / 8;
    unsigned bits = 0;
    for (const unsigned byte : from) {
      bits = (bits >> 8) | (byte << (left % 8));
      to[at++] = static_cast<std::uint8_t>(bits);
    }
    if (at < to.size()) to[at] = static_cast<std::uint8_t>(bits >> 8);
    larger.set_row(top + r, to);
  }
}

}  // namespace

Pattern grid_pattern(PackedBoard board, const ReadOptions& options) {
  const Size own{static_cast<std::int64_t>(board.cols()), static_cast<std::int64_t>(board.rows())};
  const Size size = options.size.value_or(own);
  if (size.width < own.width || size.height < own.height) {
    throw std::invalid_argument("the " + std::to_string(own.width) + "x" +
                                std::to_string(own.height) + " grid does not fit a " +
                                std::to_string(size.width) + "x" + std::to_string(size.height) +
                                " board");
  }
  if (!fits_memory(size, memory_limit_or_default(options.memory_limit))) {
    Runs runs;
    for_each_run(board, {size.width / 2 - own.width / 2, size.height / 2 - own.height / 2},
                 [&](Run run) { runs.append(run); });
    return {.cells = std::move(runs), .bounds = Bounds{{0, 0, size.width, size.height}}};
  }
  if (size.width != own.width || size.height != own.height) {
    PackedBoard larger = make_board(size, options.memory_limit);
    const auto left = static_cast<std::size_t>(size.width / 2 - own.width / 2);
    const auto top = static_cast<std::size_t>(size.height / 2 - own.height / 2);
    copy_into(larger, left, top, board);
    board = std::move(larger);
  }
  return {.cells = std::move(board), .bounds = Bounds{{0, 0, size.width, size.height}}};
}

std::optional<double> cell_number(std::string_view text) {
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
  }
  if (text.size() == 1 && (text[0] == '0' || text[0] == '1')) return text[0] - '0';
  if (text.starts_with("0.") || text.starts_with("1.")) {  // As NumPy and spreadsheets save them.
    const std::string_view rest = trim_left(text.substr(2), "0");
    if (rest.empty() || rest == "e+00") return text[0] - '0';
  }
  std::string plain = lower(text);
  if (plain == "true" || plain == "false") return plain == "true" ? 1 : 0;
  const std::string_view word = trim_left(plain, "-");
  if (word == "nan") return std::numeric_limits<double>::quiet_NaN();
  if (word == "inf" || word == "infinity") return std::numeric_limits<double>::infinity();
  std::ranges::replace(plain, ',', '.');
  // "01" or "00" beside other cells is more likely two cells than one number.
  if (plain.starts_with('0') && plain.find_first_of(".e") == plain.npos) return std::nullopt;
  return parse_decimal(plain);
}

void put_digits(const PackedBoard& board, std::size_t row, StateCursor& states, Sink& sink) {
  if (!states.empty()) {
    for (std::size_t col = 0; col < board.cols(); ++col) {
      if (col != 0) sink.put(",");
      sink.put(std::to_string(board.get(row, col) ? states.next() : 0));
    }
    return;
  }
  auto bits = row_buffer(board);
  board.get_row(row, bits);
  std::string text;
  constexpr std::size_t piece = 1 << 15;
  for (std::size_t first = 0; first < board.cols(); first += piece) {
    const std::size_t count = std::min(piece, board.cols() - first);
    text.assign(2 * count - (first + count == board.cols() ? 1 : 0), ',');
    for (std::size_t i = 0; i < count; ++i) {
      text[2 * i] = static_cast<char>('0' + ((bits[(first + i) / 8] >> (i % 8)) & 1));
    }
    sink.put(text);
  }
}

}  // namespace simdlife::io::detail
