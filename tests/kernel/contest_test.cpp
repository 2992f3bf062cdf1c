// The clock in these tests is made up: it shows what a machine with other prices would take.
#include "choice/contest.hpp"

#include <cmath>
#include <thread>

#include "allocations.hpp"
#include "methods.hpp"
#include "tuning/workload.hpp"

namespace simdlife::test {
namespace {

using detail::Contest;
using detail::Workload;

// These knobs owe nothing to the caches of the machine that runs the test.
const Tuning usual_machine{detail::Knobs{}};

// Each price is doubled or halved.
Tuning other_machine(std::mt19937_64& random) {
  detail::Knobs knobs;
  for (std::size_t& price : knobs.picoseconds) price = random() % 2 == 0 ? 2 * price : price / 2;
  return Tuning(knobs);
}

class Simulation {
 public:
  Simulation(const Workload& work, const Tuning& machine, Backend backend)
      : work_(work),
        real_(setup_on(machine, backend)),
        contest_(setup_on(usual_machine, backend), work.load, work.generations) {}

  /// The time of one call, as a multiple of the best method's. A turn is slowed now and then.
  double call(std::mt19937_64& random) {
    if (contest_.rests(work_.generations)) return leaders_loss();
    double time = 0;
    for (std::int64_t left = work_.generations; left > 0;) {
      const Contest::Turn turn = contest_.next_turn(left);
      const double took =
          cost_of(turn.method, real_, work_.load, work_.generations).total(turn.generations);
      contest_.record(turn, took * (random() % 50 == 0 ? 3 : 1));
      time += took;
      left -= turn.generations;
    }
    return time / time_by(best_method(real_, work_.load, work_.generations));
  }

  [[nodiscard]] double leaders_loss() const {
    return time_by(contest_.leader()) / time_by(best_method(real_, work_.load, work_.generations));
  }

 private:
  [[nodiscard]] detail::Setup setup_on(const Tuning& machine, Backend backend) const {
    Options options = work_.options(machine);
    options.backend = backend;
    return detail::Setup(options);
  }

  [[nodiscard]] double time_by(Method method) const {
    return cost_of(method, real_, work_.load, work_.generations).total(work_.generations);
  }

  Workload work_;
  detail::Setup real_;
  Contest contest_;
};

SIMDLIFE_FOR_EACH_BACKEND(MadeUpClock);

TEST_P(MadeUpClock, RepeatedCallsFindTheBestMethodFromWrongPrices) {
  std::mt19937_64 random(1);
  std::size_t wrong_at_first = 0;
  for (const Workload& work : detail::assorted_workloads()) {
    const Tuning machine = other_machine(random);
    Simulation simulation(work, machine, GetParam());
    wrong_at_first += simulation.leaders_loss() > 1.15 ? 1 : 0;
    // A rival that seems four times as dear waits for 16 * 3 bouts, each of four short calls.
    for (int call = 0; call < 600; ++call) simulation.call(random);
    EXPECT_LT(simulation.leaders_loss(), 1.02) << work.name();
  }
  EXPECT_GE(wrong_at_first, 10U);
}

TEST_P(MadeUpClock, OneLongCallFindsTheBestMethodFromWrongPrices) {
  std::mt19937_64 random(2);
  std::size_t wrong_at_first = 0;
  for (Workload work : detail::assorted_workloads()) {
    work.generations = 10'000'000;
    const Tuning machine = other_machine(random);
    Simulation simulation(work, machine, GetParam());
    wrong_at_first += simulation.leaders_loss() > 1.15 ? 1 : 0;
    EXPECT_LT(simulation.call(random), 1.15) << work.name();
  }
  EXPECT_GE(wrong_at_first, 5U);
}

TEST_P(MadeUpClock, TrialsTakeASmallShareThatFalls) {
  std::mt19937_64 random(3);
  for (const Workload& work : detail::assorted_workloads()) {
    Simulation simulation(work, usual_machine, GetParam());
    double total = 0;
    for (int calls = 1; calls <= 4000; ++calls) {
      total += simulation.call(random);
      ASSERT_LT(total / calls, 1.15) << work.name() << ", call " << calls;
    }
    EXPECT_LT(total / 4000, 1.05) << work.name();
  }
}

TEST(Contests, ALeaderThatCouldNotRunIsNotBeaten) {
  Contest contest(detail::Setup({.tuning = &usual_machine}), {200, 200}, 100);
  const Method first = contest.leader();
  int rivals_turns = 0;
  for (int call = 0; call < 100'000; ++call) {
    const Contest::Turn turn = contest.next_turn(100);
    rivals_turns += turn.method != first ? 1 : 0;
    contest.record(turn, turn.method == first ? HUGE_VAL : 1e9);
    ASSERT_EQ(contest.leader(), first);
  }
  EXPECT_GT(rivals_turns, 8);
}

// Generations so dear and starts so cheap that the calls below are cut into bouts.
Tuning slow_machine() {
  detail::Knobs knobs = detail::knobs_of(nullptr);
  for (std::size_t& price : knobs.picoseconds) price *= 1000;
  using enum detail::Work;
  for (const auto work :
       {call, sweep, small_word, pack_row, pack_vector, panel_row, transpose, slice_vector}) {
    knobs.picoseconds.at(static_cast<std::size_t>(work)) = 1;
  }
  return Tuning(knobs);
}

TEST(ContestThreads, ChangingMethodsChangesNoCell) {
  SIMDLIFE_NEEDS_THREADS();
  const Tuning tuning = slow_machine();
  const auto run = [&](std::uint64_t seed) {
    Trial trial(70, 130, Backend::automatic, seed);
    trial.options.tuning = &tuning;
    EXPECT_TRUE(evolves_right(trial, 300));
    for (int call = 0; call < 40; ++call) EXPECT_TRUE(evolves_right(trial, 3));
  };
  std::thread other(run, 1);
  run(2);
  other.join();
}

// Each allocation fails in turn.
TEST(Contests, NoMemoryForARivalLosesNothing) {
  const Trial trial(192, 200, Backend::automatic, 3);
  constexpr std::int64_t generations = 300;
  for (const std::size_t boards : {1U, 4U}) {
    const Tuning plain = forcing(Method::bands);
    const auto run = [&](Board& board, const Tuning& tuning) {
      const Options options{.edge = Edge::wrap, .tuning = &tuning};
      if (boards == 1) return static_cast<void>(evolve(board, generations, options));
      evolve_batch({{board.data(), 38400}, boards, 192 / boards, 200}, generations, options);
    };
    Board expected = trial.cells;
    run(expected, plain);
    std::size_t survived = 0;
    for (std::size_t failing = 0; failing < 24; ++failing) {
      const Tuning tuning = slow_machine();  // A new one, so that the contest starts again.
      Board board = trial.cells;
      bool threw = false;
      try {
        const AllocationWatch watch(failing);
        run(board, tuning);
        survived += watch.count() > failing ? 1 : 0;
      } catch (const std::bad_alloc&) {
        threw = true;
      }
      ASSERT_TRUE(same_cells(board, threw ? trial.cells : expected)) << boards << ", " << failing;
    }
    EXPECT_GT(survived, 0U) << "no method was changed in a call on " << boards << " boards";
  }
}

}  // namespace
}  // namespace simdlife::test
