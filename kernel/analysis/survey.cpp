#include "analysis/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/arithmetic.hpp"

namespace simdlife::detail {
namespace {

std::int64_t divide_down(std::int64_t value, std::int64_t unit) {
  return value / unit - (value % unit < 0 ? 1 : 0);
}

bool are_near(const Box& a, const Box& b, std::int64_t distance) {
  return a.first.x - distance <= b.last.x && b.first.x - distance <= a.last.x &&
         a.first.y - distance <= b.last.y && b.first.y - distance <= a.last.y;
}

Box reach_of(const Cycle& cycle) {
  Box reach{};
  for (std::int64_t t = 0; t < cycle.period(); ++t) {
    const Box box = box_of(cycle.phases[static_cast<std::size_t>(t)]);
    const auto moved = [&](std::int64_t sign) {
      return Point{sign * divide_down(sign * t * cycle.shift.x, cycle.period()),
                   sign * divide_down(sign * t * cycle.shift.y, cycle.period())};
    };
    reach = joined(reach, {box.first - moved(-1), box.last - moved(1)});
  }
  return reach;
}

}  // namespace

void Cluster::add_cells(const Cycle& cycle, std::int64_t later, Points& cells) const {
  const std::int64_t laps = divide_down(later, cycle.period());
  const Point offset = place + Point{laps * cycle.shift.x, laps * cycle.shift.y};
  for (const Point cell : cycle.phases[static_cast<std::size_t>(later - laps * cycle.period())])
    cells.push_back(cell + offset);
}

void Surveyor::read(const Plane& plane) {
  runs_.clear();
  plane.for_each_run([this](Run run) { runs_.push_back(run); });
  pulse_.add(runs_.size());
}

// Lists the groups, each with its runs together and counted from its first.
void Surveyor::gather() {
  members_.clear();
  places_.resize(runs_.size());
  for (std::size_t i = 0; i < runs_.size(); ++i) {
    const Run& run = runs_[i];
    const Box box{{run.x, run.y}, {run.x + run.length - 1, run.y}};
    const std::size_t leader = groups_.of(i);
    if (leader == i) members_.push_back({i, 0, 0, box});
    places_[i] = leader == i ? members_.size() - 1 : places_[leader];
    Member& member = members_[places_[i]];
    member.box = joined(member.box, box);
    ++member.count;
  }
  std::size_t first = 0;
  for (Member& member : members_) {
    member.first = first;
    first += std::exchange(member.count, 0);
  }
  sorted_.resize(runs_.size());
  for (std::size_t i = 0; i < runs_.size(); ++i) {
    Member& member = members_[places_[i]];
    const Run& leader = runs_[member.leader];
    sorted_[member.first + member.count++] = {runs_[i].x - leader.x, runs_[i].y - leader.y,
                                              runs_[i].length};
  }
}

std::shared_ptr<Kind> Surveyor::kind_of(std::span<const Run> runs, std::int64_t longest) {
  constexpr std::size_t most_cells_known = 1 << 19;
  std::uint64_t hash = 0;
  std::size_t cells = 0;
  for (const Run& run : runs) {
    hash = (hash + static_cast<std::uint64_t>(run.x) + (static_cast<std::uint64_t>(run.y) << 12) +
            (static_cast<std::uint64_t>(run.length) << 24)) *
           golden_key;
    cells += static_cast<std::size_t>(run.length);
  }
  pulse_.add(runs.size());
  for (auto [known, end] = kinds_.equal_range(hash); known != end; ++known) {
    const Kind& kind = *known->second;
    if (!std::ranges::equal(runs, kind.runs)) continue;
    // The answer must not depend on what happens to be known.
    if (kind.tried == 0) return kind.cycle.period() <= longest ? known->second : nullptr;
    if (kind.tried >= longest) return nullptr;
    kinds_.erase(known);
    break;
  }
  Kind kind{{runs.begin(), runs.end()}, {}, {}, longest};
  try {
    if (std::optional<Cycle> cycle = cycle_of(runs, longest, options_, pulse_)) {
      kind.reach = reach_of(kind.cycle = std::move(*cycle));
      kind.tried = 0;
    }
  } catch (const std::out_of_range&) {  // It is as wide as half the plane.
  }
  if (cells_known_ > most_cells_known) {
    kinds_.clear();
    objects_.clear();
    cells_known_ = 0;
  }
  cells_known_ += cells * std::max<std::size_t>(kind.cycle.phases.size(), 1) + 32;
  const auto& kept = kinds_.emplace(hash, std::make_shared<Kind>(std::move(kind)))->second;
  return kept->tried == 0 ? kept : nullptr;
}

// A cluster with no cycle may be one side of an oscillator, or a spark of a ship.
bool Surveyor::widen(std::size_t stuck, std::int64_t distance) {
  bool grown = false;
  index_.for_each_in(extent_of(members_[stuck].box, distance), [&](std::size_t other) {
    if (are_near(members_[stuck].box, members_[other].box, distance))
      grown |= groups_.merge(members_[stuck].leader, members_[other].leader);
  });
  return grown;
}

// For two of one velocity. Most whose boxes are within reach have no cells that are, and each would
// make a new kind. Large ones are taken to touch.
bool Surveyor::may_touch(const Cluster& a, const Cluster& b) {
  constexpr std::size_t most_pairs = 4096;
  const Cycle& first = a.kind->cycle;
  const Cycle& second = b.kind->cycle;
  const std::int64_t period = std::lcm(first.period(), second.period());
  std::size_t pairs = 0;
  for (std::int64_t t = 0; t < period; ++t) {
    cells_.clear();
    a.add_cells(first, t, cells_);
    const std::size_t own = cells_.size();
    b.add_cells(second, t, cells_);
    if ((pairs += own * (cells_.size() - own)) > most_pairs) return true;
    for (const Point one : std::span(cells_).first(own)) {
      for (const Point other : std::span(cells_).subspan(own)) {
        if (are_near({one, one}, {other, other}, within_reach)) return true;
      }
    }
  }
  return false;
}

// Clusters of one velocity that are within reach stay so, and must be judged as one. Returns
// whether there were any.
bool Surveyor::merge_companions() {
  index_.build(clusters_.size(),
               [this](std::size_t i) { return extent_of(clusters_[i].reach(), within_reach / 2); });
  bool merged = false;
  index_.for_each_pair([&](std::size_t a, std::size_t b) {
    if (are_near(clusters_[a].reach(), clusters_[b].reach(), within_reach) &&
        drift(clusters_[a].kind->cycle, clusters_[b].kind->cycle) == Point{} &&
        may_touch(clusters_[a], clusters_[b])) {
      merged |= groups_.merge(members_[a].leader, members_[b].leader);
    }
  });
  return merged;
}

bool Surveyor::survey(const Plane& plane, std::int64_t longest) {
  read(plane);
  return survey_runs(longest);
}

bool Surveyor::survey(std::span<const Run> runs, std::int64_t longest) {
  runs_.assign(runs.begin(), runs.end());
  return survey_runs(longest);
}

bool Surveyor::survey_runs(std::int64_t longest) {
  constexpr int most_widenings = 12;
  groups_.reset(runs_.size());
  group_runs(runs_, groups_);
  // A quick survey looks only for the sparks of small objects.
  const std::int64_t farthest = std::clamp<std::int64_t>(longest / 4, 4, 64);
  std::vector<int> widenings;  // By run.
  for (bool again = true; again;) {
    gather();
    clusters_.clear();
    again = false;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Member& member = members_[i];
      if (!widenings.empty() && widenings[groups_.of(member.leader)] < 0) continue;
      const Run& leader = runs_[member.leader];
      clusters_.push_back(
          {kind_of({&sorted_[member.first], member.count}, longest), {leader.x, leader.y}});
      if (clusters_.back().kind) continue;
      if (!again)
        index_.build(members_.size(), [this](std::size_t k) { return extent_of(members_[k].box); });
      widenings.resize(runs_.size());
      const int before = widenings[member.leader];
      std::int64_t distance = 4;
      while (distance <= farthest && !widen(i, distance)) distance *= 2;
      if (distance > farthest || before >= std::min<std::int64_t>(most_widenings, farthest / 4))
        return false;
      widenings[groups_.of(member.leader)] = -(before + 1);  // Negative until the next round.
      again = true;
    }
    for (int& count : widenings) count = std::abs(count);
    again = again || merge_companions();
  }
  return true;
}

bool Surveyor::survey_as_one(const Plane& plane, std::int64_t longest) {
  read(plane);
  clusters_.clear();
  if (runs_.empty()) return true;
  groups_.reset(runs_.size());
  for (std::size_t i = 0; i < runs_.size(); ++i) groups_.merge(0, i);
  gather();
  clusters_.push_back({kind_of(sorted_, longest), {runs_[0].x, runs_[0].y}});
  return clusters_[0].kind != nullptr;
}

const std::vector<Kind::Part>& Surveyor::parts(const Cluster& cluster) {
  Kind& kind = *cluster.kind;
  if (kind.parts.empty()) {
    std::vector<Kind::Part> parts;
    for (Cycle& cycle : parts_of(kind.cycle, geometry_, pulse_)) {
      std::vector<std::int64_t> shape;
      for (const Point cell : cycle.phases[0])
        shape.insert(shape.end(), {cell.x - cycle.phases[0][0].x, cell.y - cycle.phases[0][0].y});
      auto known = objects_.find(shape);
      if (known == objects_.end())
        known = objects_.emplace(std::move(shape), describe(cycle, geometry_, pulse_)).first;
      parts.push_back({std::move(cycle), known->second});
    }
    kind.parts = std::move(parts);
  }
  return kind.parts;
}

}  // namespace simdlife::detail
