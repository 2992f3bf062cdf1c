// Algorithm::automatic. Tiles have a rate that can be measured. A tree is slow until it has met the
// pattern's parts, and may then be quicker beyond measure. So there is one rule:
//
//     The tree runs whenever that leaves the run behind tiles alone by no more than a ninth of the
//     work done, a share of that foreseen, and some milliseconds.
//
// That share is a half, or in chaos a ninth. A turn waits until it is worth moving the cells. As
// the work grows so do the turns. Cells that grow as fast earn their own moves, but not in short
// calls or in chaos, where they can starve the tree. Tiles get up to a ninth of the tree's work, in
// which a copy brings their rate up to date. Nothing here starts afresh at a call, but what is
// foreseen.
//
// Work is counted and not timed, so the same threads make the same choices on any machine. Its unit
// is a visit to a tile, some tens of nanoseconds.
#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

#include "plane/cells.hpp"

namespace simdlife::detail {
namespace {

// What chaos pays for the tree's turns. With less, a gun that is run in pieces waits longer.
constexpr double trial_share = 1.0 / 9;

// What a tree that is ahead pays for the rate on tiles, which then seldom changes the choice.
constexpr double idle_share = 1.0 / 40;

constexpr double trifle = 20'000;  // Half a millisecond.

// A rate may not last. So the tree's share of a forecast is at most some times the work done, and
// some work on trust: more, up to 25 milliseconds, if the rate would have to fall by
// `furthest_fall` times to leave tiles with less than that.
struct Credit {
  double share;
  double times_done;
  double least_on_trust;
};
constexpr Credit usual_credit{0.5, 4, 5 * trifle};
constexpr Credit credit_of_chaos{trial_share, 0.5, trifle};
constexpr double most_on_trust = 1'000'000;
constexpr double furthest_fall = 128;

// A dense start whose rows are mostly different is a soup. Its rate will fall, and in its youth a
// tree is of no use; that is shorter if it grows. Any other dense start is made of a few parts.
constexpr double cells_a_tile_of_soup = 100;
constexpr double variety_of_soup = 0.55;
constexpr double youth = 1024;

// Chaos has turned to ash once its population stands still. A large soup long has embers, and is
// ash once its rate is so far below its mean and so low for each tile, with so much still to go.
constexpr double work_a_tile_between_counts = 8;
constexpr double kept_by_ash = 0.9;
constexpr double rate_a_tile_of_ash = 0.15;
constexpr std::int64_t generations_for_ash = 8192;

// After its youth a machine shows the tree fewer new leaves than chaos does, and soon fewer still.
constexpr double generations_to_learn = 4096;
constexpr double most_novelty_at_first = 0.75;
constexpr double most_novelty = 0.48;
constexpr double dearness_of_chaos = 1.5;  // Beside tiles.

// In times the work done. A lead that was kept would be spent once the pattern turned chaotic.
constexpr double longest_lead = 4;

// A run in pieces has little forecast, but a machine, unlike chaos, has a steady rate, and its tree
// only needs to meet its parts. So after the first call steady work earns a larger share, up to
// some milliseconds in all. Shorter calls leave a tree no gain, and a short run little.
constexpr double least_steady_work = 10 * trifle;
constexpr double steady_share = 0.25;
constexpr double most_for_steadiness = 500'000;
constexpr std::int64_t shortest_telling_run = 64;

// A rate is steady once it has stayed so close for so many spells, each this part of the work.
constexpr double steady_within = 0.003;
constexpr int spells_until_steady = 4;
constexpr double spell_part = 1.0 / 8;

// To the other storage and back, for each tile or leaf. A turn is worth several such moves.
constexpr double work_of_moving = 24;
constexpr double moves_a_turn = 3;

// A pattern that leaves still cells behind it gets dearer to move as fast as its work grows. So
// after the first call each new tile earns so many moves, if that is more than the ninth.
constexpr double moves_earned_by_growth = 5;

// A first call may be the last. It gives a turn only if each thread has the work of about 1,500
// generations of every tile ahead, as in fewer a tree seldom wins, or of 300 if they are regular.
constexpr double moves_ahead = 32;
constexpr double moves_ahead_if_regular = 6;

// Unless they are, it also spends a trifle on tiles first, as an early rate misleads, and needs so
// much ahead, as a tree takes about that to pay.
constexpr double least_ahead = 5 * trifle;

// Turns, and the stretches between them, start at this much work and grow by this part, so that
// they are few.
constexpr double least_turn = 500;
constexpr double turn_growth = 1.0 / 4;

constexpr double visits_a_thread = 700;  // In a generation.
constexpr double bytes_a_leaf_on_tiles = 1000;
constexpr std::size_t least_bytes_for_a_tree = 1 << 16;

class Chooser {
 public:
  Chooser(PlaneCells& cells, const Setup& setup, std::size_t limit, Progress& progress,
          std::int64_t& generation)
      : cells_(cells),
        ledger_(cells.ledger),
        setup_(setup),
        limit_(limit),
        progress_(progress),
        generation_(generation) {}

  void run() {
    while (progress_.running()) cells_.tree ? run_tree() : run_tiles();
  }

 private:
  using Kind = Ledger::Kind;

  [[nodiscard]] bool is(Kind kind) const { return ledger_.kind == kind; }

  // The rate beside the run's mean.
  [[nodiscard]] double rise(const Books& books) const {
    return ledger_.tile_rate * (books.generations + 1) / (books.done + 1);
  }

  // That, up to 1. If it is below, as when a soup burns out, it has further to fall.
  [[nodiscard]] double kept_rate(const Books& books) const {
    return is(Kind::regular) ? 1 : std::min(1.0, rise(books));
  }

  // The work ahead of tiles, at their present rate.
  [[nodiscard]] double ahead() const {
    return ledger_.tile_rate * static_cast<double>(progress_.left());
  }

  // The work that the tree may lose in all.
  [[nodiscard]] double budget(const Books& books) const {
    const double kept = kept_rate(books);
    const double foreseen = kept * ahead();
    const double sure = kept * kept;
    const Credit credit = is(Kind::chaos) ? credit_of_chaos : usual_credit;
    const double trust =
        is(Kind::chaos) && books.generations * std::max(1.0, rise(books)) < youth
            ? 0
            : std::min(sure * credit.least_on_trust + foreseen / furthest_fall, most_on_trust) +
                  credit.times_done * sure * sure * books.done;
    const double growth =
        is(Kind::chaos) ? 0 : moves_earned_by_growth * work_of_moving * ledger_.new_tiles - trifle;
    const double steady = std::max(0.0, ledger_.steady_work - least_steady_work);
    return std::max(trial_share * books.done, growth) + std::min(credit.share * foreseen, trust) +
           std::min(sure * steady_share * steady, most_for_steadiness);
  }

  // What is left of that.
  [[nodiscard]] double allowance() const {
    const Books books = ledger_.books.with(ledger_.open, ledger_.tile_rate);
    return budget(books) + std::min(books.lead, longest_lead * books.done);
  }

  [[nodiscard]] bool is_first_call() const {
    return ledger_.books.generations <= static_cast<double>(progress_.done());
  }

  [[nodiscard]] bool is_telling_piece() const {
    return progress_.done() + progress_.left() >= shortest_telling_run && !is_first_call();
  }

  [[nodiscard]] bool is_turn_due(double moves) const {
    const bool regular = is(Kind::regular);
    if (is_first_call() && ahead() < (regular ? moves_ahead_if_regular : moves_ahead) * moves)
      return false;
    if (is_first_call() && !regular && (ledger_.books.done < trifle || ahead() < least_ahead))
      return false;
    const double turn = (is_first_call() && !regular ? trifle : least_turn) + moves_a_turn * moves;
    return ledger_.books.done >= least_turn &&
           allowance() >= std::max({turn, least_turn + moves + ledger_.first_jump,
                                    turn_growth * budget(ledger_.books)});
  }

  void run_tiles() {
    const auto tiles = static_cast<double>(cells_.tiles->size());
    if (ledger_.books.generations == 0 &&
        static_cast<double>(population_of(*cells_.tiles)) > cells_a_tile_of_soup * tiles)
      ledger_.kind = variety_of(*cells_.tiles) > variety_of_soup ? Kind::chaos : Kind::regular;
    const bool due = is_turn_due(work_of_moving * tiles);
    // A call that is long enough takes a step here first: the cells may have been edited, and a
    // caller who stops at the first report gets somewhere.
    if (due && (progress_.done() != 0 || progress_.left() <= generations_in_step) && try_tree())
      return;

    cells_.last = Algorithm::tiles;
    cells_.limit_resting(limit_);
    const std::size_t room = limit_ - (cells_.resting ? cells_.resting->memory() : 0);
    const std::int64_t start = generation_;
    const auto slice = static_cast<std::uint64_t>(
        due && progress_.done() == 0 ? 1 : least_turn + trial_share * ledger_.books.done);
    try {
      const auto visits =
          static_cast<double>(cells_.tiles->evolve(setup_, room, progress_, generation_, slice));
      const auto generations = static_cast<double>(generation_ - start);
      const double work = rate_of(work_of_visits(visits, generations) / generations) * generations;
      ledger_.tile_rate = cells_.tiles->asleep() ? 0 : work / generations;
      ledger_.books.done += work;
      ledger_.books.generations += generations;
      cells_.work += work;
      note_steadiness({work, generations});
      if (is_telling_piece())
        ledger_.new_tiles += static_cast<double>(cells_.tiles->size()) - tiles;
      if (!is(Kind::regular) && is_ash({work, generations})) ledger_.kind = Kind::regular;
    } catch (const OverLimit&) {
      if (std::exchange(cells_.resting, nullptr)) return;
      if (tree_full_at_ == generation_ || !try_tree()) throw;
      hold();
    }
  }

  bool is_ash(Effort slice) {
    const auto tiles = static_cast<double>(cells_.tiles->size());
    if (is(Kind::chaos) && kept_rate(ledger_.books) < kept_by_ash &&
        ledger_.tile_rate < rate_a_tile_of_ash * tiles && progress_.left() >= generations_for_ash)
      return true;
    if (is_first_call() && ahead() < moves_ahead * work_of_moving * tiles) return false;
    if (slice.work < work_a_tile_between_counts * tiles ||
        slice.generations < generations_in_step || generation_ % generations_in_step > 1)
      return false;
    const auto population = static_cast<double>(population_of(*cells_.tiles));
    return std::exchange(ledger_.population, population) == population;
  }

  void note_steadiness(Effort more) {
    Effort& spell = ledger_.spell;
    spell = {spell.work + more.work, spell.generations + more.generations};
    if (spell.work < least_turn + spell_part * ledger_.books.done) return;
    const double rate = spell.work / spell.generations;
    if (std::abs(rate - std::exchange(ledger_.spell_rate, rate)) >= steady_within * rate) {
      ledger_.steady_spells = 0;
      ledger_.steady_work = 0;
    } else if (++ledger_.steady_spells >= spells_until_steady && is_telling_piece()) {
      ledger_.steady_work += spell.work;
    }
    spell = {};
  }

  bool try_tree() {
    if (limit_ < least_bytes_for_a_tree) return false;
    ledger_.places = std::max(1.0, static_cast<double>(cells_.tiles->size()));
    spend({work_of_moving * ledger_.places, 0});
    try {
      cells_.move_to_tree(limit_);
    } catch (const OverLimit&) {
      spend({moves_a_turn * work_of_moving * ledger_.places, 0});
      close_books(ledger_.tile_rate);
      return false;
    }
    ledger_.first_jump = cells_.tree->work_of_a_jump();
    put_off_review(ledger_.places);
    return true;
  }

  void run_tree() {
    cells_.last = Algorithm::hashlife;
    try {
      const Referee referee = [this](Effort more, Effort next) { return judge(more, next); };
      if (cells_.tree->evolve(setup_, limit_, progress_, generation_, referee)) return;
    } catch (const Tree::Full&) {
      tree_full_at_ = generation_;
    }
    close_books(ledger_.tile_rate);
    try {
      cells_.move_to_tiles(limit_);
    } catch (const OverLimit&) {
      if (tree_full_at_ == generation_) throw;
      hold();
    }
  }

  double judge(Effort more, Effort next) {
    spend(more);
    if (const double age = ledger_.generations_in_tree;
        more.generations >= shortest_telling_run && age >= youth &&
        cells_.tree->work_of_a_jump() > dearness_of_chaos * ledger_.tile_rate * more.generations) {
      if (cells_.tree->novelty() >
          (age < generations_to_learn ? most_novelty_at_first : most_novelty))
        ledger_.kind = Kind::chaos;
    }
    const auto granted = [&] {
      return std::max(allowance() + ledger_.tile_rate * next.generations,
                      ledger_.held_until - cells_.work);
    };
    if (const bool losing = granted() <= next.work; losing || cells_.work >= ledger_.next_review)
      review(losing);
    return granted();
  }

  // Brings the rate on tiles up to date: by a copy if their share pays for one, and otherwise by
  // how the pattern has grown.
  void review(bool losing) {
    const double leaves = leaf_places(*cells_.tree);
    const double moves = work_of_moving * leaves;
    const bool fits = leaves * bytes_a_leaf_on_tiles <= static_cast<double>(limit_);
    double rate = ledger_.tile_rate * std::max(1.0, leaves / ledger_.places);
    if (fits && moves <= (losing ? trial_share : idle_share) * ledger_.unprobed) {
      rate = probe_tiles().value_or(rate);
      spend({moves, 0});
      ledger_.unprobed = 0;
      ledger_.places = 1;
    }
    ledger_.places = std::max(ledger_.places, leaves);
    close_books(rate);
    put_off_review(std::min<double>(leaves, cells_.tree->forest().nodes.size()));
    // Cells go back only if they fit, and if that costs no more than the run so far.
    if (losing && (!fits || moves > cells_.work)) hold();
  }

  // The rate of a copy, once what is still has gone to sleep.
  [[nodiscard]] std::optional<double> probe_tiles() const {
    constexpr std::int64_t generations = 6;
    try {
      const std::unique_ptr<TileMap> tiles = tiles_of(*cells_.tree, limit_);
      std::int64_t generation = generation_ % 2;
      std::uint64_t visits = 0;
      for (int turn = 0; turn < 2; ++turn) {
        Progress quiet(generations);
        visits = tiles->evolve(setup_, limit_, quiet, generation);
      }
      return tiles->asleep() ? 0 : rate_of(static_cast<double>(visits) / generations);
    } catch (const std::logic_error&) {  // Tiles would stop, at the limit or the last coordinate.
      return std::nullopt;
    }
  }

  [[nodiscard]] double rate_of(double visits) const {
    return visits / static_cast<double>(setup_.threads_for(visits, visits_a_thread));
  }

  void spend(Effort more) {
    ledger_.open.work += more.work;
    ledger_.open.generations += more.generations;
    ledger_.generations_in_tree += more.generations;
    ledger_.unprobed += more.work;
    cells_.work += more.work;
  }

  // The tree's generations are priced between the last rate and this one.
  void close_books(double rate) {
    Books& books = ledger_.books;
    books = books.with(std::exchange(ledger_.open, {}), std::sqrt(ledger_.tile_rate * rate));
    books.lead = std::min(books.lead, longest_lead * books.done);
    ledger_.tile_rate = rate;
  }

  // A review has to count so many squares.
  void put_off_review(double squares) {
    ledger_.next_review = (1 + turn_growth) * cells_.work + trifle + work_of_moving * squares;
  }

  // Keeps the cells in the tree while the work doubles.
  void hold() { ledger_.held_until = cells_.work + std::max(cells_.work, ledger_.next_review); }

  PlaneCells& cells_;
  Ledger& ledger_;
  const Setup& setup_;
  std::size_t limit_;
  Progress& progress_;
  std::int64_t& generation_;
  std::optional<std::int64_t> tree_full_at_;
};

}  // namespace

void PlaneCells::evolve_automatically(const Setup& setup, std::size_t limit, Progress& progress,
                                      std::int64_t& generation) {
  Chooser(*this, setup, limit, progress, generation).run();
}

}  // namespace simdlife::detail
