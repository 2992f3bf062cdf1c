#include <limits>
#include <stdexcept>

#include <simdlife/io.hpp>

#include "cells/limits.hpp"

namespace simdlife::io {

void Runs::append(Run run) {
  if (run.length < 1) {
    throw std::invalid_argument("a run needs at least one cell");
  }
  detail::check_coordinates(run);
  if (last_.length == 0) {
    last_ = run;
    return;
  }
  const std::int64_t end = last_.x + last_.length;
  if (run.y < last_.y || (run.y == last_.y && run.x < end)) {
    throw std::invalid_argument("runs must be appended top to bottom and left to right");
  }
  if (run.y == last_.y && run.x == end) {
    last_.length += run.length;
    return;
  }

  constexpr std::int64_t max_step = std::numeric_limits<std::uint8_t>::max();
  const std::int64_t gap = last_.x - (stored_.x + stored_.length);
  if (!steps_.empty() && last_.y == stored_.y && gap <= max_step && last_.length <= max_step) {
    steps_.push_back({static_cast<std::uint8_t>(gap), static_cast<std::uint8_t>(last_.length)});
  } else {
    anchors_.push_back(last_);
    steps_.push_back({0, 0});
  }
  stored_ = last_;
  last_ = run;
}

std::size_t Runs::memory() const noexcept {
  return steps_.capacity() * sizeof(Step) + anchors_.capacity() * sizeof(Run);
}

}  // namespace simdlife::io
