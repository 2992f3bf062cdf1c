// The library's types as scalar/ takes them.
#pragma once

#include <simdlife/board.hpp>
#include <simdlife/options.hpp>

#include "scalar.hpp"

namespace simdlife::detail {

inline scalar::Grid grid_of(BoardView board) {
  return {board.data(), board.empty() ? 0 : board.rows(), board.cols(), board.stride()};
}

inline scalar::Laws laws_of(const Options& options) {
  return {options.rule.birth(), options.rule.survival(), options.edge == Edge::wrap};
}

}  // namespace simdlife::detail
