// Patterns by name.
#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>

#include <simdlife/io.hpp>

#include "text/text.hpp"
#include "universe/holder.hpp"

namespace simdlife::io {
namespace {

constexpr std::string_view gun =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$"
    "12b2o!";

// These come first, so the glider flies down and to the right, and the eater eats it.
constexpr std::array<KnownObject, 14> classics{{
    {"bo$2bo$3o!", "glider"},
    {"2o$obo$2bo$2b2o!", "eater"},
    {"2o$obo$2bo$2b2o!", "eater 1"},
    {"b2o$2o$bo!", "R-pentomino"},
    {"ob2o$3o$bo!", "B-heptomino"},
    {"3o$obo$obo!", "pi-heptomino"},
    {"bo$3bo$2o2b3o!", "acorn"},
    {"6bo$2o$bo3b3o!", "diehard"},
    {gun, "Gosper glider gun"},
    {gun, "Gosper gun"},
    {gun, "Gosper's gun"},
    {"xq4_6frc", "LWSS"},
    {"xq4_27dee6", "MWSS"},
    {"xq4_27deee6", "HWSS"},
}};

std::string name_key(std::string_view name) {
  std::string key = detail::lower(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_' || c == '\''; });
  return key;
}

// The edits that make `asked` some part of `name`.
std::size_t edits_between(std::string_view asked, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  for (const char c : asked) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t best =
          std::min({row[i] + 1, row[i - 1] + 1, diagonal + (c == name[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return std::ranges::min(row);
}

}  // namespace

Universe Universe::named(std::string_view name, const ReadOptions& options) {
  const std::string key = name_key(name.substr(0, 100));
  std::vector<KnownObject> all(classics.begin(), classics.end());
  for (const KnownObject& object : known_objects()) {
    if (std::ranges::count(all, object.name, &KnownObject::name) == 0) all.push_back(object);
  }
  if (name.starts_with('x') && name.find('_') != name.npos) all.push_back({name, name});
  for (const auto& [code, own] : all) {
    if (name_key(own) != key) continue;
    std::istringstream text{std::string(code)};
    try {
      Universe universe = open(text, options);
      universe.holder_->pattern.name = own;
      return universe;
    } catch (const ParseError& error) {  // There is no file or line to name.
      const std::string_view cause = error.what();
      throw std::invalid_argument(quote(own) + std::string(cause.substr(cause.find(": "))));
    }
  }
  std::ranges::stable_sort(all, {}, [&](const KnownObject& object) {
    const std::string own = name_key(object.name);
    return std::pair(std::ranges::is_permutation(key, own) ? 0 : edits_between(key, own),
                     object.name.size());
  });
  throw std::invalid_argument("no pattern is named " + quote(name) + "; the nearest are " +
                              quote(all[0].name) + ", " + quote(all[1].name) + " and " +
                              quote(all[2].name));
}

}  // namespace simdlife::io
