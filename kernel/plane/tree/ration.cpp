#include "plane/tree/ration.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace simdlife::detail {
namespace {

constexpr std::uint64_t nodes_a_sample = 1024;

// Making this part of the nodes again costs about what a larger forest's cache misses do.
constexpr double part_made_again = 1.0 / 8;

// With as many late reuses for each node, a collection is followed by that much making again.
constexpr double part_reused_late = 1.0 / 40;

// In times the ration. Each step costs the futures of one collection, so they are few.
constexpr std::size_t ration_growth = 4;

// The hashes of some of the nodes, sorted. Unlike their numbers, these depend on the cells alone.
std::vector<std::uint64_t> sample_of(const Forest& forest) {
  std::vector<std::uint64_t> of_leaves(forest.leaves.size());
  for (Square leaf = 1; leaf < of_leaves.size(); ++leaf)
    of_leaves[leaf] = hash_of(forest.leaf(leaf));
  std::vector<std::uint64_t> of_nodes(forest.nodes.size());
  std::vector<std::uint64_t> sample;
  for (Square node = 1; node < of_nodes.size(); ++node) {  // A node comes after its quarters.
    std::uint64_t hash = 0;
    for (const Square quarter : forest.quarters(node)) {
      hash = (hash + 1) * golden_key +
             ((quarter & leaf_flag) != 0 ? of_leaves[quarter ^ leaf_flag] : of_nodes[quarter]);
    }
    of_nodes[node] = mix_bits(hash);
    if (of_nodes[node] % nodes_a_sample == 0) sample.push_back(of_nodes[node]);
  }
  std::ranges::sort(sample);
  return sample;
}

std::vector<std::uint64_t> without(std::span<const std::uint64_t> all,
                                   std::span<const std::uint64_t> some) {
  std::vector<std::uint64_t> rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

}  // namespace

void Ration::renew(Forest& forest, Square& root, std::span<Square> others, std::size_t limit) {
  const auto grow = [&] { bytes_ = std::min(bytes_, limit / ration_growth) * ration_growth; };
  const auto late = static_cast<double>(std::exchange(late_reuses_, 0));
  if (dropped_.empty() && late > part_reused_late * forest.nodes.size()) return grow();
  const std::vector<std::uint64_t> held = sample_of(forest);
  const std::size_t before = dropped_.size();
  dropped_ = without(dropped_, held);
  if (static_cast<double>(before - dropped_.size()) >
      part_made_again * static_cast<double>(held.size()))
    return grow();
  forest.collect(root, others, forest.used() / 2);
  bytes_ = std::max(bytes_, 2 * forest.used());
  // No ration could hold squares that are further apart than this.
  if (dropped_.size() > limit / sizeof(Node) / nodes_a_sample) dropped_.clear();
  const std::vector<std::uint64_t> gone = without(held, sample_of(forest));
  std::vector<std::uint64_t> all(dropped_.size() + gone.size());
  std::ranges::merge(dropped_, gone, all.begin());
  dropped_.swap(all);
}

}  // namespace simdlife::detail
