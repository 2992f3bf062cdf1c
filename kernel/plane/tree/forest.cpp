#include "plane/tree/forest.hpp"

#include "plane/patch.hpp"

namespace simdlife::detail {

bool Forest::grow(std::size_t count, std::size_t limit) {
  const auto spare = [&] { return limit - std::min(limit, memory()); };
  return nodes.reserve(count, spare()) && leaves.reserve(count, spare());
}

Square Forest::square_of(const Quarters& quarters, std::size_t limit) {
  if (!reserve(1, limit)) refuse_memory(limit);
  return intern(quarters);
}

Square Forest::square_of(const Leaf& leaf, std::size_t limit) {
  if (!reserve(1, limit)) refuse_memory(limit);
  return intern(leaf);
}

Square Forest::middle(const Quarters& of) {
  if (((of[0] | of[1] | of[2] | of[3]) & leaf_flag) == 0) {
    return intern(
        Quarters{quarters(of[0])[3], quarters(of[1])[2], quarters(of[2])[1], quarters(of[3])[0]});
  }
  Leaf inner;
  for (std::size_t south = 0; south < 2; ++south) {
    const std::uint32_t* west = leaf(of[2 * south]).rows + 2 * (1 - south);
    const std::uint32_t* east = leaf(of[2 * south + 1]).rows + 2 * (1 - south);
    for (std::size_t i = 0; i < 32; i += 4) {  // Two rows, eight apart, at a time.
      const std::uint64_t rows = (two_words(west + i) >> 16 & 0x0000ffff0000ffff) |
                                 (two_words(east + i) << 16 & 0xffff0000ffff0000);
      std::memcpy(inner.rows + i + 2 * south, &rows, sizeof rows);
    }
  }
  return intern(inner);
}

// Returns the bytes newly marked.
// NOLINTNEXTLINE(misc-no-recursion): each call is a level down
std::size_t Forest::mark(Square square, bool futures) {
  if (square == 0 || square == unknown_square) return 0;
  if ((square & leaf_flag) != 0) return leaves.mark(square & ~leaf_flag) ? sizeof(Leaf) : 0;
  if (!nodes.mark(square)) return 0;
  const Node& node = nodes[square];
  std::size_t bytes = sizeof(Node);
  for (const Square quarter : node.quarters) bytes += mark(quarter, futures);
  return futures ? bytes + mark(node.full, true) + mark(node.partial, true) : bytes;
}

Square Forest::renumbered(Square square) const {
  if (square == 0 || square == unknown_square) return square;
  const Square flag = square & leaf_flag;
  const std::uint32_t number =
      flag != 0 ? leaves.new_number(square ^ flag) : nodes.new_number(square);
  return number != 0 ? number | flag : unknown_square;
}

void Forest::collect(Square& root, std::span<Square> others, std::size_t most_used) {
  enum Keep { wanted_futures, own_futures, cells };
  for (const Keep keep : {wanted_futures, own_futures, cells}) {
    if (most_used == 0 && keep != cells) continue;
    nodes.clear_marks();
    leaves.clear_marks();
    std::size_t bytes = mark(root, keep != cells);
    for (const Square square : others) bytes += mark(square, keep != cells);
    for (Square square = 1; keep == wanted_futures && square < nodes.size(); ++square) {
      if (nodes[square].wanted && bytes <= most_used - most_used / 4) bytes += mark(square, true);
    }
    if (bytes <= most_used) break;
  }
  nodes.number_marked();
  leaves.number_marked();
  for (Square square = 1; square < nodes.size(); ++square) {
    if (nodes.new_number(square) == 0) continue;
    Node& node = nodes[square];
    for (Square& quarter : node.quarters) quarter = renumbered(quarter);
    node.full = renumbered(node.full);
    node.partial = renumbered(node.partial);
    node.wanted = false;
  }
  root = renumbered(root);
  for (Square& square : others) square = renumbered(square);
  nodes.close_up();
  leaves.close_up();
}

void Forest::forget_futures() {
  for (Square square = 1; square < nodes.size(); ++square) nodes[square] = {quarters(square)};
}

}  // namespace simdlife::detail
