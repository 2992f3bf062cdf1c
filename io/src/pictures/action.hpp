// Where things happen in a run on the plane: all but the ships that leave.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// It holds the first frame, and every cluster of cells that would not fly off if it were alone. A
// ship that is going to hit something needs no care, as the crash is such a cluster.
class Action {
 public:
  explicit Action(const Rule& rule) : rule_(rule) {}

  void add(const Plane& frame);

  // With room to see ships leave. If only ships are left in `last`, it holds their whole way.
  [[nodiscard]] std::optional<Rect> area(const Plane& last);

 private:
  // Takes in the clusters that stay, and returns whether there are any.
  bool survey(const Plane& frame);
  bool stays(std::span<const Run> cluster, const Rect& box, std::int64_t generation);

  Rule rule_;
  std::optional<Rect> whole_;
  std::optional<Rect> action_;
  double frames_to_skip_ = 0;                        // to pay for the last survey
  std::map<std::vector<std::int64_t>, bool> known_;  // whether each shape stays
};

}  // namespace simdlife::io::detail
