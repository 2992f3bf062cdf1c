#include <array>
#include <stdexcept>

#include "text/text.hpp"

namespace simdlife::io {
namespace {

constexpr std::array algorithm_names{"automatic", "tiles", "hashlife", "dense"};
constexpr std::array edge_names{"dead", "wrap", "alive", "mirror"};

template <class Value>
Value value_named(std::string_view name, const std::array<const char*, 4>& names,
                  const std::string& kind) {
  std::string all;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == detail::lower(detail::trim(name))) return static_cast<Value>(i);
    all.append(i == 0 ? "" : ", ").append(names[i]);
  }
  throw std::invalid_argument("unknown " + kind + " " + quote(name) + "; the " + kind + "s are " +
                              all);
}

}  // namespace

std::string_view name_of(Algorithm algorithm) {
  return algorithm_names.at(static_cast<std::size_t>(algorithm));
}

Algorithm parse_algorithm(std::string_view name) {
  return value_named<Algorithm>(name, algorithm_names, "algorithm");
}

std::string name_of(const Edges& edges) {
  constexpr std::array twists{"shifted torus", "Klein bottle", "Klein bottle", "cross-surface",
                              "sphere"};
  if (edges.is_twisted()) return twists.at(static_cast<std::size_t>(edges.join));
  std::string name = edge_names.at(static_cast<std::size_t>(edges.top_bottom));
  if (edges.left_right == edges.top_bottom) return name;
  return name.append(",").append(edge_names.at(static_cast<std::size_t>(edges.left_right)));
}

Edges parse_edges(std::string_view names) {
  const std::size_t comma = names.find(',');
  const auto first = value_named<Edge>(names.substr(0, comma), edge_names, "edge");
  if (comma == names.npos) return first;
  return {first, value_named<Edge>(names.substr(comma + 1), edge_names, "edge")};
}

}  // namespace simdlife::io
