#include "grids/grid_builder.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells/limits.hpp"
#include "grids/grid.hpp"

namespace simdlife::io::detail {

void GridBuilder::add_cell(double value, std::string_view text) {
  const CellPlace place{static_cast<std::uint64_t>(size_.height),
                        static_cast<std::uint64_t>(cells_in_row_)};
  if (value != 0 && asks_for_states(options_)) {
    states_.push_back(state_of(value, text, place, options_.rule.value_or(Rule())));
  } else if (value != 0) {
    if (keeps_states_)
      states_.push_back(is_state(value, 256) ? static_cast<std::uint8_t>(value) : 0);
    try {
      if (value != live_.value() && not_two_states_.empty()) live_.take(value, text, place);
    } catch (const std::invalid_argument& error) {
      if (!keeps_states_ || states_.back() == 0) throw;
      not_two_states_ = error.what();
    }
  }
  add_dead_cells(1);
  words_.back() |= static_cast<std::uint64_t>(value != 0) << ((count_ - 1) % 64);
}

void GridBuilder::add_dead_cells(std::size_t count) {
  count_ += count;
  cells_in_row_ += static_cast<std::int64_t>(count);
  if ((count_ + 7) / 8 + states_.size() > options_.memory_limit) {
    throw std::invalid_argument("the board exceeds the memory limit of " +
                                std::to_string(options_.memory_limit) + " bytes");
  }
  if (count_ > 64 * std::uint64_t{words_.size()})
    words_.resize(static_cast<std::size_t>((count_ + 63) / 64));
}

void GridBuilder::end_row() {
  if (++size_.height > 1 && cells_in_row_ != size_.width) {
    throw std::invalid_argument("ragged rows: row " + std::to_string(size_.height) +
                                " has length " + std::to_string(cells_in_row_) +
                                ", and row 1 has length " + std::to_string(size_.width));
  }
  size_.width = std::exchange(cells_in_row_, 0);
}

Pattern GridBuilder::finish(const Rule& files_rule) const {
  const bool has_states = options_.rule.value_or(files_rule).states() > 2;
  if (!has_states && !not_two_states_.empty()) throw std::invalid_argument(not_two_states_);
  if (has_states && std::ranges::count(states_, 0) != 0)
    throw std::invalid_argument("under " + files_rule.to_string() +
                                " each cell must be a whole number, its state");
  PackedBoard board = make_board(size_, options_.memory_limit);
  std::size_t row = 0;
  std::uint64_t row_start = 0;
  for (std::size_t word = 0; word < words_.size(); ++word) {
    for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
      const std::uint64_t cell =
          64 * std::uint64_t{word} + static_cast<unsigned>(std::countr_zero(bits));
      for (; cell - row_start >= board.cols(); row_start += board.cols()) ++row;
      board.set(row, static_cast<std::size_t>(cell - row_start));
    }
  }
  Pattern pattern = grid_pattern(std::move(board), options_);
  if (has_states) pattern.states = states_;
  return pattern;
}

}  // namespace simdlife::io::detail
