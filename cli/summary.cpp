#include "summary.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <simdlife/io/names.hpp>

#include "json.hpp"

namespace simdlife::cli {
namespace {

// `text_of` each item, with commas between.
template <class Item, class TextOf>
std::string joined(const std::vector<Item>& items, TextOf text_of) {
  std::string text;
  for (const Item& item : items) text.append(text.empty() ? "" : ", ").append(text_of(item));
  return text;
}

// "6 x glider (xq4_153, period 4, c/4 diagonal)".
std::string describe_kind(const Census::Entry& entry) {
  const Object& object = entry.object;
  std::vector<std::string> notes;
  if (!object.name.empty()) notes.push_back(object.code);
  if (object.period > 1) notes.push_back("period " + std::to_string(object.period));
  if (!object.speed().empty()) notes.push_back(object.speed());
  return std::to_string(entry.count) + " x " + (object.name.empty() ? object.code : object.name) +
         (notes.empty() ? "" : " (" + joined(notes, std::identity()) + ")");
}

std::string describe_batch(const std::vector<std::int64_t>& lifespans, std::int64_t generation) {
  std::vector<std::int64_t> settled = lifespans;
  std::erase(settled, -1);
  std::ranges::sort(settled);
  std::string text = std::to_string(settled.size()) + " of " + counted(lifespans.size(), "board") +
                     " settled by generation " + std::to_string(generation);
  if (!settled.empty()) {
    text += ", with lifespans from " + std::to_string(settled.front()) + " to " +
            std::to_string(settled.back());
  }
  return text + "; --stats lists each";
}

}  // namespace

std::string to_json(const Summary& summary) {
  Json json{{"generation", summary.generation}, {"population", nullptr},
            {"bounding_box", nullptr},          {"rule", summary.rule.to_string()},
            {"backend", summary.backend},       {"algorithm", nullptr},
            {"seconds", summary.seconds}};
  if (const auto& box = summary.bounding_box) {
    json["bounding_box"] = {
        {"x", box->x}, {"y", box->y}, {"width", box->width}, {"height", box->height}};
  }
  if (summary.algorithm) json["algorithm"] = io::name_of(*summary.algorithm);
  if (summary.skipped != 0) json["skipped"] = summary.skipped;
  if (summary.search) {
    const auto& repeat = summary.search->repeat;
    json["period"] = repeat ? Json(repeat->period) : Json();
    json["dx"] = repeat ? Json(repeat->dx) : Json();
    json["dy"] = repeat ? Json(repeat->dy) : Json();
  }
  if (const auto& settling = summary.settling) {
    json["lifespan"] = or_null(settling->lifespan);
    json["objects"] = settling->ash ? counts_json(*settling->ash) : Json();
    if (settling->cell_limit) json["most_cells"] = *settling->cell_limit;
    if (settling->lifespans) {
      for (Json& each : json["lifespans"] = *settling->lifespans) {
        if (each == -1) each = nullptr;
      }
    }
  }
  // A population may pass the library's 64 bits, so its digits take the place of the first null.
  std::string text = json_line(json);
  return text.replace(text.find("null"), 4, to_string(summary.population));
}

std::string describe(const RepeatSearch& search, std::int64_t generation, bool on_plane) {
  const std::string now = "generation " + std::to_string(generation);
  if (!search.repeat) {
    return "no repeat by " + now +
           (on_plane ? "; a pattern that sheds a glider never repeats, but --until-settled finds "
                       "its lifespan, and a larger -g finds a longer period"
                     : "; a larger -g looks further");
  }
  const Repeat& repeat = *search.repeat;
  if (repeat.died_out) {
    return "died out at " + now;
  }
  std::string text = now + " repeats generation " + std::to_string(generation - repeat.period) +
                     ": period " + std::to_string(repeat.period);
  if (repeat.dx != 0 || repeat.dy != 0) {
    text += ", moved by (" + std::to_string(repeat.dx) + ", " + std::to_string(repeat.dy) + ")";
  }
  return text;
}

std::string describe(const Settling& settling, std::int64_t generation, bool died_out) {
  if (settling.lifespans) return describe_batch(*settling.lifespans, generation);
  const std::string now = "generation " + std::to_string(generation);
  if (settling.cell_limit) {
    return "not settled by " + now + ", where it has passed the limit of " +
           std::to_string(*settling.cell_limit) + " cells; a larger --most-cells looks further";
  }
  if (!settling.lifespan) {
    return "not settled by " + now +
           "; a larger -g looks further, but a gun or puffer never settles";
  }
  if (died_out) return "died out at " + now;
  if (!settling.ash) return "settled at " + now + ", the first of its cycle";
  return "settled at " + now + ": " + joined(*settling.ash, describe_kind);
}

std::vector<Census::Entry> tally(const std::vector<Object>& objects) {
  std::map<std::string, Census::Entry> kinds;
  for (const Object& object : objects) {
    Census::Entry& entry = kinds[object.code];
    if (entry.count++ == 0) entry.object = object;
  }
  std::vector<Census::Entry> entries;
  entries.reserve(kinds.size());
  for (auto& [code, entry] : kinds) entries.push_back(std::move(entry));
  std::ranges::stable_sort(entries, std::greater(), &Census::Entry::count);
  return entries;
}

std::string counted(std::uint64_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace simdlife::cli
