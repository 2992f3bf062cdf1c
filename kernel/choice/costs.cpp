// A method's cost is the pieces of work that it does, each at its price in the profile.
#include "choice/costs.hpp"

#include <algorithm>
#include <bit>

#include "choice/geometry.hpp"

namespace simdlife::detail {
namespace {

double real(std::size_t value) { return static_cast<double>(value); }

// Without a division, as a small board's whole call is only a few of those long.
double vectors_in(std::size_t bytes, const Kernels& kernels) {
  return real((bytes + kernels.vector_bytes - 1) >> std::countr_zero(kernels.vector_bytes));
}

// The prices miss that bands split no cache line of such rows, and then always win.
bool suits_bands(std::size_t cols) { return cols > briefest_side && cols % cache_line == 0; }

/// The costs of one board of a load.
class Bill {
 public:
  Bill(const Setup& setup, const Load& load, std::int64_t generations)
      : setup_(setup),
        load_(load),
        generations_(static_cast<std::uint64_t>(generations)),
        rows_(load.rows),
        cols_(load.cols) {}

  [[nodiscard]] Cost bands() const {
    const Kernels& kernels = kernels_that_fit(setup_.backend, cols_);
    const double vectors = cols_ >= 8 ? vectors_in(cols_, kernels) : cols_ >= 4 ? 2 : real(cols_);
    const double vector = price(Work::band_vector) + byte_rule(kernels, band);
    // A seam is a band of its own, and is shifted in a sweep of its own.
    const std::size_t seam = setup_.wraps_rows() ? 1 : is_wall(setup_.edges.top_bottom) ? 2 : 0;
    const double each =
        price(Work::sweep) * real(1 + seam) + each_touch() +
        real(divide_up(rows_, band) + seam) * (price(Work::band) + vectors * vector);
    // Bands read a batch as one stream, which is fetched while the work goes on.
    return {std::max(first_touch() - each, 0.0), each};
  }

  [[nodiscard]] Cost decks() const {
    const Kernels& kernels = *deck_kernels(setup_, rows_, cols_);
    // The rows above and below a deck take as long as one more in it.
    const std::size_t decks = divide_up(rows_ * cols_, 8 * largest_stacked_board * 2 / 3);
    const double vectors = vectors_in((divide_up(rows_, 8) + decks) * cols_, kernels);
    // Eight short streams at once are twice as hard on the prefetchers, but a batch fetches ahead.
    const double each = price(Work::sweep) + 2 * each_touch() +
                        vectors * (price(Work::deck_vector) + byte_rule(kernels, 8));
    return {first_touch(),
            suits_bands(cols_) ? std::max(each, 1.1 * bands().each_generation) : each};
  }

  [[nodiscard]] Cost eights() const {
    const Kernels& kernels = kernels_that_fit(setup_.backend, rows_ * cols_);
    const double vectors = vectors_in((rows_ + 1) * cols_, kernels);
    return {0, std::max(first_touch(),
                        vectors * (price(Work::deck_vector) + byte_rule(kernels, 8)) / 8)};
  }

  [[nodiscard]] Cost flat() const {
    const std::size_t row = word_bytes(cols_);
    const double vectors =
        vectors_in((rows_ + 1) * row, kernels_that_fit(setup_.backend, rows_ * row));
    return {0,
            price(Work::sweep) +
                vectors * (price(cols_ <= 64 ? Work::column_vector : Work::flat_vector) + gates())};
  }

  [[nodiscard]] Cost small() const {
    const double height = std::max(
        2.0, vectors_in(small_column_bytes(rows_, cols_), small_kernels(setup_, rows_, cols_)));
    const double words = real(word_bytes(cols_) / 8);
    const double column = price(Work::small_column) * (setup_.wraps_rows() ? 2 : 1) +
                          height * (price(Work::small_vector) + gates());
    return {price(Work::sweep) + packing() + words * real(rows_) * price(Work::small_word),
            words * column};
  }

  [[nodiscard]] Cost rows() const {
    const std::size_t bytes = word_bytes(cols_);
    const Kernels& kernels = kernels_that_fit(setup_.backend, bytes);
    const bool splits = kernels.vector_bytes == cache_line && bytes % cache_line != 0;
    const double vector = price(Work::row_vector) * (splits ? split_rows : 1) + gates();
    const double refetching =
        bytes > longest_cached_row ? 2 * real(bytes / cache_line) * price(Work::far_line) : 0;
    // Rows of one word go several to a vector.
    const double row = cols_ <= 64
                           ? (price(Work::column_vector) + gates()) * 8 /
                                 real(setup_.backend.kernels->vector_bytes)
                           : price(Work::row) + vector * vectors_in(bytes, kernels) + refetching;
    const double pass = packing() + each_touch();
    // A deep pass over a torus computes a halo above it and one below.
    const bool deep = load_.cells == Cells::bytes || each_touch() != 0;
    const auto depth =
        static_cast<std::size_t>(std::min<std::uint64_t>(generations_, deepest_row_pass));
    const std::size_t halos = setup_.wraps_rows() && deep ? 2 * depth : 1;
    const double later_passes = generations_ > depth ? pass / real(depth) : 0;
    return {price(Work::sweep) + pass,
            (deep ? 1 : 2) * price(Work::sweep) + real(rows_ + halos) * row + later_passes};
  }

  [[nodiscard]] Cost panels() const {
    Cost cost = panel(divide_up(rows_, 64), cols_);
    // A board that is cut is transposed in every pass.
    if (cols_ > widest_panel_cols || rows_ * word_bytes(cols_) > setup_.knobs.tile_kib << 10) {
      cost.each_generation += cost.once / real(setup_.knobs.time_depth);
    }
    return through_panels(cost);
  }

  [[nodiscard]] Cost folded() const {
    const Folding folding(setup_, rows_, cols_, setup_.knobs.time_depth);
    const std::size_t halo = round_up(folding.depth, 8);
    const Cost part = panel(rows_, Folding::band_step(folding.panel_cols, 0) + 2 * halo);
    const double parts = real(cols_) / real(folding.panel_cols);
    // Each row of a band is also copied out of the board's row, and back.
    const double once = parts * (part.once + real(64 * rows_) * price(Work::panel_row));
    return through_panels({once, parts * part.each_generation + once / real(folding.depth)});
  }

  /// A group costs the same however few boards it has, but for slicing them.
  [[nodiscard]] Cost groups() const {
    const Kernels& slicer = kernels_that_fit(setup_.backend, rows_ * cols_);
    const double boards = real(load_.boards);
    // Each word of a vector is stored by itself, in a quarter of the time of the rest.
    const double slicing = real(round_up(load_.boards, 64)) / boards *
                           (1 + real(slicer.vector_bytes) / 32) *
                           vectors_in(rows_ * cols_, slicer) * price(Work::slice_vector);
    // Unless they lie close, 64 boards are as many streams from memory.
    const double fetching = first_touch() * (rows_ * cols_ > 4 * cache_line ? 1.5 : 1);
    // The circuit that has a rule for each bit has twice the extra gates.
    const double row =
        line(*setup_.backend.kernels, cols_) + (load_.mixed ? real(cols_) * gates() : 0);
    const std::size_t bytes = rows_ * cols_ * setup_.backend.kernels->vector_bytes;
    const double group =
        price(Work::sweep) + real(rows_ + 1) * row +
        (bytes > large_group_bytes ? real(bytes / cache_line) * price(Work::far_line) : 0);
    return {price(Work::pack_row) + std::max(slicing, fetching),
            real(divide_up(load_.boards, group_size(setup_))) / boards * group};
  }

  /// The plane's kernel takes 128 bytes through two generations.
  [[nodiscard]] double visit() const {
    const Kernels& kernels = *setup_.backend.kernels;
    return price(Work::sweep) + 2 * line(kernels, 128 / kernels.vector_bytes);
  }

  [[nodiscard]] double price(Work work) const {
    const std::size_t picoseconds = setup_.knobs.picoseconds[static_cast<std::size_t>(work)];
    return static_cast<double>(static_cast<std::int64_t>(picoseconds)) * 1e-3;
  }

 private:
  static constexpr std::size_t band = 6;
  static constexpr std::size_t large_group_bytes = 128 << 10;  // No level 1 cache holds more.
  // A band of longer rows, with its sums, leaves that cache.
  static constexpr std::size_t longest_cached_row = 4 << 10;
  // Rows are so much dearer if nearly every vector of them straddles two cache lines.
  static constexpr double split_rows = 1.35;
  // Past about a core's part of the last cache, a line costs as much as so many.
  static constexpr std::size_t largest_cached_board = 16 << 20;
  static constexpr double far_lines_from_memory = 3;

  [[nodiscard]] double gates() const {
    return circuit_ == Circuit::conway ? 0 : price(Work::switched_gates);
  }

  [[nodiscard]] double lookup(const Kernels& kernels) const {
    // Without shuffles a vector's worth of time looks up two bytes.
    return price(Work::lookup) * (kernels.shuffles ? 1 : real(kernels.vector_bytes) / 2);
  }

  // What the rule adds for so many vectors of bytes, which share a circuit but not a lookup.
  [[nodiscard]] double byte_rule(const Kernels& kernels, std::size_t stacked) const {
    return circuit_ == Circuit::table ? real(stacked) * lookup(kernels) : 2 * gates();
  }

  // Rules without a circuit of their own take four vectors at a time.
  [[nodiscard]] double line(const Kernels& kernels, std::size_t height) const {
    double rule = circuit_ == Circuit::compiled   ? real(height) * gates() / 3
                  : circuit_ == Circuit::switched ? real(height + height % 4) * gates()
                                                  : 0;
    if (circuit_ == Circuit::table) {
      const std::size_t loads = setup_.circuit()->cost;
      rule = kernels.shuffles && loads > dearest_exceptions
                 ? real(height) * 8 * lookup(kernels)
                 : real(round_up(height, 4)) * (gates() + real(loads) * price(Work::exception));
    }
    return price(Work::line) + real(height) * price(Work::line_vector) + rule;
  }

  [[nodiscard]] Cost panel(std::size_t height, std::size_t cols) const {
    const Kernels& kernels = panel_kernels(setup_, cols);
    const auto lines = static_cast<std::size_t>(8 * vectors_in(cols, kernels));
    return {real(height) *
                (64 * price(Work::panel_row) + real(round_up(lines, 64)) * price(Work::transpose)),
            price(Work::sweep) + real(lines + 2) * line(kernels, height)};
  }

  // Bytes are packed in a sweep of their own and unpacked in another, and so go to and from memory
  // with no work to hide that behind.
  [[nodiscard]] Cost through_panels(Cost cost) const {
    const double packs = load_.cells == Cells::bytes ? real(rows_) * price(Work::pack_row) : 0;
    cost.once += 8 * price(Work::sweep) + packing() + packs + 4 * each_touch();
    return cost;
  }

  [[nodiscard]] double packing() const {
    if (load_.cells == Cells::bits) return 0;
    const double vectors =
        cols_ < 8 ? real(cols_) : vectors_in(cols_, kernels_that_fit(setup_.backend, cols_));
    return first_touch() +
           real(rows_) * (price(Work::pack_row) + vectors * price(Work::pack_vector));
  }

  // A board that outgrows the cache is fetched in each sweep, and one of a large batch once.
  [[nodiscard]] double fetch(std::size_t boards) const {
    const std::size_t bytes = load_.board_bytes();
    const bool far = boards * bytes > setup_.knobs.wave_from_kib << 10;
    return far ? real(bytes) / real(cache_line) * price(Work::far_line) : 0;
  }
  [[nodiscard]] double each_touch() const {
    return fetch(1) * (load_.board_bytes() > largest_cached_board ? far_lines_from_memory : 1);
  }
  // From memory, with little work to hide behind, that takes ten times as long. A batch is read too
  // seldom to keep more than a quarter of the cache that a board could.
  [[nodiscard]] double first_touch() const {
    const bool cached = load_.boards * load_.board_bytes() <= largest_cached_board / 4;
    return (cached ? 1 : 10) * (fetch(load_.boards) - fetch(1));
  }

  const Setup& setup_;
  const Load& load_;
  std::uint64_t generations_;
  std::size_t rows_;
  std::size_t cols_;
  Circuit circuit_ = circuit_kind(setup_.rule);
};

Method cheapest(std::span<const Method> methods, const Setup& setup, const Load& load,
                std::int64_t generations) {
  Method best = Method::automatic;
  double least = HUGE_VAL;
  for (const Method method : methods) {
    if (!can_run(method, setup, load)) continue;
    if (method == setup.knobs.method) return method;
    if (packs_in_vain(method, setup, load, generations)) continue;
    const double time = time_of(method, setup, load, generations).total(generations);
    if (time >= least) continue;
    best = method;
    least = time;
  }
  return best;
}

}  // namespace

Circuit circuit_kind(RuleMasks rule) {
  if (rule.lookup != nullptr) return Circuit::table;
  if (same_rule(rule, conways_life)) return Circuit::conway;
  return same_rule(rule, high_life) || same_rule(rule, day_and_night) ? Circuit::compiled
                                                                      : Circuit::switched;
}

bool can_run(Method method, const Setup& setup, const Load& load) {
  const bool bytes = load.cells == Cells::bytes;
  const bool life_like = setup.rule.lookup == nullptr;
  const std::size_t cells = load.rows * load.cols;
  switch (method) {
    case Method::bands:
      return bytes;
    case Method::decks:
      return bytes && load.gapless && deck_kernels(setup, load.rows, load.cols) != nullptr;
    case Method::flat:
      return !bytes && life_like && setup.plain && fits_flat(load.rows, load.cols);
    case Method::small:
      return life_like && setup.plain && is_small(load.rows, load.cols);
    case Method::rows:
      return life_like && !is_wall(setup.edges.top_bottom) && !is_wall(setup.edges.left_right);
    case Method::panels:
      return true;
    case Method::folded:
      return Folding::suits(setup, load.rows, load.cols);
    case Method::eights:
      return load.boards >= 8 && setup.plain && load.cols <= widest_narrow_board && cells >= 8 &&
             cells <= largest_stacked_board;
    case Method::groups:
      return load.boards > 1 && cells >= 8 &&
             cells <= largest_group_bytes / setup.backend.kernels->vector_bytes &&
             (life_like || load.cols <= longest_table_line);
    default:
      return false;
  }
}

Cost cost_of(Method method, const Setup& setup, const Load& load, std::int64_t generations) {
  constexpr std::array bills{&Bill::bands,  &Bill::decks,  &Bill::flat,   &Bill::small, &Bill::rows,
                             &Bill::panels, &Bill::folded, &Bill::eights, &Bill::groups};
  const Bill bill(setup, load, generations);
  const Cost one = (bill.*bills[static_cast<std::size_t>(method) - 1])();
  const double boards = real(load.boards);
  const bool together = method == Method::eights || method == Method::groups;
  return {boards * one.once + (together ? 1 : boards) * bill.price(Work::call),
          boards * one.each_generation};
}

Cost time_of(Method method, const Setup& setup, const Load& load, std::int64_t generations) {
  const Cost cost = cost_of(method, setup, load, generations);
  if (setup.threads == 1) return cost;
  std::size_t parts = load.boards * load.rows;
  if (method == Method::groups) parts = divide_up(load.boards, group_size(setup));
  if (method == Method::flat || method == Method::small || method == Method::folded) {
    parts = load.boards;
  }
  if ((method == Method::bands || method == Method::decks) && load.boards == 1) {
    parts = setup.threads_for(real(load.rows * load.cols), real(setup.knobs.thread_cells));
  }
  const double threads = real(std::min(parts, threads_for_work(setup, cost.total(generations))));
  const double start = threads > 1 ? thread_cost(setup) / 2 : 0;
  return {start + cost.once / threads, cost.each_generation / threads};
}

Method best_method(const Setup& setup, const Load& load, std::int64_t generations) {
  return cheapest(all_methods, setup, load, generations);
}

Method best_for_one(const Setup& setup, const Load& load, std::int64_t generations) {
  return cheapest(std::span(all_methods).first(all_methods.size() - 2), setup, load, generations);
}

Method best_for_steps(const Setup& setup, const Load& load) {
  if (setup.knobs.method == Method::bands || !can_run(Method::decks, setup, load))
    return Method::bands;
  if (setup.knobs.method == Method::decks) return Method::decks;
  if (suits_bands(load.cols)) return Method::bands;
  const Bill bill(setup, load, 1);
  return bill.decks().total(1) < bill.bands().total(1) ? Method::decks : Method::bands;
}

Method best_for_panels(const Setup& setup, const Load& load) {
  return cheapest(std::array{Method::panels, Method::folded}, setup, load,
                  static_cast<std::int64_t>(setup.knobs.time_depth));
}

double visit_cost(const Setup& setup) { return Bill(setup, {0, 0}, 1).visit(); }

std::size_t threads_for_work(const Setup& setup, double nanoseconds) {
  return setup.threads_for(nanoseconds, thread_cost(setup));
}

double thread_cost(const Setup& setup) {
  constexpr double cells_a_nanosecond = 32;  // Of `step`, in which the setting is given.
  return real(setup.knobs.thread_cells) / cells_a_nanosecond;
}

}  // namespace simdlife::detail
