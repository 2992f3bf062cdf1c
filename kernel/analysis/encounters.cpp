// When clusters of different velocities come within reach. A fleet is the clusters of one velocity.
// Seen from one fleet, another moves along parallel lanes, and only what shares a lane can meet.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "analysis/survey.hpp"

namespace simdlife::detail {
namespace {

std::optional<Spell> encounter(const Cluster& a, const Cluster& b) {
  const Point velocity = drift(a.kind->cycle, b.kind->cycle);
  const auto periods = static_cast<double>(a.kind->cycle.period() * b.kind->cycle.period());
  const Box own = a.reach();
  const Box other = b.reach();
  Spell spell{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  for (std::int64_t Point::*axis : {&Point::x, &Point::y}) {
    // How far `a` moves to come within reach, and to leave it. The slack covers all rounding.
    const auto gap = [](std::int64_t from, std::int64_t to, double more) {
      const double cells = (from < 0) == (to < 0)
                               ? static_cast<double>(to - from)
                               : static_cast<double>(to) - static_cast<double>(from);
      return cells + more * (within_reach + 1e-3 + 1e-14 * std::abs(cells));
    };
    const double least = gap(own.last.*axis, other.first.*axis, -1);
    const double most = gap(own.first.*axis, other.last.*axis, 1);
    if (velocity.*axis == 0) {
      if (least > 0 || most < 0) return std::nullopt;
      continue;
    }
    const double pace = periods / static_cast<double>(velocity.*axis);
    spell = {std::max(spell.first, std::min(least * pace, most * pace)),
             std::min(spell.last, std::max(least * pace, most * pace))};
  }
  if (spell.first > spell.last) return std::nullopt;
  return spell;
}

// The lanes that a cluster covers, from left to right, and from top to bottom its place along them,
// in generations. It is widened by half the reach, and by more than `encounter`'s slack.
class Lanes {
 public:
  Lanes(const Cycle& a, const Cycle& b) {
    const Point velocity = drift(a, b);
    const auto fastest = static_cast<double>(std::max(std::abs(velocity.x), std::abs(velocity.y)));
    x_ = static_cast<double>(velocity.x) / fastest;
    y_ = static_cast<double>(velocity.y) / fastest;
    pace_ = static_cast<double>(a.period() * b.period()) / fastest / (x_ * x_ + y_ * y_);
  }

  [[nodiscard]] Extent of(const Cluster& cluster) const {
    const Extent box = extent_of(cluster.reach());
    const double x = (box.left + box.right) / 2;
    const double y = (box.top + box.bottom) / 2;
    const double width = box.right - x;
    const double height = box.bottom - y;
    const double more =
        0.5 * within_reach + 1e-2 + 4e-14 * (std::abs(x) + std::abs(y) + width + height);
    const double lane = x * y_ - y * x_;
    const double place = x * x_ + y * y_;
    const double aside = (width + more) * std::abs(y_) + (height + more) * std::abs(x_);
    const double ahead = (width + more) * std::abs(x_) + (height + more) * std::abs(y_);
    return {lane - aside, lane + aside, (place - ahead) * pace_, (place + ahead) * pace_};
  }

 private:
  double x_;
  double y_;
  double pace_;
};

}  // namespace

void Surveyor::for_each_encounter(Spell within, const std::function<double(Spell)>& visit) {
  const auto cycle = [this](std::size_t i) -> const Cycle& { return clusters_[i].kind->cycle; };
  const auto slower = [&](std::size_t a, std::size_t b) {
    return reads_before(drift(cycle(a), cycle(b)), Point{});
  };
  order_.resize(clusters_.size());
  std::iota(order_.begin(), order_.end(), std::size_t{0});
  const auto rests = [&](std::size_t i) { return !clusters_[i].moves(); };
  const std::span all(order_);
  const std::span ships(std::partition(all.begin(), all.end(), rests), all.end());
  if (ships.empty()) return;
  std::ranges::sort(ships, slower);
  std::vector<std::span<const std::size_t>> fleets{{all.begin(), ships.begin()}};
  for (auto first = ships.begin(); first != ships.end();) {
    const auto end = std::upper_bound(first, ships.end(), *first, slower);
    fleets.emplace_back(std::exchange(first, end), end);
  }
  std::ranges::sort(fleets, {}, [](auto fleet) { return fleet.size(); });

  for (std::size_t i = 0; i < fleets.size(); ++i) {
    const auto smaller = fleets[i];
    for (std::size_t j = i + 1; j < fleets.size() && !smaller.empty(); ++j) {
      const Lanes lanes(cycle(fleets[j][0]), cycle(smaller[0]));
      index_.build(smaller.size(), [&](std::size_t k) { return lanes.of(clusters_[smaller[k]]); });
      for (const std::size_t a : fleets[j]) {
        const Extent own = lanes.of(clusters_[a]);
        Extent path{own.left, own.right, own.top + within.first, own.bottom + within.last};
        index_.for_each_in(path, [&](std::size_t k) {
          const std::optional<Spell> spell = encounter(clusters_[a], clusters_[smaller[k]]);
          if (!spell || spell->last < within.first || spell->first > within.last) return;
          within.first = visit(*spell);
          path.top = own.top + within.first;
        });
      }
    }
  }
}

double Surveyor::last_encounter() {
  double last = -1;
  for_each_encounter({last, std::numeric_limits<double>::infinity()},
                     [&](Spell spell) { return last = spell.last; });
  return last;
}

}  // namespace simdlife::detail
