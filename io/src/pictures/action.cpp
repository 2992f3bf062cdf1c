#include "pictures/action.hpp"

#include <algorithm>

#include "pictures/frame.hpp"

namespace simdlife::io::detail {
namespace {

constexpr double most_surveyed_cells = 1 << 20;
constexpr double surveyed_cells_a_frame = 2048;
constexpr std::int64_t largest_ship = 64;  // cells a side
constexpr std::int64_t longest_ship_period = 128;
constexpr std::int64_t spark_life = 2;
constexpr std::size_t most_known_shapes = 1024;

}  // namespace

void Action::add(const Plane& frame) {
  const std::optional<Rect> box = bounding_box(frame);
  whole_ = unite(whole_, box);
  if (!action_) action_ = box;
  if (--frames_to_skip_ > 0 || unite(action_, box) == action_) return;
  survey(frame);
  frames_to_skip_ = static_cast<double>(exact_population(frame)) / surveyed_cells_a_frame;
}

std::optional<Rect> Action::area(const Plane& last) {
  if (!survey(last) || !action_ || !whole_) return whole_;
  constexpr std::int64_t least_room = 12;
  const std::int64_t room = std::max(std::max(action_->width, action_->height) / 16, least_room);
  return overlap(grown(*action_, room), *whole_);
}

bool Action::survey(const Plane& frame) {
  if (static_cast<double>(exact_population(frame)) > most_surveyed_cells) {
    action_ = whole_;
    return true;
  }
  bool found = false;
  frame.for_each_cluster([&](std::span<const Run> cluster) {
    std::optional<Rect> whole;
    for (const Run& run : cluster) whole = unite(whole, Rect{run.x, run.y, run.length, 1});
    const Rect box = whole.value_or(Rect{});
    if ((found && unite(action_, box) == action_) || !stays(cluster, box, frame.generation())) {
      return;
    }
    action_ = unite(action_, box);
    found = true;
  });
  return found;
}

bool Action::stays(std::span<const Run> cluster, const Rect& box, std::int64_t generation) {
  if (std::max(box.width, box.height) > largest_ship) return true;
  const std::int64_t parity = generation % 2 != 0 ? 1 : 0;  // It matters under B0.
  std::vector<std::int64_t> shape{parity};
  for (const Run& run : cluster) {
    shape.insert(shape.end(), {run.x - box.x, run.y - box.y, run.length});
  }
  if (const auto known = known_.find(shape); known != known_.end()) return known->second;
  if (known_.size() == most_known_shapes) known_.clear();

  Plane alone;
  alone.set_generation(parity);
  for (const Run& run : cluster) alone.paste(Run{run.x - box.x, run.y - box.y, run.length});
  const Options options{.rule = rule_, .algorithm = Algorithm::tiles};
  evolve(alone, spark_life, options);  // A ship's spark may be a cluster of its own.
  if (population(alone) == 0) return known_[shape] = false;
  const std::optional<Repeat> repeat =
      evolve_until_repeat(alone, longest_ship_period, options).repeat;
  return known_[shape] = !repeat || (repeat->dx == 0 && repeat->dy == 0);
}

}  // namespace simdlife::io::detail
