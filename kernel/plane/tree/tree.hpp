// The plane as one square of a forest. As in Golly, a root that is 2 h wide has its top left cell
// at (-h, 1 - h). Between jumps it is as small as the cells allow.
#pragma once

#include <unordered_map>
#include <vector>

#include <simdlife/quadtree.hpp>
#include "base/progress.hpp"
#include "plane/plane_rule.hpp"
#include "plane/squares.hpp"
#include "plane/tree/forest.hpp"
#include "plane/tree/ration.hpp"
#include "setup/setup.hpp"

namespace simdlife::detail {

/// A square and where it is.
struct Place {
  Square square;
  int level;
  Point corner;

  [[nodiscard]] std::int64_t half() const { return std::int64_t{1} << (level - 1); }
  [[nodiscard]] Box box() const {
    return {corner, {corner.x + half() - 1 + half(), corner.y + half() - 1 + half()}};
  }
  [[nodiscard]] Place quarter(std::size_t i, Square own) const {
    return {
        own, level - 1, {corner.x + (i % 2 != 0 ? half() : 0), corner.y + (i >= 2 ? half() : 0)}};
  }
};

/// Work is counted in visits to a tile, or what takes as long.
struct Effort {
  double work = 0;
  double generations = 0;
};

/// Is told the effort since it was last asked, within a jump and after it, and returns the work
/// that a jump of `next.generations` may yet do. The run stops unless that is above `next.work`.
using Referee = std::function<double(Effort, Effort next)>;

class Tree {
 public:
  static constexpr int least_level = leaf_level + 1;
  static constexpr int top_level = 63;  ///< Covers every coordinate.

  Tree() = default;
  /// The cells alone, with none of their futures.
  Tree(const Tree& other);
  Tree& operator=(const Tree&) = delete;

  /// Both throw std::length_error past the limit. The second keeps the futures.
  Tree(const Quadtree& quadtree, std::size_t limit);
  void assign(std::span<const Patch> patches, std::size_t limit);

  [[nodiscard]] const Forest& forest() const { return forest_; }
  [[nodiscard]] Place root() const { return place_of(root_, level_); }
  [[nodiscard]] Place quarter(const Place& of, std::size_t i) const {
    return of.quarter(i, forest_.quarters(of.square)[i]);
  }
  [[nodiscard]] std::size_t memory() const noexcept {
    return sizeof(Tree) + forest_.memory() + ration_.memory();
  }

  /// Calls `change` for each leaf that the box touches. If it throws, nothing has changed.
  void edit(Box box, const std::function<void(Leaf&, Point corner)>& change);
  void add_run(Run run);

  /// The limit cannot hold the cells and their next generation.
  struct Full {};

  /// Runs until `progress` ends, adding to `generation` after each jump, or returns false when the
  /// referee says no. Throws Full, or std::out_of_range.
  bool evolve(const Setup& setup, std::size_t limit, Progress& progress, std::int64_t& generation,
              const Referee& referee);

  /// About what the next jump will take.
  [[nodiscard]] double work_of_a_jump() const { return pace_.work; }
  /// The part of the leaves that the last jump made which the tree had never met.
  [[nodiscard]] double novelty() const { return novelty_; }

  /// Gives back the memory of all but the cells.
  void shed();

 private:
  class Jump;
  class Journey;

  static Place place_of(Square root, int level) {
    const std::int64_t half = std::int64_t{1} << (level - 1);
    return {root, level, {-half, 1 - half}};
  }

  // These need room for five nodes a level.
  Square widened(Square square);
  void narrow(Square& square, int& level);

  /// Throws std::out_of_range, with nothing changed, if a cell is off the plane.
  void take_root(Square square, int level);

  template <class Rewrite>
  void rewrite(Box box, Rewrite rewritten);

  Forest forest_;
  Ration ration_;
  Square root_ = 0;
  int level_ = least_level;
  std::size_t used_when_tidy_ = 0;

  // What the futures are for.
  Rule rule_{};
  PlaneRule plane_rule_{rule_, 1};
  std::uint32_t epoch_ = 0;
  std::int64_t epoch_generations_ = 0;
  unsigned epoch_phase_ = 0;

  // It lasts from call to call, and starts again for new cells or a new rule.
  struct Pace {
    std::int64_t stride = 64;   // The next jump: a power of two.
    std::uint64_t strides = 0;  // The generations in jumps of a whole stride.
    double work = 0;            // Of the last jump, or the least of a first one.
  } pace_;
  double novelty_ = 0;
};

/// Sums `of_leaf` over the leaves of a square, in time that follows the different squares.
template <class Value>
class LeafSums {
 public:
  LeafSums(const Forest& forest, Value (*of_leaf)(const Leaf&))
      : forest_(forest), of_leaf_(of_leaf) {}

  // NOLINTNEXTLINE(misc-no-recursion): each call is a level down
  Value operator()(Square square) {
    if (square == 0) return {};
    if ((square & leaf_flag) != 0) return of_leaf_(forest_.leaf(square));
    if (const auto found = known_.find(square); found != known_.end()) return found->second;
    Value sum{};
    for (const Square quarter : forest_.quarters(square)) sum += (*this)(quarter);
    return known_[square] = sum;
  }

 private:
  const Forest& forest_;
  Value (*of_leaf_)(const Leaf&);
  std::unordered_map<Square, Value> known_;
};

// As for tiles.
bool cell_at(const Tree& tree, Point cell);
void set_cell(Tree& tree, Point cell, bool alive);
void paste_board(Tree& tree, ConstBoardView cells, Point top_left);
void paste_runs(Tree& tree, std::span<const Run> runs);
void for_each_patch(const Tree& tree, Box box, const PatchVisitor& visit);
void add_runs(const Tree& tree, RunJoiner& runs);
void add_counts(const Tree& tree, const Squares& squares);
bool same_cells(const Tree& a, const Tree& b);
Count population_of(const Tree& tree);
std::optional<Rect> box_round(const Tree& tree);

/// Of a square that is not empty.
Box live_box(const Forest& forest, const Place& place);

/// How many patches it has.
double leaf_places(const Tree& tree);

Quadtree to_quadtree(const Tree& tree);

}  // namespace simdlife::detail
