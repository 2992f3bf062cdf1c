#include "layout.hpp"

#include <algorithm>

namespace simdlife::mpi::detail {
namespace {

// Windows cost 6 * depth / rows, and starting a pass about 8 / depth: least near sqrt(rows).
std::int64_t best_depth(std::size_t rows) {
  std::size_t depth = 16;
  while (depth < 128 && depth * depth < rows) depth *= 2;
  return static_cast<std::int64_t>(depth);
}

}  // namespace

Layout::Layout(const std::vector<std::size_t>& heights, Edge edge, std::int64_t generations)
    : wrap_(edge == Edge::wrap),
      depth_(std::min(generations, best_depth(std::ranges::max(heights)))) {
  for (const std::size_t rows : heights) {
    starts_.push_back(starts_.back() + static_cast<std::int64_t>(rows));
  }
}

Window Layout::window_for(Rows kept) const {
  const Rows held{kept.begin - depth_, kept.end + depth_};
  if (wrap_) return {held, kept};
  return {{std::max<std::int64_t>(held.begin, 0), std::min(held.end, starts_.back())}, kept};
}

std::vector<Window> Layout::windows(std::size_t rank) const {
  const auto [begin, end] = band(rank);
  const std::int64_t height = starts_.back();
  if (begin == end || end - begin == height) return {};
  if (end - begin <= 4 * depth_) return {window_for({begin, end})};
  std::vector<Window> ends;
  if (wrap_ || begin != 0) ends.push_back(window_for({begin, begin + depth_}));
  if (wrap_ || end != height) ends.push_back(window_for({end - depth_, end}));
  return ends;
}

std::vector<Piece> Layout::pieces(const Window& window) const {
  const std::int64_t height = starts_.back();
  std::vector<Piece> found;
  for (std::int64_t at = window.held.begin; at < window.held.end;) {
    const std::int64_t row = (at % height + height) % height;
    const auto next = std::ranges::upper_bound(starts_, row);
    const std::int64_t rows = std::min(*next - row, window.held.end - at);
    found.push_back({.owner = static_cast<std::size_t>(next - starts_.begin() - 1),
                     .band_row = static_cast<std::size_t>(row - next[-1]),
                     .window_row = static_cast<std::size_t>(at - window.held.begin),
                     .rows = static_cast<std::size_t>(rows)});
    at += rows;
  }
  return found;
}

}  // namespace simdlife::mpi::detail
