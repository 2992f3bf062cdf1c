#include "patterns/pattern_builder.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "patterns/lines.hpp"
#include "text/rule_text.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

bool starts_before(const Run& a, const Run& b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }

}  // namespace

void PatternBuilder::add(Run run, std::uint64_t line) {
  check_coordinates(run);
  note({run, line});
  if (end_ && starts_before(run, {end_->x, end_->y, 0})) {
    if (late_.size() == late_.capacity()) {
      require_memory(2 * late_.size() * sizeof(Run));
    }
    late_.push_back(run);
    return;
  }
  runs_.append(run);
  end_ = Point{run.x + run.length, run.y};
  require_memory(0);
}

void PatternBuilder::add_in_state(Run run, std::uint8_t state) {
  add(run);
  require_memory(static_cast<std::size_t>(run.length));
  pattern_.states.insert(pattern_.states.end(), static_cast<std::size_t>(run.length), state);
}

void PatternBuilder::note(const Sighting& seen) {
  const Run& run = seen.run;
  if (const auto& bounds = settle_bounds()) {
    const Rect& area = bounds->area;
    if (positions_kept_) check(area, run, seen.line);
    if (!too_far_ && (run.x + run.length > area.width || run.y >= area.height)) too_far_ = seen;
  }
  if (!farthest_) farthest_ = {{seen, seen, seen, seen}};
  auto& [left, right, top, bottom] = *farthest_;
  if (run.x < left.run.x) left = seen;
  if (run.x + run.length > right.run.x + right.run.length) right = seen;
  if (run.y < top.run.y) top = seen;
  if (run.y > bottom.run.y) bottom = seen;
}

void PatternBuilder::check(const Rect& area, Run run, std::uint64_t line) {
  if (!outside_ && !contains(area, run)) outside_ = {run, line};
}

void PatternBuilder::add_comment(std::string_view text) {
  comment_memory_ += text.size() + 2 * sizeof(std::string);
  require_memory(0);
  pattern_.comments.emplace_back(text.substr(text.starts_with(' ') ? 1 : 0));
}

void PatternBuilder::set_rule(std::string_view text) {
  if (trim(text).empty()) {
    return;
  }
  const RuleText parts = split_rule(text);
  pattern_.bounds = parts.bounds;
  pattern_.strip = parts.strip;
  alphabet_ = parts.alphabet;
  try {
    pattern_.rule = Rule::parse(parts.rule);
    if (pattern_.rule.states() > 2) alphabet_ = Alphabet::states;
  } catch (const std::invalid_argument&) {
    if (!options_.rule) {
      throw;
    }
    alphabet_ = asks_for_states(options_) ? Alphabet::states : Alphabet::foreign;
  }
}

void PatternBuilder::read_hash_line(std::string_view line) {
  refuse_xlife(line);
  const auto [tag, text] = split_hash_line(line);
  if (tag == 'r') {
    set_rule(text);
  } else if (tag == 'n' && pattern_.name.empty()) {
    pattern_.name = trim(text);
  } else if (tag == 'o' && pattern_.author.empty()) {
    pattern_.author = trim(text);
  } else {
    add_comment(text);
  }
}

void PatternBuilder::require_memory(std::size_t more) const {
  const std::size_t held =
      runs_.memory() + late_.capacity() * sizeof(Run) + comment_memory_ + pattern_.states.size();
  if (held > options_.memory_limit || more > options_.memory_limit - held) {
    throw std::invalid_argument("the pattern exceeds the memory limit of " +
                                std::to_string(options_.memory_limit) + " bytes");
  }
}

Pattern PatternBuilder::finish(std::optional<Size> box) {
  if (!late_.empty()) {
    merge_late_runs();
  }
  if (const auto& bounds = settle_bounds()) {
    const Rect& area = bounds->area;
    Rect start{};
    if (box) {
      start = box->width <= area.width && box->height <= area.height ? centred(*box) : area;
    }
    place(area, {start.x, start.y});
  } else if (pattern_.strip && box) {
    const Rect start = centred(*box);
    place(start, {start.x, start.y});
  }
  return take();
}

Pattern PatternBuilder::finish_at(Point offset) {
  place(pattern_.bounds.value_or(Bounds{}).area, offset);
  return take();
}

const std::optional<Bounds>& PatternBuilder::settle_bounds() {
  auto& bounds = pattern_.bounds;
  if (options_.size) {
    bounds =
        Bounds{centred(*options_.size), bounds.value_or(pattern_.strip.value_or(Bounds{})).edge};
    pattern_.strip.reset();
  } else if (options_.strip) {
    bounds.reset();
    pattern_.strip = options_.strip;
  }
  return bounds;
}

Pattern PatternBuilder::take() {
  pattern_.cells = std::move(runs_);
  if (outside_ && pattern_.bounds) {
    const Rect box = live_box(pattern_).value_or(Rect{});
    const Rect& area = pattern_.bounds->area;
    const bool could_fit = box.width <= area.width && box.height <= area.height;
    source_.fail_at(outside_->line, describe_outside(area, outside_->run) + "; the pattern is " +
                                        std::to_string(box.width) + "x" +
                                        std::to_string(box.height) +
                                        (could_fit ? ", but the file puts it off the centre" : ""));
  }
  return std::move(pattern_);
}

Rect PatternBuilder::live_area() const {
  if (!farthest_) return {};
  const auto& [left, right, top, bottom] = *farthest_;
  return {left.run.x, top.run.y, right.run.x + right.run.length - left.run.x,
          bottom.run.y + 1 - top.run.y};
}

Size PatternBuilder::extent() const {
  const Rect area = live_area();
  return {area.x + area.width, area.y + area.height};
}

void PatternBuilder::warn_of_boundary_cells() {
  if (!std::exchange(warned_of_boundary_cells_, true)) {
    pattern_.warnings.emplace_back("LifeHistory's boundary cells (F) are read as dead cells");
  }
}

void PatternBuilder::merge_late_runs() {
  std::sort(late_.begin(), late_.end(), starts_before);
  Runs merged;
  std::optional<Point> end;
  const auto append = [&](Run run) {
    const std::int64_t stop = run.x + run.length;
    const std::int64_t first = end && end->y == run.y ? std::max(run.x, end->x) : run.x;
    if (first < stop) {
      merged.append({first, run.y, stop - first});
      end = Point{stop, run.y};
      require_memory(merged.memory());
    }
  };
  auto late = late_.begin();
  runs_.for_each([&](Run run) {
    for (; late != late_.end() && starts_before(*late, run); ++late) {
      append(*late);
    }
    append(run);
  });
  std::for_each(late, late_.end(), append);
  runs_ = std::move(merged);
  late_ = std::vector<Run>();
}

void PatternBuilder::place(const Rect& area, Point offset) {
  if (!farthest_) return;
  const auto shifted = [&](Run run) { return Run{run.x + offset.x, run.y + offset.y, run.length}; };
  std::vector<Sighting> suspects(farthest_->begin(), farthest_->end());
  if (too_far_) suspects.insert(suspects.begin(), *too_far_);
  std::ranges::stable_sort(suspects, {}, &Sighting::line);
  for (const Sighting& seen : suspects) check(area, shifted(seen.run), seen.line);
  Runs moved;
  runs_.for_each([&](Run run) {
    moved.append(shifted(run));
    require_memory(moved.memory());
  });
  runs_ = std::move(moved);
}

}  // namespace simdlife::io::detail
