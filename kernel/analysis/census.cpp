// Threads take soups a few at a time, in order, and finish those that they have taken. So the soups
// that have run are always the first so many, and each sum is the same in any order.
#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <stdexcept>
#include <tuple>

#include "analysis/settling.hpp"
#include "core/arithmetic.hpp"
#include "core/parallel.hpp"
#include "core/setup.hpp"

namespace simdlife {
namespace {

constexpr std::size_t soup_side = 16;
constexpr std::size_t soups_listed = 10;
constexpr double cells_of_a_puffer = 1000;

bool outlives(const Census::Soup& a, const Census::Soup& b) {
  return std::tie(b.lifespan, a.seed) < std::tie(a.lifespan, b.seed);
}

template <class Item, class Before>
void keep_the_first(std::vector<Item>& items, Before before) {
  std::ranges::sort(items, before);
  items.resize(std::min(items.size(), soups_listed));
}

// One thread's soups. Their seeds grow.
class Tally {
 public:
  explicit Tally(const Options& options) : settler_(options, cells_of_a_puffer) {}

  void run(std::uint64_t seed) {
    fill_random(soup_, 0.5, seed);
    plane_ = fresh();
    const auto advance = [this](Plane& plane, std::int64_t generations) {
      evolve(plane, generations, settler_.quiet());
      constexpr std::size_t cells_a_byte = 2;  // At the most; this is quicker to ask.
      return plane.memory() * cells_a_byte <= Census::most_cells ||
             population(plane) <= Census::most_cells;
    };
    std::int64_t lifespan = -1;
    if (settler_.find_ash(plane_, Census::most_generations, advance)) {
      // Going back costs more than the soup did, so it is only for those that may be listed.
      lifespan = settler_.surveyed_at();
      if (longest_.size() < soups_listed || lifespan > longest_.back().lifespan) {
        Plane first = fresh();
        settler_.go_to_first_ash(first);
        lifespan = first.generation();
      }
    }
    if (lifespan < 0 || lifespan > Census::most_generations) {
      if (++unsettled_ <= soups_listed) unsettled_seeds_.push_back(seed);
      return;
    }
    if (longest_.size() < soups_listed || lifespan > longest_.back().lifespan) {
      longest_.push_back({seed, lifespan});
      keep_the_first(longest_, outlives);
    }
    for (const detail::Cluster& cluster : settler_.surveyor().clusters()) {
      for (const detail::Kind::Part& part : settler_.surveyor().parts(cluster)) {
        Census::Entry& entry = entries_[part.object.code];
        if (entry.count++ == 0) entry = {part.object, 1, seed};
      }
    }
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
    census.unsettled_seeds.insert(census.unsettled_seeds.end(), unsettled_seeds_.begin(),
                                  unsettled_seeds_.end());
  }

 private:
  [[nodiscard]] Plane fresh() const {
    Plane plane;
    plane.paste(soup_, {6, 6});  // In the middle of a tile.
    return plane;
  }

  detail::Settler settler_;
  Board soup_{soup_side, soup_side};
  Plane plane_;
  std::unordered_map<std::string, Census::Entry> entries_;
  std::vector<Census::Soup> longest_;
  std::uint64_t unsettled_ = 0;
  std::vector<std::uint64_t> unsettled_seeds_;
};

}  // namespace

Census census(std::uint64_t soups, std::uint64_t seed, const Options& options) {
  constexpr std::uint64_t most_soups = std::uint64_t{1} << 52;  // So that a seed fits a double.
  constexpr std::uint64_t soups_at_a_time = 4;
  if (soups > most_soups) throw std::invalid_argument("a census takes at most 2^52 soups");
  const std::size_t threads = detail::Setup(options).threads_for(static_cast<double>(soups), 16);
  Options alone = options;
  alone.threads = 1;
  alone.algorithm = Algorithm::tiles;
  Plane none;
  evolve(none, 0, alone);  // Checks the options.

  const std::uint64_t first_seed = detail::mix_bits(seed) % most_soups;
  Census result;
  std::map<std::string, Census::Entry> entries;
  std::atomic<std::uint64_t> next = 0;
  std::atomic<bool> going = true;
  std::mutex mutex;
  std::exception_ptr error;
  detail::in_parallel(threads, [&](std::size_t thread) {
    try {
      Tally tally(alone);
      for (std::uint64_t first = 0; going && (first = next.fetch_add(soups_at_a_time)) < soups;) {
        const std::uint64_t end = std::min(first + soups_at_a_time, soups);
        for (std::uint64_t i = first; i < end; ++i) tally.run(first_seed + i);
        if (thread + 1 == threads && options.on_progress &&
            !options.on_progress(static_cast<double>(end) / static_cast<double>(soups))) {
          going = false;
        }
      }
      const std::lock_guard lock(mutex);
      tally.add_to(result, entries);
    } catch (...) {
      going = false;
      const std::lock_guard lock(mutex);
      error = std::current_exception();
    }
  });
  if (error) std::rethrow_exception(error);

  result.soups = std::min(next.load(), soups);
  for (auto& [code, entry] : entries) {
    Object& object = entry.object;
    std::tie(object.dy, object.dx) = std::pair<std::int64_t, std::int64_t>(
        std::minmax({std::abs(object.dx), std::abs(object.dy)}));
    result.objects.push_back(std::move(entry));
  }
  std::ranges::stable_sort(result.objects, std::greater(), &Census::Entry::count);
  keep_the_first(result.longest, outlives);
  keep_the_first(result.unsettled_seeds, std::less());
  return result;
}

}  // namespace simdlife
