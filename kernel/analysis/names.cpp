// An object's apgcode, its common name and its speed.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <string_view>
#include <tuple>

#include "analysis/shape.hpp"
#include "rules/table_circuit.hpp"

namespace simdlife {
namespace detail {
namespace {

constexpr std::array<KnownObject, 36> common_names{{
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_25a4", "barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_bd", "snake"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs7_178c", "eater 1"},
    {"xs7_3lo", "long snake"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_312ko", "canoe"},
    {"xs9_31ego", "integral sign"},
    {"xs9_4aar", "hat"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs14_69bqic", "paperclip"},
    {"xs16_g88m996z1221", "bipond"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
}};

// The extended Wechsler format: strips five cells high, with a digit for each column.
std::string wechsler(Points cells, const Symmetry& way) {
  constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  for (Point& cell : cells) cell = way(cell);
  const Point corner = box_of(cells).first;
  for (Point& cell : cells) cell = cell - corner;
  std::ranges::sort(cells, {}, [](Point cell) { return std::pair(cell.y / 5, cell.x); });
  std::string text;
  Point next;  // The column and the strip.
  for (auto cell = cells.begin(); cell != cells.end(); ++next.x) {
    for (; next.y < cell->y / 5; next = {0, next.y + 1}) text += 'z';
    std::int64_t gap = cell->x - next.x;
    for (; gap > 39; gap -= 39) text += "yz";
    if (gap > 3) text += {'y', digits[static_cast<std::size_t>(gap - 4)]};
    if (gap > 0 && gap <= 3) text += "0wx"[gap - 1];
    std::size_t column = 0;
    for (next.x = cell->x; cell != cells.end() && Point{cell->x, cell->y / 5} == next; ++cell)
      column |= std::size_t{1} << cell->y % 5;
    text += digits[column];
  }
  return text;
}

double heat_of(const Cycle& cycle) {
  std::size_t changes = 0;
  for (std::size_t t = 0; t < cycle.phases.size(); ++t) {
    const Points& now = cycle.phases[t];
    const bool last = t + 1 == cycle.phases.size();
    changes += now.size();
    for (const Point cell : cycle.phases[last ? 0 : t + 1]) {
      std::ranges::binary_search(now, last ? cell + cycle.shift : cell, reads_before) ? --changes
                                                                                      : ++changes;
    }
  }
  return static_cast<double>(changes) / static_cast<double>(cycle.period());
}

}  // namespace

Object describe(const Cycle& cycle, const RuleGeometry& geometry, Pulse& pulse) {
  const Rule& rule = geometry.rule;
  const std::size_t step = alternates(rule) ? 2 : 1;  // Only an even phase stands for itself.
  const Points& first = cycle.phases[0];
  Object object{.period = cycle.period(), .dx = cycle.shift.x, .dy = cycle.shift.y};
  for (std::size_t t = step; t < cycle.phases.size(); t += step) {
    const Points& later = cycle.phases[t];
    const Point shift = later[0] - first[0];
    const auto times = cycle.period() / static_cast<std::int64_t>(t);
    if (cycle.phases.size() % t == 0 && Point{shift.x * times, shift.y * times} == cycle.shift &&
        std::ranges::equal(first, later, [&](Point a, Point b) { return a + shift == b; })) {
      object = {.period = static_cast<std::int64_t>(t), .dx = shift.x, .dy = shift.y};
      break;
    }
  }
  object.heat = heat_of(cycle);
  std::string best;
  for (const Symmetry& way : geometry.symmetries) {
    for (std::size_t t = 0; t < static_cast<std::size_t>(object.period); t += step) {
      pulse.add(cycle.phases[t].size());
      std::string text = wechsler(cycle.phases[t], way);
      if (best.empty() || text.size() < best.size() || (text.size() == best.size() && text < best))
        best = std::move(text);
    }
  }
  const bool moves = cycle.shift != Point{};
  object.code = moves || object.period > 1 ? (moves ? "xq" : "xp") + std::to_string(object.period)
                                           : "xs" + std::to_string(first.size());
  object.code += "_" + best;
  for (const auto& [code, name] : common_names) {
    if (code == object.code && rule == Rule()) object.name = name;
  }
  return object;
}

}  // namespace detail

std::span<const KnownObject> known_objects() { return detail::common_names; }

std::string Object::speed() const {
  const auto [less, more] = std::minmax({std::abs(dx), std::abs(dy)});
  if (more == 0) return "";
  const std::int64_t common = std::gcd(std::gcd(less, more), period);
  const auto reduced = [common](std::int64_t value) { return std::to_string(value / common); };
  const std::string per = period == common ? "c" : "c/" + reduced(period);
  if (less != 0 && less != more)
    return "(" + reduced(more) + "," + reduced(less) + ")" + per + " oblique";
  return (more == common ? "" : reduced(more)) + per + (less == 0 ? " orthogonal" : " diagonal");
}

}  // namespace simdlife
