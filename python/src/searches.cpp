// Soups, rules and the census.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <bitset>
#include <string>
#include <vector>

#include <simdlife/simdlife.hpp>

#include "boards.hpp"
#include "module.hpp"

namespace simdlife::python {
namespace {

nb::tuple take_census(std::uint64_t soups, std::uint64_t seed, nb::handle rule, int threads,
                      Name backend, const std::string& symmetry, std::int64_t most,
                      std::uint64_t most_cells) {
  Options options{.rule = to_rule(rule), .backend = to_backend(backend), .threads = threads};
  Census found;
  {
    WithoutGil released;
    options.on_progress = released.on_progress();
    found = census(soups, seed, options, {symmetry, most, most_cells});
  }
  nb::list entries;
  for (const auto& [object, count, first] : found.objects) {
    entries.append(nb::make_tuple(to_str(object.code), count, to_str(object.name), object.period,
                                  to_str(object.speed()), first));
  }
  nb::dict longest;
  for (const Census::Soup& soup : found.longest) longest[nb::int_(soup.seed)] = soup.lifespan;
  nb::list unsettled;
  for (const Census::Soup& soup : found.given_up) unsettled.append(soup.seed);
  return nb::make_tuple(found.soups, entries, longest, found.unsettled, unsettled);
}

// There is one density, or one for each board.
void fill_soup(nb::handle cells, const std::vector<double>& densities, std::uint64_t seed) {
  const Boards boards(cells);
  const BoardView all = boards.stacked();
  for (const double density : densities) fill_random(BoardView(), density, seed);
  if (all.empty()) return;
  WithoutGil released(boards.cost());
  const std::size_t alike = all.rows() / densities.size();
  const std::size_t part = 1 + (std::size_t{1} << 24) / all.cols();
  for (std::size_t first = 0, rows = 0; first < all.rows(); first += rows) {
    rows = std::min(part, alike - first % alike);
    fill_random({&all(first, 0), rows, all.cols()}, densities[first / alike], seed, first);
    released.check_signals();
  }
}

nb::object soup_with(std::string_view symmetry, std::uint64_t seed) {
  return array_of(symmetric_soup(symmetry, seed));
}

nb::str rule_from_table(const std::string& bits) {
  return to_str(Rule::from_table(std::bitset<512>(bits)).to_string());
}

}  // namespace

void bind_searches(nb::module_& module) {
  module.def("census", take_census, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
  module.def("fill_soup", fill_soup);
  module.def("symmetric_soup", soup_with);
  module.def("rule_from_masks", [](unsigned birth, unsigned survival) {
    return to_str(Rule(birth, survival).to_string());
  });
  module.def("rule_from_table", rule_from_table);
  module.def(
      "states_of", [](nb::handle rule) { return to_rule(rule).states(); }, nb::arg().none());
}

}  // namespace simdlife::python
