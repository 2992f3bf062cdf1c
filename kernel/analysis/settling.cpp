#include "analysis/settling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "analysis/board_settling.hpp"
#include "base/progress.hpp"
#include "rules/table_circuit.hpp"
#include "setup/setup.hpp"

namespace simdlife {
namespace detail {
namespace {

// The population is compared at multiples of this, which the commonest periods divide.
constexpr std::int64_t beat = 12;
constexpr std::int64_t least_beats = 4;

// A quick survey follows a steady population. Thorough ones are for the other periods.
constexpr std::int64_t quick_period = 16;
constexpr std::int64_t first_thorough_survey = 1024;

constexpr int most_late_tries = 8;
constexpr double bytes_a_surveyed_cell = 160;

// The default limit on cells. The known methuselahs peak at some thousands, and a large soup at a
// few times its start. Guns and puffers add a few cells a generation, and are cheap to run.
double usual_most_cells(double at_start, std::int64_t age) {
  constexpr double for_any_pattern = 250'000;
  constexpr double for_a_cell_at_the_start = 16;
  constexpr double for_a_generation = 16;
  return for_any_pattern + for_a_cell_at_the_start * at_start +
         for_a_generation * static_cast<double>(age);
}

}  // namespace

Settler::Settler(const Options& options, double many_cells)
    : quiet_(options), surveyor_(quiet_, pulse_), many_cells_(many_cells) {
  quiet_.on_progress = nullptr;
  quiet_.memory_limit = memory_limit_or_default(options.memory_limit);
  watched_ = quiet_;
}

void Settler::watch(std::function<bool()> goes_on) {
  pulse_.ask = std::move(goes_on);
  watched_.on_progress = [this](double) { return pulse_.ask(); };
}

void Settler::run(Plane& plane, std::int64_t generations) {
  if (evolve(plane, generations, watched_) != generations) throw SearchStopped{};
}

bool Settler::survey(const Plane& plane, std::int64_t longest, bool as_one) {
  if (plane.bounds()) {
    throw std::invalid_argument(
        "objects are told apart on the infinite plane, and not within bounds");
  }
  const Count cells = exact_population(plane);
  if (static_cast<double>(cells) * bytes_a_surveyed_cell >
      static_cast<double>(quiet_.memory_limit)) {
    throw std::length_error("a search for ash among " + to_string(cells) +
                            " cells needs more than the memory limit of " +
                            std::to_string(quiet_.memory_limit) + " bytes");
  }
  last_ = {plane.generation(), longest, as_one};
  return as_one ? surveyor_.survey_as_one(plane, longest) : surveyor_.survey(plane, longest);
}

bool Settler::is_ash(std::span<const Run> runs, std::int64_t generation) {
  last_ = {generation, quick_period, false};
  return surveyor_.survey(runs, quick_period) && surveyor_.last_encounter() < 0;
}

bool Settler::find_ash(Plane& plane, std::int64_t most, const Advance& advance) {
  const std::int64_t start = plane.generation();
  const auto age = [&] { return plane.generation() - start; };
  const auto go = [&](std::int64_t generations) {
    return generations <= INT64_MAX - plane.generation() && advance(plane, generations);
  };
  const auto count = [&] { return cells_ = static_cast<double>(exact_population(plane)); };
  double cells = count();
  if (alternates(quiet_.rule) && start % 2 != 0 && !go(1)) return false;

  std::int64_t thorough_at = first_thorough_survey;
  std::int64_t pause = 0;  // Until ships have passed what is near their way.
  std::array<double, 24> recent{};
  std::size_t looks = 0;
  int late_tries = 0;
  int late_growths = 0;
  int spreads = 0;
  std::int64_t longest_side = 0;
  while (late_tries < most_late_tries && late_growths < 4) {
    const double before = cells;
    if (!go(std::max({least_beats, age() / 16 / beat, pause / beat + 1}) * beat)) return false;
    cells = count();
    pause = 0;
    const bool late = age() >= most;
    // An oscillator's populations come round again, and those of chaos seldom do.
    const bool familiar = std::ranges::count(recent, cells) >= 3;
    recent[looks++ % recent.size()] = cells;
    if (!late && (age() < thorough_at || !familiar)) {
      if (cells != before) continue;
      if (!go(beat)) return false;
      cells = count();
      if (cells == before && survey(plane, quick_period, false) && surveyor_.last_encounter() < 0)
        return true;
      continue;
    }
    thorough_at = age() + std::min(age(), INT64_MAX - age());
    if (cells > many_cells_ && cells > 1.01 * before) {  // Probably a gun's, and costly.
      late_growths += late ? 1 : 0;
      continue;
    }
    const std::int64_t longest =
        late ? longest_ash_period : std::min(age() / 16, longest_ash_period);
    const bool apart = survey(plane, longest, false);
    const double wait = apart ? surveyor_.last_encounter() : 0;
    if (wait < 0) return true;
    // Ships may go round a loop of reflectors, but then the whole does not keep spreading.
    const Rect box = bounding_box(plane).value_or(Rect{});
    const std::int64_t side = std::max(box.width, box.height);
    spreads = side > longest_side ? spreads + 1 : 0;
    longest_side = std::max(longest_side, side);
    if (spreads < 4 && survey(plane, longest, true)) return true;
    // What has no cycle now may be a ship that is passing an object with a spark, or a phase in
    // which an oscillator's pieces lie nearer to another's than to each other.
    const bool growing =
        cells == std::ranges::max(recent) && cells > before && looks > recent.size();
    late_tries += !late ? 0 : apart || !growing ? 1 : most_late_tries / 2;
    if (apart && late) pause = static_cast<std::int64_t>(std::min(wait + 1, 0x1p62));
  }
  return false;
}

bool Settler::is_as_surveyed(const Plane& plane) {
  Points cells;
  for (const Cluster& cluster : surveyor_.clusters())
    cluster.add_cells(cluster.kind->cycle, plane.generation() - last_.generation, cells);
  pulse_.add(cells.size());
  if (exact_population(plane) != cells.size()) return false;
  std::ranges::sort(cells, reads_before);
  return cells == cells_of(plane);
}

// The clusters can be run backwards, and the ash begins where the plane last differs from that.
// Once the two agree they go on doing so, unless clusters are within reach: a ship may pass an
// object with a spark, and leave it as it was. So those generations are looked at one by one.
void Settler::go_to_first_ash(Plane& plane) {
  const auto at = [this](Plane later, std::int64_t generation) {
    run(later, generation - later.generation());
    return later;
  };
  if (!is_as_surveyed(plane)) {
    for (std::int64_t ash = last_.generation; ash - plane.generation() > 1;) {
      Plane middle = at(plane, plane.generation() + (ash - plane.generation()) / 2);
      if (is_as_surveyed(middle))
        ash = middle.generation();
      else
        plane = std::move(middle);
    }
    run(plane, 1);
  }
  const std::int64_t earliest = plane.generation() - last_.generation;
  const auto generation = [&](double later) {
    return last_.generation +
           (later < static_cast<double>(earliest)
                ? earliest
                : std::max<std::int64_t>(std::llround(std::min(later, 0.0)), earliest));
  };
  std::set<std::pair<std::int64_t, std::int64_t>> spells;  // Many ships share each.
  const Spell since{static_cast<double>(earliest) - 2, 0};
  surveyor_.for_each_encounter(since, [&](Spell spell) {
    spells.emplace(generation(spell.first - 1), generation(spell.last + 2));
    return since.first;
  });
  std::optional<Plane> walker;
  bool differs = false;
  for (const auto& [first, last] : spells) {
    if (last <= plane.generation()) continue;
    if (!walker) walker = plane;
    run(*walker, std::max<std::int64_t>(first - walker->generation(), 0));
    while (walker->generation() < last || differs) {
      run(*walker, 1);
      if (std::exchange(differs, !is_as_surveyed(*walker)) && !differs) plane = *walker;
    }
  }
}

}  // namespace detail

TooManyCells::TooManyCells(std::uint64_t limit)
    : length_error("the pattern has not settled, and has passed the limit of " +
                   std::to_string(limit) + " cells"),
      limit_(limit) {}

std::optional<std::int64_t> evolve_until_settled(Plane& plane, std::int64_t most,
                                                 const Options& options, std::uint64_t most_cells) {
  if (plane.bounds()) return detail::settle_within_bounds(plane, most, options);
  detail::check_generations(most);
  detail::Settler settler(options);
  evolve(plane, 0, settler.quiet());  // Checks the options.
  const std::int64_t start = plane.generation();
  if (start > INT64_MAX - most)
    throw std::invalid_argument("the plane's generation would pass 2^63 - 1");

  Plane first = plane;
  std::optional<Plane> at_most;  // Once the search has gone past it.
  bool stopped = false;
  if (options.on_progress) {
    settler.watch([&] {
      const auto age = static_cast<double>(plane.generation() - start);
      stopped = stopped ||
                !options.on_progress(std::min(age / std::max(static_cast<double>(most), 1.0), 1.0));
      return !stopped;
    });
  }
  const auto at_start = static_cast<double>(exact_population(plane));
  const auto advance = [&](Plane& cells, std::int64_t generations) {
    const std::int64_t done = cells.generation() - start;
    const double limit = most_cells != 0 ? static_cast<double>(most_cells)
                                         : detail::usual_most_cells(at_start, done);
    if (done < most && settler.cells() > limit)
      throw TooManyCells(most_cells != 0 ? most_cells
                                         : static_cast<std::uint64_t>(std::min(limit, 0x1p63)));
    const std::int64_t within = std::clamp<std::int64_t>(most - done, 0, generations);
    settler.run(cells, within);
    if (within == generations || stopped) return !stopped;
    if (!at_most) at_most = cells;
    settler.run(cells, generations - within);
    return !stopped;
  };
  try {
    const bool found = settler.find_ash(plane, most, advance);
    if (found) settler.go_to_first_ash(first);
    if (found && first.generation() - start <= most) {
      plane = std::move(first);
      return plane.generation() - start;
    }
    if (!stopped && !at_most) settler.run(plane, most - (plane.generation() - start));
  } catch (const detail::SearchStopped&) {
    stopped = true;
  } catch (...) {
    if (at_most) plane = std::move(*at_most);
    throw;
  }
  if (at_most) plane = std::move(*at_most);
  return std::nullopt;
}

std::optional<std::vector<Object>> objects(const Plane& plane, const Options& options) try {
  detail::Settler settler(options);
  if (options.on_progress) settler.watch([&] { return options.on_progress(0); });
  Plane copy = plane;
  const auto advance = [&](Plane& cells, std::int64_t generations) {
    settler.run(cells, generations);
    return true;
  };
  if (!settler.find_ash(copy, 0, advance)) return std::nullopt;
  copy = plane;
  settler.go_to_first_ash(copy);
  if (copy.generation() != plane.generation()) return std::nullopt;

  std::vector<Object> found;
  for (const detail::Cluster& cluster : settler.surveyor().clusters()) {
    for (const auto& [cycle, object] : settler.surveyor().parts(cluster))
      cluster.add_cells(cycle, plane.generation() - settler.last_survey().generation,
                        found.emplace_back(object).cells);
  }
  std::ranges::sort(found, detail::reads_before,
                    [](const Object& object) { return object.cells[0]; });
  return found;
} catch (const detail::SearchStopped&) {
  return std::nullopt;
}

std::optional<Object> identify(const Plane& plane, const Options& options) try {
  detail::Settler settler(options);
  if (options.on_progress) settler.watch([&] { return options.on_progress(0); });
  Plane even = plane;
  evolve(even, detail::alternates(options.rule) && plane.generation() % 2 != 0 ? 1 : 0,
         settler.quiet());
  if (!settler.survey(even, detail::longest_ash_period, true) || !settler.is_as_surveyed(plane) ||
      settler.surveyor().clusters().empty()) {
    return std::nullopt;
  }
  Object object = detail::describe(settler.surveyor().clusters()[0].kind->cycle,
                                   detail::RuleGeometry(options.rule), settler.pulse());
  object.cells = detail::cells_of(plane);
  return object;
} catch (const detail::SearchStopped&) {
  return std::nullopt;
}

}  // namespace simdlife
