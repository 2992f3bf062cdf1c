#include "choice/contest.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace simdlife::detail {
namespace {

// If each cost may be wrong by 2× either way, a method that seems this much dearer may be the best.
constexpr double widest_doubt = 4;

// The clock and a cold start blur anything shorter, so short calls are timed several in a row.
constexpr double shortest_bout_ns = 50'000;
constexpr std::int64_t most_calls_in_a_bout = 4;

// A piece of a call is this many times as long as its start, for which only the costs can allow.
constexpr double starts_in_a_piece = 16;

// The share of a bout that a duel is taken to lose between equals, by timing and switching.
constexpr double least_loss = 0.1;

// A wait serves all the rivals, but each duel needs this part of a first wait to itself.
constexpr double own_wait = 0.5;

constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

std::int64_t whole(double generations) {
  return generations < 1e18 ? static_cast<std::int64_t>(generations) + 1 : never;
}

// To judge a piece by much less of it is to trust the costs, which are what is in doubt.
bool too_short(std::int64_t generations, std::int64_t piece) {
  return generations < piece - piece / 4;
}

/// Calls that are alike in this cost about the same.
struct CallKind {
  Load load{0, 0};
  std::uint64_t generations = 0;  // Their three leading bits.
  std::uint64_t rule = 0;
  std::uint64_t profile = 0;
  const BackendEntry* backend = nullptr;
  int threads = 0;
  Circuit circuit = Circuit::conway;
  Edges edges;

  friend bool operator==(const CallKind&, const CallKind&) = default;
};

CallKind kind_of(const Setup& setup, const Load& load, std::int64_t generations) {
  const auto count = static_cast<std::uint64_t>(generations);
  const auto ignored = std::bit_width(count >> 3);
  std::uint64_t table = 0;
  for (std::size_t at = 0; setup.rule.lookup != nullptr && at < 64; at += sizeof table) {
    std::uint64_t word = 0;
    std::memcpy(&word, setup.rule.lookup + at, sizeof word);
    table = mix_bits(table + word);
  }
  return {load,          count >> ignored << ignored, table,      setup.profile, &setup.backend,
          setup.threads, circuit_kind(setup.rule),    setup.edges};
}

struct Memory {
  static constexpr std::size_t size = 16;

  std::array<CallKind, size> kinds{};
  std::array<Contest, size> contests{};
  std::size_t last = 0;
  std::size_t oldest = 0;
};

}  // namespace

Contest& Contest::of(const Setup& setup, const Load& load, std::int64_t generations) {
  static constinit thread_local Memory own;  // So no lock, and nothing for a fork to break.
  Memory& memory = own;
  const CallKind kind = kind_of(setup, load, generations);
  if (memory.kinds[memory.last] == kind) return memory.contests[memory.last];
  auto place =
      static_cast<std::size_t>(std::ranges::find(memory.kinds, kind) - memory.kinds.begin());
  if (place == Memory::size) {
    place = memory.oldest++ % Memory::size;
    memory.contests[place] = Contest(setup, load, generations);
    memory.kinds[place] = kind;
  }
  memory.last = place;
  return memory.contests[place];
}

Contest::Contest(const Setup& setup, const Load& load, std::int64_t generations)
    : generations_(generations) {
  const auto time = [&](const Entrant& entrant) { return entrant.cost.total(generations); };
  const bool forced = can_run(setup.knobs.method, setup, load);
  for (const Method method : all_methods) {
    if (forced ? method != setup.knobs.method : !can_run(method, setup, load)) continue;
    if (!forced && packs_in_vain(method, setup, load, generations)) continue;
    Entrant entrant{.method = method, .cost = time_of(method, setup, load, generations)};
    for (std::size_t i = 0; i < count_; ++i) {
      if (time(entrant) < time(entrants_[i])) std::swap(entrant, entrants_[i]);
    }
    if (count_ < entrants_.size()) entrants_[count_++] = entrant;
  }
  while (time(entrants_[count_ - 1]) > widest_doubt * time(entrants_[0])) --count_;
  plan_duel();
}

std::int64_t Contest::piece(const Entrant& entrant) const {
  const double time = std::max(shortest_bout_ns, starts_in_a_piece * entrant.cost.once);
  const std::int64_t generations = whole(time / entrant.cost.each_generation);
  return generations <= generations_ / 2 ? generations : generations_;
}

std::int64_t Contest::bout(const Entrant& entrant) const {
  const std::int64_t one = piece(entrant);
  return one * std::min(most_calls_in_a_bout, whole(shortest_bout_ns / entrant.cost.total(one)));
}

void Contest::plan_duel() {
  const Entrant& leader = entrants_[leader_];
  const double whole_call = leader.cost.total(generations_);
  const double generation = whole_call / static_cast<double>(generations_);
  double soonest = HUGE_VAL;
  rest_ = never;
  runner_ = leader_;
  for (std::size_t i = 0; i < count_; ++i) {
    if (i == leader_) continue;
    const Entrant& rival = entrants_[i];
    const double slower =
        rival.slower != 0 ? rival.slower : rival.cost.total(generations_) / whole_call;
    // In the leader's generations. A duel within a call cuts it three times.
    double loss = std::max(slower - 1, least_loss) * static_cast<double>(bout(rival));
    if (piece(rival) < generations_) {  // A piece spares the leader none of its start.
      loss += rival.cost.once / generation +
              static_cast<double>(bout(rival)) * leader.cost.once / whole_call;
    }
    if (piece(leader) < generations_) loss += 2 * leader.cost.once / generation;
    const double due =
        rival.wins > 0 ? -HUGE_VAL : std::ldexp(patience * loss, rival.duels) - rival.waited;
    if (due >= soonest) continue;
    soonest = due;
    rest_ = rival.wins > 0 ? 0 : whole(std::max(due, own_wait * patience * loss));
    rival_ = i;
  }
  for (Entrant& entrant : entrants_) entrant.waited += static_cast<double>(rest_);
  entrants_[rival_].waited = 0;
}

Contest::Turn Contest::next_turn(std::int64_t left) const {
  const Entrant& runner = entrants_[runner_];
  if (too_short(left, piece(runner))) return {leader(), left};
  const std::int64_t wanted = rest_ > 0 ? rest_ : piece(runner);
  return {runner.method,
          piece(runner) < generations_ && left - wanted >= piece(runner) ? wanted : left};
}

void Contest::record(Turn turn, double nanoseconds) {
  if (rest_ > 0) {
    rest_ -= std::min(rest_, turn.generations);
    return;
  }
  Entrant& runner = entrants_[runner_];
  if (too_short(turn.generations, piece(runner))) return;
  const double time = std::max(nanoseconds, 1.0) * runner.cost.total(generations_) /
                      runner.cost.total(turn.generations);
  runner.time = runner.time == 0 ? time : std::min(runner.time, time);
  if (turn.generations < bout(runner) - bout_done_) {
    bout_done_ += turn.generations;
    return;
  }
  bout_done_ = 0;
  if (std::exchange(runner_, rival_) == leader_) return;
  // Only times of one duel are compared, as a shared core's speed comes and goes.
  Entrant& leader = entrants_[leader_];
  const double leaders = std::exchange(leader.time, 0);
  const double rivals = std::exchange(runner.time, 0);
  const double slower = std::isinf(leaders) ? 1 : rivals / leaders;  // It had no memory to run.
  runner.slower = runner.slower == 0 ? slower : std::min(runner.slower, slower);
  ++runner.duels;
  runner.wins = slower < 1 ? runner.wins + 1 : 0;
  if (runner.wins == (runner.wins == runner.duels ? 2 : 3)) {
    runner.wins = 0;
    leader.duels = std::max(leader.duels, runner.duels);
    leader.slower = 1;
    leader.waited = 0;
    for (Entrant& entrant : entrants_) entrant.slower /= slower;
    leader_ = rival_;
  }
  plan_duel();
}

}  // namespace simdlife::detail
