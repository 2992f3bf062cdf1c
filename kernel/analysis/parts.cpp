// Taking a cycle apart. An island is cells that touch, in one generation or from one to the next.
// So each live cell's whole past is in its own island, and an island that runs alone can only go
// wrong by bringing to life a cell that the others kept dead. Islands are merged until none does.
#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <set>
#include <tuple>

#include "analysis/shape.hpp"
#include "core/table_circuit.hpp"

namespace simdlife::detail {
namespace {

// A dead cell's block in which islands meet: each island, and its bits of the rule's table.
struct Meeting {
  std::vector<std::pair<std::size_t, unsigned>> islands;
  bool odd;

  friend bool operator<(const Meeting& a, const Meeting& b) {
    if (a.islands.size() != b.islands.size()) return a.islands.size() < b.islands.size();
    return std::tie(a.odd, a.islands) < std::tie(b.odd, b.islands);
  }
};

class Splitter {
 public:
  Splitter(const Cycle& whole, const Rule& rule) : whole_(whole), table_(rule.table()) {
    const bool b0 = table_[0];
    for (const bool odd : {false, true})
      background_[odd ? 1 : 0] = b0 && (odd || !alternates(rule));
    for (const Points& phase : whole.phases) firsts_.push_back(firsts_.back() + phase.size());
    islands_.reset(firsts_.back());
  }

  std::vector<Cycle> split() {
    for (std::size_t t = 0; t < period(); ++t) join_islands(t);
    for (std::size_t t = 0; t < period(); ++t) find_meetings(t);
    Groups groups(numbers_.size());
    Groups best = groups;
    search(groups, 0, best);

    std::vector<Cycle> parts;
    std::map<std::size_t, std::size_t> part_of;
    std::vector<std::size_t> island_of(numbers_.size());
    for (const auto& [island, number] : numbers_) island_of[number] = island;
    for (const auto& [island, number] : numbers_)
      islands_.merge(island, island_of[best.of(number)]);
    for (std::size_t t = 0; t < period(); ++t) {
      for (std::size_t i = 0; i < whole_.phases[t].size(); ++i) {
        const auto [part, is_new] = part_of.emplace(islands_.of(firsts_[t] + i), parts.size());
        if (is_new) parts.push_back({std::vector<Points>(period()), whole_.shift});
        parts[part->second].phases[t].push_back(whole_.phases[t][i]);
      }
    }
    return parts;
  }

 private:
  [[nodiscard]] std::size_t period() const { return whole_.phases.size(); }

  // Visits the number and the place of each cell of a phase within `reach` of `middle`.
  template <class Visit>
  void for_each_near(std::size_t t, Point middle, std::int64_t reach, Visit visit) const {
    constexpr std::ptrdiff_t few = 12;
    const Points& cells = whole_.phases[t];
    auto at = std::ranges::lower_bound(cells, middle - Point{reach, reach}, reads_before);
    while (at != cells.end() && at->y <= middle.y + reach) {
      if (std::abs(at->x - middle.x) <= reach) {
        visit(firsts_[t] + static_cast<std::size_t>(at - cells.begin()), *at);
      } else if (cells.end() - at > few && at[few].y == at->y) {  // A long row is searched.
        const Point next{middle.x - reach, at->x < middle.x ? at->y : at->y + 1};
        at = std::ranges::lower_bound(at, cells.end(), next, reads_before) - 1;
      }
      ++at;
    }
  }

  // After the last phase comes the first, moved.
  void join_islands(std::size_t t) {
    const Point back = t + 1 == period() ? whole_.shift : Point{};
    for (std::size_t i = 0; i < whole_.phases[t].size(); ++i) {
      const auto join = [&](std::size_t other, Point) { islands_.merge(firsts_[t] + i, other); };
      for_each_near(t, whole_.phases[t][i], 1, join);
      if (period() > 1 || back != Point{})
        for_each_near((t + 1) % period(), whole_.phases[t][i] - back, 1, join);
    }
  }

  // The middles of the blocks that hold cells of different islands.
  Points meeting_places(std::size_t t) {
    Points places;
    for (std::size_t i = 0; i < whole_.phases[t].size(); ++i) {
      const Point own = whole_.phases[t][i];
      const std::size_t island = islands_.of(firsts_[t] + i);
      for_each_near(t, own, 2, [&](std::size_t other, Point cell) {
        if (islands_.of(other) >= island) return;
        for (auto y = std::max(own.y, cell.y) - 1; y <= std::min(own.y, cell.y) + 1; ++y) {
          for (auto x = std::max(own.x, cell.x) - 1; x <= std::min(own.x, cell.x) + 1; ++x)
            places.push_back({x, y});
        }
      });
    }
    std::ranges::sort(places, reads_before);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
  }

  void find_meetings(std::size_t t) {
    for (const Point middle : meeting_places(t)) {
      std::map<std::size_t, unsigned> islands;
      for_each_near(t, middle, 1, [&](std::size_t number, Point cell) {
        islands[islands_.of(number)] |= 1U << (4 + middle.x - cell.x + 3 * (middle.y - cell.y));
      });
      Meeting meeting{{}, t % 2 != 0};
      for (const auto& [island, bits] : islands)
        meeting.islands.emplace_back(numbers_.emplace(island, numbers_.size()).first->second, bits);
      meetings_.insert(std::move(meeting));
    }
  }

  // Under B0, cells are those that differ from the background.
  [[nodiscard]] bool gives_life(unsigned bits, bool odd) const {
    return table_[background_[odd ? 1 : 0] ? 511 - bits : bits] != background_[odd ? 0 : 1];
  }

  // The first group that goes wrong alone, and those that might put it right. Meetings of two come
  // first, as they leave no choice.
  std::vector<std::size_t> first_fault(Groups& groups) const {
    for (const Meeting& meeting : meetings_) {
      for (const auto& [island, own] : meeting.islands) {
        std::vector<std::size_t> fault{groups.of(island)};
        unsigned bits = 0;
        for (const auto& [other, theirs] : meeting.islands) {
          if (groups.of(other) == fault[0])
            bits |= theirs;
          else if (std::ranges::count(fault, groups.of(other)) == 0)
            fault.push_back(groups.of(other));
        }
        if (gives_life(bits, meeting.odd)) return fault;
      }
    }
    return {};
  }

  // For the fewest merges. Past a number of tries, the best so far stands.
  // NOLINTNEXTLINE(misc-no-recursion): each call has one group fewer
  void search(Groups& groups, std::size_t merges, Groups& best) {
    constexpr std::size_t most_tries = 2000;
    std::vector<std::size_t> fault;
    for (; merges < fewest_ && (fault = first_fault(groups)).size() == 2; ++merges)
      groups.merge(fault[0], fault[1]);
    if (merges >= fewest_) return;
    if (fault.empty()) {
      best = groups;
      fewest_ = merges;
    }
    for (std::size_t i = 1; i < fault.size() && (i == 1 || ++tries_ < most_tries); ++i) {
      Groups more = groups;
      more.merge(fault[0], fault[i]);
      search(more, merges + 1, best);
    }
  }

  const Cycle& whole_;
  std::bitset<512> table_;
  std::array<bool, 2> background_{};  // In even generations, and in odd.
  std::vector<std::size_t> firsts_{0};
  Groups islands_;
  std::map<std::size_t, std::size_t> numbers_;  // For the islands that meet others.
  std::set<Meeting> meetings_;
  std::size_t fewest_ = SIZE_MAX;
  std::size_t tries_ = 0;
};

}  // namespace

std::vector<Cycle> parts_of(const Cycle& whole, const Rule& rule) {
  return Splitter(whole, rule).split();
}

}  // namespace simdlife::detail
