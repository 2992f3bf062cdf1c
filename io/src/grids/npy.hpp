// NumPy's arrays, in pieces that also serve files too large to load.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cells/blocks.hpp"
#include "grids/live_value.hpp"
#include "streams/sink.hpp"
#include "streams/source.hpp"

namespace simdlife::io::detail {

struct NpyHeader {
  std::vector<std::size_t> shape;  // Two or three sides, each at most max_side.
  bool fortran_order = false;
  char kind = 'u';  // NumPy's: b, i, u or f
  bool big_endian = false;
  std::size_t item_bytes = 1;
  std::uint64_t value_bits = ~std::uint64_t{0};  // Of an item as it lies in memory: all but a sign.

  // Turns items into as many cells of 0 or 1. It may work in place.
  void to_cells(const std::uint8_t* items, std::span<std::uint8_t> cells) const;
};

// Sees all the items of an array, in the file's order, and throws as LiveValue does.
class NpyChecker {
 public:
  explicit NpyChecker(const NpyHeader& header) : header_(header) {}

  void check(std::span<const std::uint8_t> items);

  // Have all the items been bytes of 0 or 1?
  [[nodiscard]] bool were_cells() const { return header_.item_bytes == 1 && live_item_ == 1; }

 private:
  const NpyHeader& header_;
  LiveValue live_;
  std::uint64_t live_item_ = 0;  // as it lies in memory
  std::uint64_t checked_ = 0;
};

// The items of an array under a rule of more than two states, in C order.
std::vector<std::uint8_t> read_npy_states(Source& source, const NpyHeader& header,
                                          const ReadOptions& options);

NpyHeader read_npy_header(Source& source);

// What follows the array: gives the warnings.
std::vector<std::string> read_npy_end(Source& source);

// The cells of an array whose header has been written.
void put_npy_cells(const Blocks& blocks, Sink& sink, const Pattern& states = {});

// For bytes in C order.
std::string npy_header(const std::vector<std::size_t>& shape);

}  // namespace simdlife::io::detail
