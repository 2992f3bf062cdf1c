// Squares of cells, each held once however often it occurs, and what is known of their futures.
//
// A square of level n is 2^n cells a side. At level 5 it is a leaf, and above that a node with four
// quarters. Its future is its middle, one level down, up to 2^(n - 2) generations on.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "plane/tree/pool.hpp"
#include "vector/compiler.hpp"
#include "vector/plane_jobs.hpp"

namespace simdlife::detail {

/// 0 is the empty square of every level. A leaf's number has `leaf_flag` added.
using Square = std::uint32_t;
inline constexpr Square leaf_flag = Square{1} << 31;
inline constexpr Square unknown_square = ~Square{0};

inline constexpr int leaf_level = 5;
inline constexpr std::int64_t leaf_side = 32;

using Quarters = std::array<Square, 4>;  ///< NW, NE, SW, SE.

struct alignas(32) Node {
  Quarters quarters;
  Square full = unknown_square;     ///< Its future at the most generations.
  Square partial = unknown_square;  ///< Its future at fewer, as the jumps of `epoch` need it.
  std::uint32_t epoch = 0;
  bool wanted = false;  ///< Has a future been looked up since the last collection?
};

inline std::uint32_t& row_of(Leaf& leaf, std::int64_t y) { return leaf.rows[y % 8 * 4 + y / 8]; }
inline std::uint32_t row_of(const Leaf& leaf, std::int64_t y) {
  return leaf.rows[y % 8 * 4 + y / 8];
}

inline std::uint64_t two_words(const std::uint32_t* words) {
  std::uint64_t both = 0;
  std::memcpy(&both, words, sizeof both);
  return both;
}

inline bool is_empty(const Quarters& quarters) {
  return (two_words(&quarters[0]) | two_words(&quarters[2])) == 0;
}

inline bool is_empty(const Leaf& leaf) {
  std::uint32_t any = 0;
  for (const std::uint32_t row : leaf.rows) any |= row;
  return any == 0;
}

inline std::uint64_t hash_of(const Quarters& quarters) {
  return mix_two_words(two_words(&quarters[0]) ^ golden_key,
                       two_words(&quarters[2]) ^ 3 * golden_key);
}
inline std::uint64_t hash_of(const Node& node) { return hash_of(node.quarters); }

inline std::uint64_t hash_of(const Leaf& leaf) {
  std::uint64_t hash = 0;
  SIMDLIFE_UNROLL(8)
  for (std::uint64_t i = 0; i < 8; ++i) {
    hash += mix_two_words(two_words(leaf.rows + 4 * i) ^ mix_bits(2 * i + 1),
                          two_words(leaf.rows + 4 * i + 2) ^ mix_bits(2 * i + 2));
  }
  return mix_bits(hash);
}

inline bool same_key(const Node& a, const Node& b) {
  return std::memcmp(&a.quarters, &b.quarters, sizeof a.quarters) == 0;
}
inline bool same_key(const Leaf& a, const Leaf& b) {
  std::uint32_t differ = 0;
  for (std::size_t i = 0; i < 32; ++i) differ |= a.rows[i] ^ b.rows[i];
  return differ == 0;
}

/// Only a collection moves a node or a leaf, or changes its number.
class Forest {
 public:
  Pool<Node> nodes;
  Pool<Leaf> leaves;

  [[nodiscard]] const Quarters& quarters(Square square) const { return nodes[square].quarters; }
  [[nodiscard]] const Leaf& leaf(Square square) const { return leaves[square & ~leaf_flag]; }

  [[nodiscard]] std::size_t memory() const { return nodes.memory() + leaves.memory(); }
  [[nodiscard]] std::size_t used() const { return nodes.used() + leaves.used(); }

  /// Is there room for so many more of each, or can there be within the limit?
  bool reserve(std::size_t count, std::size_t limit) {
    return (nodes.room() >= count && leaves.room() >= count) || grow(count, limit);
  }

  /// These grow the forest, and throw std::length_error past the limit.
  Square square_of(const Quarters& quarters, std::size_t limit = SIZE_MAX);
  Square square_of(const Leaf& leaf, std::size_t limit = SIZE_MAX);

  /// These need room.
  SIMDLIFE_ALWAYS_INLINE Square intern(const Quarters& quarters) {
    return is_empty(quarters) ? 0 : nodes.intern({quarters}, hash_of(quarters));
  }
  Square intern(const Leaf& leaf) {
    return is_empty(leaf) ? 0 : leaves.intern(leaf, hash_of(leaf)) | leaf_flag;
  }

  /// The middle of a square with these quarters. It needs room.
  Square middle(const Quarters& of);

  /// Keeps the roots, which it renumbers, and as many futures as leave it within `most_used`.
  void collect(Square& root, std::span<Square> others, std::size_t most_used);
  void forget_futures();

 private:
  bool grow(std::size_t count, std::size_t limit);
  std::size_t mark(Square square, bool futures);
  [[nodiscard]] Square renumbered(Square square) const;
};

}  // namespace simdlife::detail
