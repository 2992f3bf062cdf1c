#include "base/edges.hpp"

#include <stdexcept>

namespace simdlife::detail {

using Join = Edges::Join;

void check_edges(const Edges& edges) {
  const auto require = [](bool holds, const char* cause) {
    if (!holds) throw std::invalid_argument(cause);
  };
  for (const Edge edge : {edges.top_bottom, edges.left_right}) {
    require(edge >= Edge::dead && edge <= Edge::mirror, "not a value of simdlife::Edge");
    require(edge == Edge::wrap || !edges.is_twisted(), "only sides that wrap can be twisted");
  }
  require(edges.join >= Join::torus && edges.join <= Join::sphere, "not a value of Edges::Join");
  const auto may_shift = [&](std::int32_t shift, Join klein) {
    return shift == 0 || edges.join == Join::torus || (edges.join == klein && shift == 1);
  };
  require(edges.shift_x == 0 || edges.shift_y == 0, "only one pair of sides can have a shift");
  require(may_shift(edges.shift_x, Join::klein_top) && may_shift(edges.shift_y, Join::klein_side),
          "only a torus can have a shift, or by 1 the reversed sides of a Klein bottle");
}

Surface::Surface(const Edges& beyond, std::uint64_t rows, std::uint64_t cols)
    : edges(beyond),
      width(static_cast<std::int64_t>(cols)),
      height(static_cast<std::int64_t>(rows)) {
  if (!edges.is_twisted()) return;
  if (rows == 0 || cols == 0) throw std::invalid_argument("a strip cannot be twisted or shifted");
  if (edges.join == Join::sphere && rows != cols) {
    throw std::invalid_argument("a sphere's width and height must be equal");
  }
  if (edges.join != Join::torus && ((edges.shift_x & width) | (edges.shift_y & height)) != 0) {
    throw std::invalid_argument("a Klein bottle can shift only sides of even length");
  }
}

Origin Surface::origin_of(Point cell) const {
  auto [x, y] = cell;
  const bool beside = width != 0 && (x < 0 || x >= width);
  const bool over = height != 0 && (y < 0 || y >= height);
  if (beside && over && (edges.join == Join::cross || edges.join == Join::sphere)) {
    return {Point{x < 0 ? 0 : width - 1, y < 0 ? 0 : height - 1}};
  }
  if (edges.join == Join::sphere) {
    if (over) return {Point{y < 0 ? 0 : width - 1, x}};
    return {beside ? Point{y, x < 0 ? 0 : height - 1} : cell};
  }
  const auto across = [&](std::int64_t along, std::int64_t length, std::int64_t shift, Join klein,
                          bool before) {
    if (edges.join == klein || edges.join == Join::cross) return length - 1 - along - shift;
    return before ? along - shift : along + shift;
  };
  if (over) x = across(x, width, edges.shift_x, Join::klein_top, cell.y < 0);
  if (beside) y = across(y, height, edges.shift_y, Join::klein_side, cell.x < 0);
  const auto col = origin_along(edges.left_right, width, x);
  const auto row = origin_along(edges.top_bottom, height, y);
  if (col && row) return {Point{*col, *row}};
  return {std::nullopt, (col ? edges.top_bottom : edges.left_right) == Edge::alive};
}

}  // namespace simdlife::detail
