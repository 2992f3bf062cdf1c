// How much memory a forest gets, below the limit.
//
// Futures that are never met again only cost cache misses. So a forest that reaches its ration is
// collected, and a sample of the squares that go is remembered by their cells. The ration grows
// once enough of the forest consists of squares that had to be made again, however long ago they
// went. While it remembers none, it also grows if old futures are coming into use, which spares
// most patterns that need the memory from finding that out the dear way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plane/tree/forest.hpp"

namespace simdlife::detail {

class Ration {
 public:
  /// Near the limit there is no room to take a sample, and collections come anyway.
  [[nodiscard]] bool is_used_up(const Forest& forest, std::size_t limit) const {
    return forest.used() > bytes_ && forest.memory() < limit / 2;
  }

  /// Of a future, so many nodes after its own was made.
  void note_first_reuse(std::size_t age) {
    late_reuses_ += age > bytes_ / bytes_a_late_node ? 1 : 0;
  }

  /// Either grows, or collects as `Forest::collect` does.
  void renew(Forest& forest, Square& root, std::span<Square> others, std::size_t limit);

  [[nodiscard]] std::size_t memory() const { return dropped_.capacity() * sizeof(std::uint64_t); }

 private:
  static constexpr std::size_t bytes_a_late_node = 256;  // So about a sixth of the forest ago.

  std::size_t late_reuses_ = 0;
  std::size_t bytes_ = std::size_t{32} << 20;  // About what a CPU's cache holds.
  std::vector<std::uint64_t> dropped_;         // Sorted.
};

}  // namespace simdlife::detail
