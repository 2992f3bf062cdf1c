// The search hashes few generations, and goes back for the exact one when two of them match.
//
//     ||||||||   |   |   |   ||||    |       |       |       ||||||||
//     the first  multiples   a burst    the stride doubles   a burst at the last generation
//                of a stride
//
// If generation T repeats that of p before, then T + i repeats T + i - p, and for one i below the
// stride that is a multiple of the stride. So a burst, which hashes a stride's worth of generations
// from T on, either finds a match or proves that there is no repeat up to T, whatever the period.
#include "analysis/repeat.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <new>
#include <numeric>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <unordered_map>

#include <simdlife/evolve.hpp>

#include "analysis/repeat_history.hpp"
#include "base/progress.hpp"
#include "board/bit_rows.hpp"
#include "rules/table_circuit.hpp"
#include "setup/setup.hpp"

namespace simdlife {
namespace detail {
namespace {

// About twice the square root, which balances the strides' cost with the bursts'. As a power of
// two it is a multiple of every earlier stride.
std::int64_t stride_at(std::int64_t generation) {
  return std::int64_t{1} << ((std::bit_width(static_cast<std::uint64_t>(generation)) + 1) / 2);
}

constexpr std::size_t bytes_a_hash = 48;

// The least that a search holds is the state, its start, a copy to confirm a match, and the hashes.
void check_room(std::size_t state_bytes, std::size_t hashes, std::size_t limit) {
  const std::size_t needed = 3 * state_bytes + hashes * bytes_a_hash;
  if (needed <= limit) return;
  throw std::length_error(
      "the search for a repeat needs more than the memory limit: " + std::to_string(needed) +
      " bytes for the cells, two copies and the hashes of " + std::to_string(hashes) +
      " generations");
}

bool can_die_out(const Plane& plane, const Options& /*options*/) {
  return !plane.bounds().value_or(Bounds{}).edge.has(Edge::alive);
}
bool can_die_out(const PackedBoard& /*board*/, const Options& options) {
  return !background_lives(options.rule, 1) && !options.edge.has(Edge::alive);
}

template <class State>
class RepeatFinder {
 public:
  RepeatFinder(State& state, std::int64_t most, const Options& options,
               const Advance<State>& advance, std::uint64_t hash_mask)
      : state_(state),
        rule_(options.rule),
        can_die_out_(can_die_out(state, options)),
        advance_(advance),
        hash_mask_(hash_mask),
        limit_(memory_limit_or_default(options.memory_limit)),
        progress_(most, options),
        history_(state, advance) {}

  RepeatSearch run() {
    try {
      return search();
    } catch (...) {
      // A board has no counter, so the caller could not tell how far a failed search took it.
      if constexpr (std::is_same_v<State, PackedBoard>) {
        if (!reporting_) overwrite(state_, history_.start());
      }
      throw;
    }
  }

 private:
  using Moment = typename History<State>::Moment;

  // The state, its start, one that runs past the end, and four to go back with.
  static constexpr std::size_t working_copies = 7;

  RepeatSearch search() {
    // Going back takes some tens of calls and copies, which a small state's hashes do not repay
    // so soon.
    const std::int64_t first = bytes_held(state_) < 16'384 ? 128 : 16;
    seen_.reserve(static_cast<std::size_t>(std::min(last(), first)));
    if (const auto found = hash_each(last() <= 2 * first ? last() : first)) return *found;
    // Skipping runs past the answer and needs more memory, so it may fail where hashing each
    // generation would not. That then has the last word.
    try {
      if (const auto found = skip_along()) return *found;
    } catch (const std::logic_error&) {
      if (reporting_) throw;
    } catch (const std::bad_alloc&) {
      if (reporting_) throw;
    }
    history_.keep_only_the_start();
    seen_.clear();
    state_ = history_.at(0).cells;
    now_ = 0;
    return hash_each(std::numeric_limits<std::int64_t>::max()).value_or(RepeatSearch{});
  }

  /// The caller's `most`, or where `on_progress` said stop.
  [[nodiscard]] std::int64_t last() const {
    return progress_.done() + (progress_.running() ? progress_.left() : 0);
  }

  [[nodiscard]] bool died_out(Fingerprint print) const { return print.empty && can_die_out_; }

  /// On the plane, the background of a B0 rule is part of the state.
  [[nodiscard]] bool same(const State& a, const State& b) const {
    if constexpr (std::is_same_v<State, Plane>) {
      if (alternates(rule_) && (a.generation() - b.generation()) % 2 != 0) return false;
    }
    return same_shape(a, b);
  }

  void advance(State& cells, std::int64_t generations) {
    advance_(cells, generations);
    now_ += generations;
    if (!progress_.running() || now_ <= progress_.done()) return;
    reporting_ = true;
    progress_.advance(now_ - progress_.done());
    reporting_ = false;
  }

  /// A hashed generation that has the same shape.
  [[nodiscard]] std::optional<Moment> match(const State& cells, Fingerprint print) const {
    for (auto [entry, end] = seen_.equal_range(print.hash & hash_mask_); entry != end; ++entry) {
      Moment then = history_.at(entry->second);
      if (same(then.cells, cells)) return then;
    }
    return std::nullopt;
  }

  static Repeat repeat_of(const Moment& then, const State& cells, std::int64_t generation) {
    const Point from = anchor_of(then.cells);
    const Point to = anchor_of(cells);
    return {generation - then.generation, to.x - from.x, to.y - from.y};
  }

  /// The answer, unless it lies beyond generation `end`.
  std::optional<RepeatSearch> hash_each(std::int64_t end) {
    for (;; advance(state_, 1)) {
      const Fingerprint print = fingerprint(state_);
      if (died_out(print)) return RepeatSearch{now_, Repeat{.died_out = true}};
      if (const auto then = match(state_, print)) {
        return RepeatSearch{now_, repeat_of(*then, state_, now_)};
      }
      if (now_ == last()) return RepeatSearch{now_};
      check_room(bytes_held(state_), seen_.size() + 1, limit_);
      seen_.emplace(print.hash & hash_mask_, now_);
      if (now_ == end) return std::nullopt;
    }
  }

  /// The answer, unless memory is short.
  std::optional<RepeatSearch> skip_along() {
    std::int64_t proven = now_;  // There is no repeat up to here.
    std::int64_t burst = now_;   // Where the last one began.
    std::int64_t burst_end = now_;
    std::optional<State> beyond;  // The state itself does not pass the last generation.
    while (proven < last()) {
      const std::size_t needed = (seen_.size() + 1) * bytes_a_hash +
                                 working_copies * bytes_held(beyond ? *beyond : state_);
      if (needed > limit_) return std::nullopt;
      const std::int64_t before = now_;
      const std::int64_t stride = stride_at(now_);
      std::int64_t generations = 1;
      if (now_ >= burst_end) {
        history_.save(now_, state_, limit_ - needed);
        generations = std::min(stride - now_ % stride, last() - now_);
      }
      if (now_ == last()) beyond = state_;
      State& cells = beyond ? *beyond : state_;
      advance(cells, generations);

      const Fingerprint print = fingerprint(cells);
      if (died_out(print)) return go_back(before, now_, Repeat{.died_out = true});
      if (auto then = match(cells, print)) {
        const std::int64_t on_cycle = then->generation;
        const std::int64_t period = least_period(*then, now_ - on_cycle);
        then.reset();
        std::int64_t off_cycle = proven - period;
        // Then the two that are a stride earlier were hashed too, and did not match.
        if (on_cycle % stride == 0 && now_ % stride == 0) {
          off_cycle = std::max(off_cycle, on_cycle - stride);
        }
        return go_back(off_cycle, on_cycle, Repeat{period});
      }
      seen_.emplace(print.hash & hash_mask_, now_);

      if (now_ == burst_end) proven = burst;
      // Short periods and powers of two need no burst, so bursts can be rare. One that is due
      // shortly before the last is left to that.
      const std::int64_t gap = std::max(burst / 2, 12 * stride);
      if (now_ == last() || (now_ - burst >= gap && last() - now_ > gap / 2)) {
        burst = now_;
        burst_end = now_ + stride_at(now_) - 1;
      }
    }
    return RepeatSearch{last()};
  }

  /// The period of a cycle, from one of its states and a multiple of the period.
  [[nodiscard]] std::int64_t least_period(const Moment& then, std::int64_t multiple) const {
    const auto is_period = [&](std::int64_t generations) {
      return same(then.cells, history_.at(then.generation + generations, {&then}).cells);
    };
    std::int64_t period = multiple;
    for (std::int64_t prime = 2, rest = multiple; rest > 1; ++prime) {
      if (prime > rest / prime) prime = rest;
      if (rest % prime != 0) continue;
      while (rest % prime == 0) rest /= prime;
      while (period % prime == 0 && is_period(period / prime)) period /= prime;
    }
    return period;
  }

  /// Finds the first generation of the cycle, and leaves the state at the answer.
  RepeatSearch go_back(std::int64_t off_cycle, std::int64_t on_cycle, Repeat repeat) {
    constexpr std::int64_t longest_walk = 16;  // Cheaper than the copies of bisecting it.
    // What has died is the same in either background.
    const auto on_the_cycle = [&](const State& a, const State& b) {
      return repeat.died_out ? same_shape(a, b) : same(a, b);
    };
    Moment early = history_.at(std::max<std::int64_t>(off_cycle + 1, 0));
    Moment late = history_.at(early.generation + repeat.period, {&early});
    while (on_cycle - early.generation > longest_walk) {
      const std::int64_t middle = std::midpoint(early.generation, on_cycle);
      Moment a = history_.at(middle, {&early});
      Moment b = history_.at(middle + repeat.period, {&late, &a});
      if (on_the_cycle(a.cells, b.cells)) {
        on_cycle = middle;
      } else {
        early = std::move(a);
        late = std::move(b);
      }
    }
    while (early.generation < on_cycle && !on_the_cycle(early.cells, late.cells)) {
      for (Moment* moment : {&early, &late}) {
        advance_(moment->cells, 1);
        ++moment->generation;
      }
    }
    Moment& answer = repeat.died_out ? early : late;
    if (answer.generation > last()) return {last()};
    if (!repeat.died_out) repeat = repeat_of(early, late.cells, late.generation);
    state_ = std::move(answer.cells);
    return {answer.generation, repeat};
  }

  State& state_;
  const Rule& rule_;
  bool can_die_out_;
  const Advance<State>& advance_;
  std::uint64_t hash_mask_;
  std::size_t limit_;
  Progress progress_;
  bool reporting_ = false;  // Whether an exception is the caller's own.
  History<State> history_;
  std::unordered_multimap<std::uint64_t, std::int64_t> seen_;
  std::int64_t now_ = 0;
};

template <class State>
RepeatSearch search_by(State& state, std::int64_t most, const Options& options,
                       const Advance<State>& advance, std::uint64_t hash_mask) {
  check_generations(most);
  check_room(bytes_held(state), 0, memory_limit_or_default(options.memory_limit));
  return RepeatFinder<State>(state, most, options, advance, hash_mask).run();
}

}  // namespace

template <class State>
RepeatSearch search_for_repeat(State& state, std::int64_t most_generations, const Options& options,
                               std::uint64_t hash_mask) {
  Options quiet = options;
  quiet.on_progress = nullptr;
  // A fingerprint reads every cell.
  if (std::is_same_v<State, Plane> && options.algorithm != Algorithm::dense)
    quiet.algorithm = Algorithm::tiles;
  evolve(state, 0, quiet);  // Checks the options.
  const auto advance = [&](State& cells, std::int64_t count) { evolve(cells, count, quiet); };
  return search_by<State>(state, most_generations, options, advance, hash_mask);
}

template RepeatSearch search_for_repeat(Plane&, std::int64_t, const Options&, std::uint64_t);
template RepeatSearch search_for_repeat(PackedBoard&, std::int64_t, const Options&, std::uint64_t);

}  // namespace detail

RepeatSearch evolve_until_repeat(Plane& plane, std::int64_t most_generations,
                                 const Options& options) {
  return detail::search_for_repeat(plane, most_generations, options);
}

RepeatSearch evolve_until_repeat(PackedBoard& board, std::int64_t most_generations,
                                 const Options& options) {
  return detail::search_for_repeat(board, most_generations, options);
}

RepeatSearch evolve_until_repeat(PackedBoard& state, std::int64_t most_generations,
                                 const Options& options,
                                 const std::function<void(PackedBoard&, std::int64_t)>& advance) {
  return detail::search_by(state, most_generations, options, advance, ~std::uint64_t{0});
}

RepeatSearch evolve_until_repeat(BoardView board, std::int64_t most_generations,
                                 const Options& options) {
  const Backend backend = chosen_backend(options);
  detail::check_room(board.rows() * detail::word_bytes(board.cols()), 0,
                     memory_limit_or_default(options.memory_limit));
  PackedBoard packed(board, backend);
  Options unpacking = options;
  if (options.on_progress) {
    unpacking.on_progress = [&](double done) {
      try {
        return options.on_progress(done);
      } catch (...) {
        packed.copy_to(board, 0, backend);
        throw;
      }
    };
  }
  const RepeatSearch search = detail::search_for_repeat(packed, most_generations, unpacking);
  if (search.generations != 0) packed.copy_to(board, 0, backend);
  return search;
}

}  // namespace simdlife
