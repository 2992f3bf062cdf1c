#include "patterns/pattern_builder.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "cells.hpp"
#include "limits.hpp"
#include "patterns/lines.hpp"
#include "rule_text.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

bool starts_before(const Run& a, const Run& b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }

}  // namespace

void PatternBuilder::add(Run run) {
  check_coordinates(run);
  if (positions_kept_) {
    if (const auto& bounds = settle_bounds()) check_inside(bounds->area, run);
  }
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
  alphabet_ = parts.is_life_history ? Alphabet::life_history : Alphabet::two_state;
  try {
    pattern_.rule = Rule::parse(parts.rule);
  } catch (const std::invalid_argument&) {
    if (!options_.rule) {
      throw;
    }
    alphabet_ = Alphabet::foreign;
  }
}

void PatternBuilder::read_hash_line(std::string_view line) {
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
  const std::size_t held = runs_.memory() + late_.capacity() * sizeof(Run) + comment_memory_;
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
  }
  return take();
}

const std::optional<Bounds>& PatternBuilder::settle_bounds() {
  auto& bounds = pattern_.bounds;
  if (options_.size) {
    bounds = Bounds{centred(*options_.size), bounds ? bounds->edge : Edge::dead};
  }
  return bounds;
}

Pattern PatternBuilder::take() {
  pattern_.cells = std::move(runs_);
  return std::move(pattern_);
}

Size PatternBuilder::extent() const {
  Size size;
  runs_.for_each([&](Run run) { size = {std::max(size.width, run.x + run.length), run.y + 1}; });
  return size;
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
  Runs moved;
  runs_.for_each([&](Run run) {
    run = {run.x + offset.x, run.y + offset.y, run.length};
    check_inside(area, run);
    moved.append(run);
    require_memory(moved.memory());
  });
  runs_ = std::move(moved);
}

}  // namespace simdlife::io::detail
