// Gosper's HashLife. The future of a square takes two stages, each of up to half its generations:
//
//     its 4 x 4 grandchildren      3 x 3 squares       2 x 2 squares: the future
//         . . . .
//         . . . .         ->          . . .        ->       . .
//         . . . .                     . . .                 . .
//         . . . .                     . . .
//
// Each square of a stage is the future of the four round it in the stage before. A jump of any
// length is one descent: where a level has half its generations or fewer to go, its first stage
// takes the middles as they are. So all nodes of a level that go part of the way go equally far.
#pragma once

#include <algorithm>
#include <bit>

#include "plane/tree/tree.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {

class Tree::Jump {
 public:
  static constexpr std::int64_t longest = std::int64_t{1} << 62;

  struct Stopped {};    ///< By `go_on`.
  struct Thrashing {};  ///< Losing what it has found, it would take exponential time.

  Jump(Tree& tree, const Setup& setup, std::size_t limit, std::function<bool()> go_on)
      : tree_(tree),
        forest_(tree.forest_),
        kernel_(setup.backend.kernels->plane().leaves),
        limit_(limit - std::min(limit, tree.memory() - forest_.memory())),
        go_on_(std::move(go_on)) {}

  double work = 0;
  int collections = 0;
  std::size_t leaves_run = 0;
  std::size_t new_leaves = 0;

  /// If this throws, the cells have not changed.
  void run(std::int64_t generations, unsigned phase) {
    generations_ = generations;
    phase_ = phase;
    collections = 0;
    leaves_run = new_leaves = 0;
    held_.fill(0);
    if (tree_.epoch_generations_ != generations || tree_.epoch_phase_ != phase) {
      if (++tree_.epoch_ == 0) forest_.forget_futures();
      tree_.epoch_generations_ = generations;
      tree_.epoch_phase_ = phase;
    }
    // The cells may spread by a cell a generation, and must stay in the middle.
    Square& top = held_[0] = tree_.root_;
    int level = tree_.level_;
    const int needed =
        std::max(level + 2, 67 - std::countl_zero(static_cast<std::uint64_t>(generations - 1)));
    for (; level < needed; ++level) {
      make_room(room_for_a_stage);
      top = tree_.widened(top);
    }
    held_[1] = compute(top, level, false);
    make_room(static_cast<std::size_t>(level));
    tree_.take_root(held_[1], level - 1);
  }

 private:
  // In visits to a tile. On other back ends a visit slows down much as a leaf does, but
  // under a table only half as much.
  static constexpr double work_a_leaf = 16;
  static constexpr double work_a_node = 4;
  static constexpr double work_a_byte_collected = 1.0 / 64;
  static constexpr double work_between_looks = 4096;

  static constexpr std::size_t bytes_in_cache = 24 << 20;
  static constexpr int most_collections = 6;
  static constexpr std::int64_t leaf_generations = 16;
  static constexpr unsigned leaf_overhead = 12;  // Finding and keeping one, in its generations.
  static constexpr int highest_level = top_level + 2;
  static constexpr std::size_t room_for_a_stage = 16;
  static constexpr std::size_t held_a_level = 16;

  /// For a node that goes part of the way: from 1 to the most that the level can.
  [[nodiscard]] std::uint64_t generations_at(int level) const {
    return static_cast<std::uint64_t>(generations_ - 1) % (std::uint64_t{1} << (level - 2)) + 1;
  }
  [[nodiscard]] bool is_full_at(int level) const {
    return generations_at(level) == std::uint64_t{1} << (level - 2);
  }
  [[nodiscard]] bool is_past_half_at(int level) const {
    return generations_at(level) > std::uint64_t{1} << (level - 3);
  }

  Square known_future(Square square, bool full) {
    Node& node = forest_.nodes[square];
    const Square future = full                         ? node.full
                          : node.epoch == tree_.epoch_ ? node.partial
                                                       : unknown_square;
    if (future != unknown_square && !node.wanted) {
      node.wanted = true;
      tree_.ration_.note_first_reuse(forest_.nodes.size() - square);
    }
    return future;
  }

  void remember(Square square, bool full, Square future) {
    Node& node = forest_.nodes[square];
    (full ? node.full : node.partial) = future;
    if (!full) node.epoch = tree_.epoch_;
  }

  void make_room(std::size_t count) {
    if (!forest_.reserve(count, limit_)) [[unlikely]]
      collect(count);
  }

  SIMDLIFE_NOINLINE void collect(std::size_t count) {
    const std::size_t used = forest_.used();
    work += static_cast<double>(used) * work_a_byte_collected;
    forest_.collect(tree_.root_, held_, used / 2);
    // Either pool may need what the other has given up.
    forest_.nodes.free_spare_arenas();
    forest_.leaves.free_spare_arenas();
    if (!forest_.reserve(count, limit_)) {
      forest_.nodes.free_spare_index();
      forest_.leaves.free_spare_index();
    }
    if (forest_.used() > limit_ - limit_ / 8 || !forest_.reserve(count, limit_) ||
        forest_.used() > used - used / 32)
      throw Full{};
    if (++collections > most_collections && generations_ > leaf_generations) throw Thrashing{};
  }

  SIMDLIFE_NOINLINE void renew_ration() {
    work += static_cast<double>(forest_.used()) * work_a_byte_collected;
    const std::size_t all = limit_ + tree_.ration_.memory();
    tree_.ration_.renew(forest_, tree_.root_, held_, limit_);
    limit_ = all - tree_.ration_.memory();
  }

  // All of a stage's entries are asked for before any is read.
  template <std::size_t count>
  void intern_all(const std::array<Quarters, count>& quarters,
                  const std::array<Square*, count>& to) {
    std::array<std::uint64_t, count> hashes;
    SIMDLIFE_UNROLL(5)
    for (std::size_t i = 0; i < count; ++i)
      forest_.nodes.prefetch_entry(hashes[i] = hash_of(quarters[i]));
    SIMDLIFE_UNROLL(5)
    for (std::size_t i = 0; i < count; ++i)
      *to[i] = is_empty(quarters[i]) ? 0 : forest_.nodes.intern({quarters[i]}, hashes[i]);
  }

  // Replaces each of these squares of four leaves by its future.
  void advance_leaves(std::span<Square> squares, bool full) {
    const Leaf* quarters[4 * 9];
    Square* waiting[9];
    std::size_t count = 0;
    for (Square& square : squares) {
      if (square == 0) continue;
      if (const Square future = known_future(square, full); future != unknown_square) {
        square = future;
        continue;
      }
      for (std::size_t i = 0; i < 4; ++i) {
        const Leaf* leaf = quarters[4 * count + i] = &forest_.leaf(forest_.quarters(square)[i]);
        prefetch_line(leaf->rows);
        prefetch_line(leaf->rows + 16);
      }
      waiting[count++] = &square;
    }
    if (count == 0) return;
    Leaf middles[9];
    const auto generations =
        static_cast<unsigned>(full ? leaf_generations : generations_at(least_level));
    kernel_({quarters, middles, count, generations, tree_.plane_rule_.masks(),
             tree_.plane_rule_.circuits(), phase_});
    const unsigned steps = tree_.plane_rule_.circuits() != nullptr ? 2 * generations : generations;
    work += work_a_leaf * slowness_ * static_cast<double>(count * (steps + leaf_overhead)) /
            (leaf_generations + leaf_overhead);
    std::uint64_t hashes[9];
    for (std::size_t i = 0; i < count; ++i)
      forest_.leaves.prefetch_entry(hashes[i] = hash_of(middles[i]));
    const std::size_t known = forest_.leaves.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Square future =
          is_empty(middles[i]) ? 0 : forest_.leaves.intern(middles[i], hashes[i]) | leaf_flag;
      remember(std::exchange(*waiting[i], future), full, future);
    }
    leaves_run += count;
    new_leaves += forest_.leaves.size() - known;
  }

  // The same at any level.
  // NOLINTNEXTLINE(misc-no-recursion): each call is a level down
  void advance(std::span<Square> squares, int level, bool full) {
    if (level == least_level) return advance_leaves(squares, full);
    for (Square& square : squares) {
      if (square == 0) continue;
      const Square future = known_future(square, full);
      square = future != unknown_square ? future : compute(square, level, full);
    }
  }

  // Any square that is needed later must be in `held_` while room is made, `square` too.
  // NOLINTNEXTLINE(misc-no-recursion)
  Square compute(const Square& square, int level, bool full) {
    work += work_a_node * slowness_;
    if (work >= next_look_) [[unlikely]] {
      next_look_ = work + work_between_looks;
      slowness_ = forest_.used() > bytes_in_cache ? 2 : 1;
      if (!go_on_()) throw Stopped{};
      if (tree_.ration_.is_used_up(forest_, limit_)) renew_ration();
    }
    make_room(room_for_a_stage);
    Square* const nine = &held_[static_cast<std::size_t>(level - least_level) * held_a_level];
    Square* const four = nine + 9;
    const Quarters own = forest_.quarters(square);
    const Quarters nw = forest_.quarters(own[0]);
    const Quarters ne = forest_.quarters(own[1]);
    const Quarters sw = forest_.quarters(own[2]);
    const Quarters se = forest_.quarters(own[3]);
    const std::array<Quarters, 5> between{{{nw[1], ne[0], nw[3], ne[2]},
                                           {nw[2], nw[3], sw[0], sw[1]},
                                           {nw[3], ne[2], sw[1], se[0]},
                                           {ne[2], ne[3], se[0], se[1]},
                                           {sw[1], se[0], sw[3], se[2]}}};
    if (full || is_past_half_at(level)) {
      nine[0] = own[0];
      nine[2] = own[1];
      nine[6] = own[2];
      nine[8] = own[3];
      intern_all<5>(between, {nine + 1, nine + 3, nine + 4, nine + 5, nine + 7});
      advance({nine, 9}, level - 1, true);
    } else {
      // For the middles.
      work += (level == least_level + 1 ? 2 * work_a_leaf : work_a_node) * slowness_;
      const std::array all{nw,         between[0], ne,         between[1], between[2],
                           between[3], sw,         between[4], se};
      for (std::size_t i = 0; i < 9; ++i) nine[i] = is_empty(all[i]) ? 0 : forest_.middle(all[i]);
    }

    make_room(room_for_a_stage);
    intern_all<4>({{{nine[0], nine[1], nine[3], nine[4]},
                    {nine[1], nine[2], nine[4], nine[5]},
                    {nine[3], nine[4], nine[6], nine[7]},
                    {nine[4], nine[5], nine[7], nine[8]}}},
                  {four, four + 1, four + 2, four + 3});
    std::fill_n(nine, 9, 0);
    advance({four, 4}, level - 1, full || is_full_at(level - 1));

    make_room(1);
    const Square future = forest_.intern(Quarters{four[0], four[1], four[2], four[3]});
    std::fill_n(four, 4, 0);
    remember(square, full, future);
    return future;
  }

  Tree& tree_;
  Forest& forest_;
  void (*kernel_)(const LeafSweep&);
  std::size_t limit_;
  std::function<bool()> go_on_;
  double slowness_ = 1;
  double next_look_ = work_between_looks;
  std::int64_t generations_ = 0;
  unsigned phase_ = 0;
  // The root and its future, and then the stages of the one node of each level that is under way.
  std::array<Square, (highest_level - least_level + 1) * held_a_level> held_;
};

}  // namespace simdlife::detail
