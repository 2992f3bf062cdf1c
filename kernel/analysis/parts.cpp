// Taking a cycle apart. An island is cells that are neighbours under the rule, in one generation or
// from one to the next. So each live cell's whole past is in its own island, and an island that
// runs alone can only go wrong by bringing to life a cell that the others kept dead. Islands are
// merged until none does.
#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/shape.hpp"
#include "rules/table_circuit.hpp"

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
  Splitter(const Cycle& whole, const RuleGeometry& geometry, Pulse& pulse)
      : whole_(whole), geometry_(geometry), pulse_(pulse), table_(geometry.rule.table()) {
    const bool b0 = table_[0];
    for (const bool odd : {false, true})
      background_[odd ? 1 : 0] = b0 && (odd || !alternates(geometry.rule));
    for (const Points& phase : whole.phases) firsts_.push_back(firsts_.back() + phase.size());
    islands_.reset(firsts_.back());
  }

  std::vector<Cycle> split() {
    for (std::size_t t = 0; t < period(); ++t) join_islands(t);
    for (std::size_t t = 0; t < period(); ++t) find_meetings(t);
    for (std::vector<Meeting>& tangle : tangles()) resolve(tangle);

    std::vector<Cycle> parts;
    std::map<std::size_t, std::size_t> part_of;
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
    pulse_.add(1);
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
      const Point own = whole_.phases[t][i];
      for_each_near(t, own, 1, [&](std::size_t other, Point cell) {
        if (geometry_.counts(own - cell)) islands_.merge(firsts_[t] + i, other);
      });
      if (period() == 1 && back == Point{}) continue;
      for_each_near((t + 1) % period(), own - back, 1, [&](std::size_t other, Point cell) {
        if (geometry_.counts(own - back - cell)) islands_.merge(firsts_[t] + i, other);
      });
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
        if (geometry_.counts(cell - middle))
          islands[islands_.of(number)] |= bit_of_neighbour(cell - middle);
      });
      if (islands.size() < 2) continue;
      Meeting meeting{{}, t % 2 != 0};
      for (const auto& [island, bits] : islands) {
        const auto [known, is_new] = numbers_.emplace(island, numbers_.size());
        if (is_new) numbered_.push_back(island);
        meeting.islands.emplace_back(known->second, bits);
      }
      meetings_.insert(std::move(meeting));
    }
  }

  // Under B0, cells are those that differ from the background.
  [[nodiscard]] bool gives_life(unsigned bits, bool odd) const {
    return table_[background_[odd ? 1 : 0] ? 511 - bits : bits] != background_[odd ? 0 : 1];
  }

  // The first group that goes wrong alone, and those that might put it right.
  std::vector<std::size_t> fault_in(const Meeting& meeting, Partition& groups) const {
    pulse_.add(1);
    for (const auto& [island, own] : meeting.islands) {
      std::vector<std::size_t> fault{groups.of(island)};
      unsigned bits = 0;
      for (const auto& [other, theirs] : meeting.islands) {
        if (groups.of(other) == fault[0])
          bits |= theirs;
        else if (std::ranges::count(fault, groups.of(other)) == 0)
          fault.push_back(groups.of(other));
      }
      if (fault.size() > 1 && gives_life(bits, meeting.odd)) return fault;
    }
    return {};
  }

  std::vector<std::size_t> first_fault(std::span<const Meeting> tangle, Partition& groups) const {
    for (const Meeting& meeting : tangle) {
      if (auto fault = fault_in(meeting, groups); !fault.empty()) return fault;
    }
    return {};
  }

  // Meetings of two come first, and are settled here, as they leave no choice. The rest are listed
  // in tangles that share no island, so that each can be searched alone.
  std::vector<std::vector<Meeting>> tangles() {
    std::vector<Meeting> open;
    Partition linked(numbered_.size());
    for (Meeting meeting : meetings_) {
      const std::size_t first = meeting.islands[0].first;
      const std::size_t last = meeting.islands.back().first;
      if (meeting.islands.size() > 2) {
        for (const auto& [number, bits] : meeting.islands) linked.merge(first, number);
        open.push_back(std::move(meeting));
      } else if (gives_life(meeting.islands[0].second, meeting.odd) ||
                 gives_life(meeting.islands[1].second, meeting.odd)) {
        linked.merge(first, last);
        islands_.merge(numbered_[first], numbered_[last]);
      }
    }
    std::vector<std::vector<Meeting>> all(numbered_.size());
    for (Meeting& meeting : open)
      all[linked.of(meeting.islands[0].first)].push_back(std::move(meeting));
    std::erase_if(all, [](const auto& tangle) { return tangle.empty(); });
    return all;
  }

  void resolve(std::vector<Meeting>& tangle) {
    // A search costs the square of the meetings. In a larger tangle each first choice stands.
    constexpr std::size_t most_meetings_searched = 256;
    std::map<std::size_t, std::size_t> own_numbers;
    std::vector<std::size_t> islands;
    for (Meeting& meeting : tangle) {
      for (auto& [number, bits] : meeting.islands) {
        const auto [known, is_new] =
            own_numbers.emplace(islands_.of(numbered_[number]), islands.size());
        if (is_new) islands.push_back(known->first);
        number = known->second;
      }
    }
    Partition best(islands.size());
    if (tangle.size() <= most_meetings_searched) {
      Partition groups = best;
      fewest_ = SIZE_MAX;
      tries_ = 0;
      search(tangle, groups, 0, best);
    } else {
      // A merge may upset a meeting that was passed, so the sweeps go to and fro.
      for (bool again = true; std::exchange(again, false); std::ranges::reverse(tangle)) {
        for (const Meeting& meeting : tangle) {
          if (const auto fault = fault_in(meeting, best); !fault.empty())
            again = best.merge(fault[0], fault[1]);
        }
      }
    }
    for (std::size_t i = 0; i < islands.size(); ++i)
      islands_.merge(islands[i], islands[best.of(i)]);
  }

  // For the fewest merges. Past a number of tries, the best so far stands.
  // NOLINTNEXTLINE(misc-no-recursion): each call has one group fewer
  void search(std::span<const Meeting> tangle, Partition& groups, std::size_t merges,
              Partition& best) {
    constexpr std::size_t most_tries = 2000;
    std::vector<std::size_t> fault;
    for (; merges < fewest_ && (fault = first_fault(tangle, groups)).size() == 2; ++merges)
      groups.merge(fault[0], fault[1]);
    if (merges >= fewest_) return;
    if (fault.empty()) {
      best = groups;
      fewest_ = merges;
    }
    for (std::size_t i = 1; i < fault.size() && (i == 1 || ++tries_ < most_tries); ++i) {
      Partition more = groups;
      more.merge(fault[0], fault[i]);
      search(tangle, more, merges + 1, best);
    }
  }

  const Cycle& whole_;
  const RuleGeometry& geometry_;
  Pulse& pulse_;
  std::bitset<512> table_;
  std::array<bool, 2> background_{};  // In even generations, and in odd.
  std::vector<std::size_t> firsts_{0};
  Partition islands_;
  std::map<std::size_t, std::size_t> numbers_;  // For the islands that meet others.
  std::vector<std::size_t> numbered_;           // Those islands.
  std::set<Meeting> meetings_;
  std::size_t fewest_ = SIZE_MAX;
  std::size_t tries_ = 0;
};

}  // namespace

std::vector<Cycle> parts_of(const Cycle& whole, const RuleGeometry& geometry, Pulse& pulse) {
  return Splitter(whole, geometry, pulse).split();
}

}  // namespace simdlife::detail
