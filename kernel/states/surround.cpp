#include "states/surround.hpp"

#include <algorithm>
#include <cstring>

#include "base/arithmetic.hpp"

namespace simdlife::detail {

Surround::Surround(const Surface& surface, std::int64_t begin, std::int64_t end, std::int64_t depth,
                   std::int64_t margin)
    : surface_(surface),
      begin_(begin),
      end_(end),
      depth_(depth),
      margin_(margin),
      rows_(static_cast<std::size_t>(2 * depth + 1),
            round_up(static_cast<std::size_t>(surface.width + 2 * margin), cache_line)),
      sides_(surface.edges.is_twisted() ? static_cast<std::size_t>(2 * (end - begin)) : 0) {}

std::uint8_t* Surround::saved(std::int64_t y) const {
  const std::int64_t beyond = y < begin_ ? y - begin_ : std::max<std::int64_t>(y + 1 - end_, 0);
  return rows_.row(static_cast<std::size_t>(depth_ + beyond)).data();
}

namespace {

// Beyond a dead edge they are 0 already.
void fill_margins(std::span<std::uint8_t> row, std::int64_t margin, Edge edge) {
  std::uint8_t* const first = row.data();
  std::uint8_t* const past = first + row.size();
  if (edge == Edge::wrap && std::ssize(row) >= margin) {
    std::copy_n(past - margin, margin, first - margin);
    std::copy_n(first, margin, past);
  } else if (edge == Edge::wrap) {  // Outwards, so that a margin may be wider than the row.
    for (std::int64_t i = 0; i < margin; ++i) {
      first[-1 - i] = past[-1 - i];
      past[i] = first[i];
    }
  } else if (edge != Edge::dead) {
    std::fill_n(first - margin, margin, edge == Edge::mirror ? row.front() : 1);
    std::fill_n(past, margin, edge == Edge::mirror ? row.back() : 1);
  }
}

}  // namespace

void Surround::save(ConstBoardView board) {
  const auto across_a_twist = [&](Point cell) {
    const Point at = surface_.origin_of(cell).at.value_or(Point{});
    return board(static_cast<std::size_t>(at.y), static_cast<std::size_t>(at.x));
  };
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    sides_[i] = across_a_twist(
        {i % 2 == 0 ? -1 : surface_.width, begin_ + static_cast<std::int64_t>(i / 2)});
  }
  const Edge edge = surface_.edges.top_bottom;
  for (std::int64_t i = 0; i < 2 * depth_; ++i) {
    const std::int64_t y = i < depth_ ? begin_ - 1 - i : end_ + i - depth_;
    std::uint8_t* const to = saved(y);
    if (!sides_.empty()) {
      for (std::int64_t x = -1; x <= surface_.width; ++x) to[x + 1] = across_a_twist({x, y});
      continue;
    }
    if (const auto origin = origin_along(edge, surface_.height, y)) {
      std::memcpy(to + margin_, &board(static_cast<std::size_t>(*origin), 0), board.cols());
    } else {
      std::fill_n(to + margin_, surface_.width, edge == Edge::alive ? 1 : 0);
    }
    fill_margins({to + margin_, board.cols()}, margin_, surface_.edges.left_right);
  }
}

const std::uint8_t* Surround::row(ConstBoardView board, std::int64_t y) {
  if (y < begin_ || y >= end_) return saved(y);
  const std::span cells = board.row(static_cast<std::size_t>(y));
  if (margin_ == 0) return cells.data();
  std::uint8_t* const to = saved(y);
  std::memcpy(to + margin_, cells.data(), cells.size());
  if (sides_.empty()) {
    fill_margins({to + margin_, board.cols()}, margin_, surface_.edges.left_right);
  } else {
    to[0] = sides_[static_cast<std::size_t>(2 * (y - begin_))];
    to[surface_.width + 1] = sides_[static_cast<std::size_t>(2 * (y - begin_) + 1)];
  }
  return to;
}

}  // namespace simdlife::detail
