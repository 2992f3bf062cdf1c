// Collects the cells of a text grid, whose size is known only at its end, at one bit each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <simdlife/io.hpp>

#include "cells/states.hpp"
#include "grids/live_value.hpp"

namespace simdlife::io::detail {

// Throws std::invalid_argument for ragged rows, for a number that is no cell, and for a grid beyond
// options.memory_limit or options.size.
class GridBuilder {
 public:
  explicit GridBuilder(const ReadOptions& options)
      : options_(options), keeps_states_(asks_for_states(options)) {}

  // The file may yet give a rule of more states, so what could be one is not refused until the end.
  void await_rule() { keeps_states_ |= !options_.rule; }

  void add_cell(double value, std::string_view text);  // The text spells the value.
  void add_dead_cells(std::size_t count);
  void end_row();

  // Of the rows that have ended.
  [[nodiscard]] Size size() const { return size_; }

  [[nodiscard]] double live_value() const { return live_.value(); }

  // A board with dead edges and its top left cell at (0, 0).
  [[nodiscard]] Pattern finish(const Rule& files_rule = {}) const;

 private:
  ReadOptions options_;
  LiveValue live_;
  bool keeps_states_;
  std::vector<std::uint8_t> states_;
  std::string not_two_states_;        // why, if that is so
  std::vector<std::uint64_t> words_;  // The rows follow each other with no gap.
  std::uint64_t count_ = 0;
  Size size_;
  std::int64_t cells_in_row_ = 0;
};

}  // namespace simdlife::io::detail
