// Is a pattern ash? It is cut into clusters, each of which must have a cycle of its own, and no two
// of which may ever come within reach. That is a proof: their futures then add up to the whole's.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <unordered_map>

#include "analysis/extent_index.hpp"
#include "analysis/shape.hpp"

namespace simdlife::detail {

inline constexpr std::int64_t longest_ash_period = 4096;

/// What is known of a cluster's shape, whose first cell is at (0, 0).
struct Kind {
  struct Part {
    Cycle cycle;
    Object object;
  };

  std::vector<Run> runs;
  Cycle cycle;
  Box reach;               ///< Its cells are always in this, if it moves smoothly at their speed.
  std::int64_t tried = 0;  ///< Unless it is 0, there is no cycle of up to this period.
  std::vector<Part> parts{};  ///< Empty until `Surveyor::parts` is asked.
};

struct Cluster {
  std::shared_ptr<Kind> kind;
  Point place;

  [[nodiscard]] bool moves() const { return kind->cycle.shift != Point{}; }
  [[nodiscard]] Box reach() const { return {kind->reach.first + place, kind->reach.last + place}; }

  /// The cells of its cycle, or of a part's, so many generations later or earlier.
  void add_cells(const Cycle& cycle, std::int64_t later, Points& cells) const;
};

/// The velocity of `a` as `b` sees it, times both periods.
inline Point drift(const Cycle& a, const Cycle& b) {
  return {a.shift.x * b.period() - b.shift.x * a.period(),
          a.shift.y * b.period() - b.shift.y * a.period()};
}

/// With a margin. Far out it is rounded, but what overlapped still does.
inline Extent extent_of(const Box& box, std::int64_t margin = 0) {
  return {static_cast<double>(box.first.x - margin), static_cast<double>(box.last.x + margin),
          static_cast<double>(box.first.y - margin), static_cast<double>(box.last.y + margin)};
}

/// Generations, counted from that of the survey; both ends are included.
struct Spell {
  double first;
  double last;
};

class Surveyor {
 public:
  Surveyor(const Options& options, Pulse& pulse)
      : options_(options), pulse_(pulse), geometry_(options.rule), index_(pulse) {}

  /// Does each cluster have a cycle of at most `longest`? Where the rule alternates, the generation
  /// must be even.
  bool survey(const Plane& plane, std::int64_t longest);
  bool survey(std::span<const Run> runs, std::int64_t longest);  ///< In reading order.

  /// The same for all the cells as one cluster.
  bool survey_as_one(const Plane& plane, std::int64_t longest);

  // After a survey that succeeded:

  [[nodiscard]] const std::vector<Cluster>& clusters() const { return clusters_; }

  /// When clusters of different velocities are within reach of one another, or would have been.
  /// It visits the spells that overlap `within`, whose start is from then on what `visit` returns.
  void for_each_encounter(Spell within, const std::function<double(Spell)>& visit);

  /// The end of the last of them, or -1 if that is later.
  double last_encounter();

  const std::vector<Kind::Part>& parts(const Cluster& cluster);

 private:
  void read(const Plane& plane);
  bool survey_runs(std::int64_t longest);
  void gather();
  std::shared_ptr<Kind> kind_of(std::span<const Run> runs, std::int64_t longest);
  bool widen(std::size_t stuck, std::int64_t distance);
  bool may_touch(const Cluster& a, const Cluster& b);
  bool merge_companions();

  const Options& options_;
  Pulse& pulse_;
  RuleGeometry geometry_;
  std::unordered_multimap<std::uint64_t, std::shared_ptr<Kind>> kinds_;
  std::size_t cells_known_ = 0;
  std::map<std::vector<std::int64_t>, Object> objects_;  // By their cells in some phase.

  std::vector<Run> runs_;
  Partition groups_;         // Of runs.
  std::vector<Run> sorted_;  // By group.
  struct Member {
    std::size_t leader;  // In `runs_`.
    std::size_t first;   // In `sorted_`.
    std::size_t count;
    Box box;
  };
  std::vector<Member> members_;
  std::vector<std::size_t> places_;
  std::vector<std::size_t> order_;
  std::vector<Cluster> clusters_;
  Points cells_;
  ExtentIndex index_;  // Of members or of clusters.
};

}  // namespace simdlife::detail
