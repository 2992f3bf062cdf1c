#include "plane/cells.hpp"

namespace simdlife::detail {

std::unique_ptr<Tree> tree_of(const TileMap& tiles, std::size_t limit, std::unique_ptr<Tree> old) {
  std::vector<Patch> patches;
  patches.reserve(tiles.size());
  for_each_patch(tiles, whole_plane, [&](const Patch& patch) { patches.push_back(patch); });
  std::unique_ptr<Tree> tree = old ? std::move(old) : std::make_unique<Tree>();
  tree->assign(patches, limit);
  return tree;
}

std::unique_ptr<TileMap> tiles_of(const Tree& tree, std::size_t limit) {
  constexpr double least_bytes_a_leaf = TileStore::bytes_a_tile / 4.0;  // Four may share a tile.
  if (leaf_places(tree) * least_bytes_a_leaf > static_cast<double>(limit)) refuse_memory(limit);
  auto map = std::make_unique<TileMap>();
  for_each_patch(tree, whole_plane, [&](const Patch& patch) {
    add_patch(*map, patch);
    if (map->memory() > limit) refuse_memory(limit);
  });
  return map;
}

void PlaneCells::move_to_tree(std::size_t limit) {
  if (tree) return;
  tree = tree_of(*tiles, limit, std::move(resting));
  tiles.reset();
}

void PlaneCells::move_to_tiles(std::size_t limit) {
  if (tiles) return;
  tiles = tiles_of(*tree, limit);
  resting = std::move(tree);
  limit_resting(limit);
}

void PlaneCells::limit_resting(std::size_t limit) {
  if (resting && resting->memory() + tiles->memory() > limit / 2) resting.reset();
}

}  // namespace simdlife::detail

namespace simdlife {

using detail::PlaneCells;

Plane plane_of(const Quadtree& tree, std::size_t memory_limit) {
  for (std::size_t i = 1; i < tree.size(); ++i) {
    const int level = tree[i].level;
    const auto can_be = [&](std::size_t child) {
      return child == 0 ||
             (child < i && (level == QuadtreeNode::leaf_level || tree[child].level == level - 1));
    };
    if (level < QuadtreeNode::leaf_level || level > QuadtreeNode::top_level ||
        !std::ranges::all_of(tree[i].children, can_be)) {
      throw std::invalid_argument("node " + std::to_string(i) +
                                  " has a level or a child that cannot be");
    }
  }
  Plane plane;
  PlaneCells::of(plane) = std::make_unique<PlaneCells>(PlaneCells{
      nullptr, std::make_unique<detail::Tree>(tree, memory_limit_or_default(memory_limit)),
      Algorithm::hashlife});
  return plane;
}

Quadtree quadtree_of(const Plane& plane) {
  const PlaneCells* cells = PlaneCells::of(plane);
  if (cells == nullptr) return Quadtree(1);
  return cells->tree ? to_quadtree(*cells->tree) : to_quadtree(*tree_of(*cells->tiles));
}

}  // namespace simdlife
