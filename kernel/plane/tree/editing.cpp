// An edit makes new squares from the leaves that it touches up to the root. The futures of all the
// others still hold.
#include "plane/tree/tree.hpp"

namespace simdlife::detail {

// `rewritten(place, by_quarters)` gives the square that replaces a place in the box. Above a leaf,
// `by_quarters()` makes one by asking the same of each quarter.
template <class Rewrite>
void Tree::rewrite(Box box, Rewrite rewritten) {
  constexpr std::size_t least_litter = 1 << 16;
  if (forest_.used() > 2 * used_when_tidy_ + least_litter) shed();
  const auto make_room = [&] {
    if (!forest_.reserve(static_cast<std::size_t>(top_level), SIZE_MAX)) refuse_memory(memory());
  };
  Place top = root();
  while (top.box().within(box) != box) {
    make_room();
    top = place_of(widened(top.square), top.level + 1);
  }
  // NOLINTNEXTLINE(misc-no-recursion): each call is a level down
  const auto descend = [&](const auto& self, const Place& place) -> Square {
    if (place.box().within(box).empty()) return place.square;
    // NOLINTNEXTLINE(misc-no-recursion)
    return rewritten(place, [&] {
      Quarters quarters;
      for (std::size_t i = 0; i < 4; ++i) quarters[i] = self(self, quarter(place, i));
      return forest_.square_of(quarters);
    });
  };
  top.square = descend(descend, top);
  make_room();
  narrow(top.square, top.level);
  root_ = top.square;
  level_ = top.level;
  pace_ = {};
}

void Tree::edit(Box box, const std::function<void(Leaf&, Point)>& change) {
  // NOLINTNEXTLINE(misc-no-recursion)
  rewrite(box, [&](const Place& place, const auto& by_quarters) -> Square {
    if (place.level > leaf_level) return by_quarters();
    Leaf leaf = forest_.leaf(place.square);
    change(leaf, place.corner);
    return forest_.square_of(leaf);
  });
}

void Tree::add_run(Run run) {
  const Box box{{run.x, run.y}, {run.x + run.length - 1, run.y}};
  std::unordered_map<std::uint64_t, Square> crossed;  // Squares that it spans, by level too.
  // NOLINTNEXTLINE(misc-no-recursion)
  rewrite(box, [&](const Place& place, const auto& by_quarters) -> Square {
    const Box part = box.within(place.box());
    if (place.level == leaf_level) {
      Leaf leaf = forest_.leaf(place.square);
      row_of(leaf, run.y - place.corner.y) |=
          columns(part.first.x - place.corner.x, part.last.x - part.first.x + 1);
      return forest_.square_of(leaf);
    }
    if (part.first.x != place.corner.x || part.last.x != place.box().last.x) return by_quarters();
    Square& known = crossed[std::uint64_t{place.square} << 8 | static_cast<unsigned>(place.level)];
    return known != 0 ? known : known = by_quarters();
  });
}

void set_cell(Tree& tree, Point cell, bool alive) {
  const std::uint8_t state = alive ? 1 : 0;
  paste_board(tree, ConstBoardView(std::span(&state, 1), 1, 1), cell);
}

void paste_board(Tree& tree, ConstBoardView cells, Point top_left) {
  const Box box = box_of({top_left.x, top_left.y, static_cast<std::int64_t>(cells.cols()),
                          static_cast<std::int64_t>(cells.rows())});
  tree.edit(box, [&](Leaf& leaf, Point corner) {
    const Box part = box.within(Place{0, leaf_level, corner}.box());
    const std::int64_t shift = part.first.x - corner.x;
    const std::int64_t length = part.last.x - part.first.x + 1;
    for (std::int64_t y = part.first.y; y <= part.last.y; ++y) {
      const std::uint8_t* from =
          cells.row(static_cast<std::size_t>(y - top_left.y)).data() + (part.first.x - top_left.x);
      std::uint32_t bits = 0;
      for (std::int64_t x = length; x-- > 0;) bits = 2 * bits + (from[x] & 1U);
      std::uint32_t& row = row_of(leaf, y - corner.y);
      row = (row & ~columns(shift, length)) | bits << shift;
    }
  });
}

void paste_runs(Tree& tree, std::span<const Run> runs) {
  for (const Run& run : runs) {
    if (run.length != 0) tree.add_run(run);
  }
}

}  // namespace simdlife::detail
