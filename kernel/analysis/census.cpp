// Threads take soups a few at a time, in order, and finish those that they have taken. So the soups
// that have run are always the first so many, and each sum is the same in any order.
#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <stdexcept>
#include <tuple>

#include "analysis/settling.hpp"
#include "base/arithmetic.hpp"
#include "base/parallel.hpp"
#include "plane/nursery.hpp"
#include "setup/setup.hpp"

namespace simdlife {
namespace {

constexpr std::size_t soups_listed = 10;
constexpr double cells_of_a_puffer = 1000;

// What is old, large and sparse is seldom chaos, and HashLife may take it to the limit far sooner.
constexpr std::int64_t age_of_a_puffer = 4000;
constexpr double bytes_of_a_puffer = 16 << 10;
constexpr double bytes_a_cell_of_a_puffer = 40;

// A soup that the nursery has not settled by then starts again, alone and with thorough surveys.
constexpr std::int64_t age_of_leaving = 8000;
constexpr std::uint64_t cells_of_leaving = 2000;
constexpr int most_quick_surveys = 8;

bool outlives(const Census::Soup& a, const Census::Soup& b) {
  return std::tie(b.lifespan, a.seed) < std::tie(a.lifespan, b.seed);
}

bool comes_first(const Census::Soup& a, const Census::Soup& b) { return a.seed < b.seed; }

template <class Item, class Before>
void keep_the_first(std::vector<Item>& items, Before before) {
  std::ranges::sort(items, before);
  items.resize(std::min(items.size(), soups_listed));
}

// One thread's soups.
class Tally {
 public:
  Tally(const Options& options, const CensusOptions& search)
      : search_(search), settler_(options, cells_of_a_puffer), nursery_(settler_.quiet()) {}

  void add(std::uint64_t seed) {
    if (!nursery_.takes_the_rule() || search_.most_cells < 2 * cells_of_leaving)
      return run_alone(seed);
    while (nursery_.full()) grow();
    nursery_.plant(seed, symmetric_soup(search_.symmetry, seed), middle_of_a_tile);
  }

  void finish() {
    while (!nursery_.empty()) grow();
    judge_hopefuls();
  }

  void add_to(Census& census, std::map<std::string, Census::Entry>& all) const {
    for (const auto& [code, own] : entries_) {
      Census::Entry& entry =
          all.try_emplace(code, Census::Entry{own.object, 0, own.seed}).first->second;
      entry.count += own.count;
      entry.seed = std::min(entry.seed, own.seed);
    }
    census.longest.insert(census.longest.end(), longest_.begin(), longest_.end());
    census.unsettled += unsettled_;
    census.given_up.insert(census.given_up.end(), given_up_.begin(), given_up_.end());
  }

 private:
  static constexpr std::size_t most_hopefuls = 1 << 16;
  static constexpr Point middle_of_a_tile{6, 6};

  void grow() {
    nursery_.grow([this](detail::Nursery::Soup& soup) {
      if (soup.steady_looks == 2) {
        if (settler_.is_ash(nursery_.runs(), soup.age)) return count_ash(soup.seed), true;
        soup.steady_looks = 0;
        ++soup.surveys;
      }
      if (soup.surveys < most_quick_surveys &&
          soup.age < std::min(age_of_leaving, search_.most_generations) &&
          soup.cells <= cells_of_leaving)
        return false;
      run_alone(soup.seed);
      return true;
    });
  }

  void give_up(std::uint64_t seed, std::int64_t reached) {
    ++unsettled_;
    given_up_.push_back({seed, std::min(reached, search_.most_generations)});
    keep_the_first(given_up_, comes_first);
  }

  void count_ash(std::uint64_t seed) {
    const std::int64_t at_most = settler_.last_survey().generation;
    if (at_most > search_.most_generations &&
        lifespan(seed, fresh(seed)) > search_.most_generations)
      return give_up(seed, at_most);
    for (const detail::Cluster& cluster : settler_.surveyor().clusters()) {
      for (const detail::Kind::Part& part : settler_.surveyor().parts(cluster)) {
        Census::Entry& entry = entries_[part.object.code];
        if (entry.count++ == 0) entry = {part.object, 1, seed};
        entry.seed = std::min(entry.seed, seed);
      }
    }
    if (may_be_listed(at_most)) hopefuls_.push_back({seed, settler_.last_survey()});
    if (hopefuls_.size() == most_hopefuls) judge_hopefuls();
  }

  // Going back for a lifespan costs more than the soup did, so it waits until few may be listed.
  void judge_hopefuls() {
    std::ranges::sort(hopefuls_, std::greater(),
                      [](const auto& soup) { return soup.second.generation; });
    for (const auto& [seed, survey] : hopefuls_) {
      if (!may_be_listed(survey.generation)) break;
      Plane early = fresh(seed);
      settler_.run(early, survey.generation / 8 * 7);
      Plane ash = early;
      settler_.run(ash, survey.generation - early.generation());
      settler_.survey(ash, survey.longest, survey.as_one);
      longest_.push_back({seed, lifespan(seed, std::move(early))});
      keep_the_first(longest_, outlives);
    }
    hopefuls_.clear();
  }

  [[nodiscard]] bool may_be_listed(std::int64_t at_most) const {
    return longest_.size() < soups_listed || at_most >= longest_.back().lifespan;
  }

  void run_alone(std::uint64_t seed) {
    bool puffs = false;
    const auto advance = [&](Plane& cells, std::int64_t generations) {
      if (settler_.cells() > static_cast<double>(search_.most_cells)) return false;
      const auto bytes = static_cast<double>(cells.memory());
      puffs = puffs || (cells.generation() >= age_of_a_puffer && bytes > bytes_of_a_puffer &&
                        bytes > bytes_a_cell_of_a_puffer * settler_.cells());
      Options options = settler_.quiet();
      if (puffs) options.algorithm = Algorithm::automatic;
      return evolve(cells, generations, options) == generations;
    };
    Plane plane = fresh(seed);
    settler_.find_ash(plane, search_.most_generations, advance) ? count_ash(seed)
                                                                : give_up(seed, plane.generation());
  }

  // Of the soup that was last surveyed. It is quicker from a `plane` that is shortly before it.
  std::int64_t lifespan(std::uint64_t seed, Plane plane) {
    const std::int64_t start = plane.generation();
    settler_.go_to_first_ash(plane);
    if (plane.generation() == start) settler_.go_to_first_ash(plane = fresh(seed));
    return plane.generation();
  }

  [[nodiscard]] Plane fresh(std::uint64_t seed) const {
    Plane plane;
    plane.paste(symmetric_soup(search_.symmetry, seed), middle_of_a_tile);
    return plane;
  }

  const CensusOptions& search_;
  detail::Settler settler_;
  detail::Nursery nursery_;
  std::unordered_map<std::string, Census::Entry> entries_;
  std::vector<Census::Soup> longest_;
  std::vector<std::pair<std::uint64_t, detail::Settler::Survey>> hopefuls_;  // By seed.
  std::uint64_t unsettled_ = 0;
  std::vector<Census::Soup> given_up_;
};

}  // namespace

Census census(std::uint64_t soups, std::uint64_t seed, const Options& options,
              const CensusOptions& search) {
  constexpr std::uint64_t most_soups = std::uint64_t{1} << 52;  // So that a seed fits a double.
  constexpr std::uint64_t soups_at_a_time = 4;
  if (soups > most_soups) throw std::invalid_argument("a census takes at most 2^52 soups");
  const std::size_t threads = detail::Setup(options).threads_for(static_cast<double>(soups), 16);
  Options alone = options;
  alone.threads = 1;
  alone.algorithm = Algorithm::tiles;
  detail::check_generations(search.most_generations);
  static_cast<void>(symmetric_soup(search.symmetry, 0));
  Plane none;
  evolve(none, 0, alone);  // Checks the options.

  const std::uint64_t first_seed = detail::mix_bits(seed) % most_soups;
  Census result;
  std::map<std::string, Census::Entry> entries;
  std::atomic<std::uint64_t> next = 0;
  std::atomic<bool> going = true;
  std::mutex mutex;
  detail::in_parallel(threads, going, [&](std::size_t thread) {
    Tally tally(alone, search);
    for (std::uint64_t first = 0; going && (first = next.fetch_add(soups_at_a_time)) < soups;) {
      const std::uint64_t end = std::min(first + soups_at_a_time, soups);
      for (std::uint64_t i = first; i < end; ++i) tally.add(first_seed + i);
      if (thread + 1 == threads && options.on_progress &&
          !options.on_progress(static_cast<double>(end) / static_cast<double>(soups))) {
        going = false;
      }
    }
    tally.finish();
    const std::lock_guard lock(mutex);
    tally.add_to(result, entries);
  });

  result.soups = std::min(next.load(), soups);
  const detail::RuleGeometry geometry(options.rule);
  for (auto& [code, entry] : entries) {
    Object& object = entry.object;
    std::pair<std::int64_t, std::int64_t> least{INT64_MAX, 0};  // Whichever way the first one flew.
    for (const detail::Symmetry& way : geometry.symmetries) {
      const Point shift = way({object.dx, object.dy});
      const auto [less, more] = std::minmax({std::abs(shift.x), std::abs(shift.y)});
      least = std::min(least, {more, less});
    }
    std::tie(object.dx, object.dy) = least;
    result.objects.push_back(std::move(entry));
  }
  std::ranges::stable_sort(result.objects, std::greater(), &Census::Entry::count);
  keep_the_first(result.longest, outlives);
  keep_the_first(result.given_up, comes_first);
  return result;
}

}  // namespace simdlife
