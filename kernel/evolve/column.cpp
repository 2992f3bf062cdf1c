#include "evolve/column.hpp"

#include <bitset>
#include <span>

namespace simdlife::detail {

Rule transposed(const Rule& rule) {
  if (rule.is_life_like()) return rule;
  const std::bitset<512> table = rule.table();
  std::bitset<512> result;
  for (std::size_t n = 0; n < 512; ++n) {
    // The diagonal stays, and the cells on either side of it change places.
    result[n] =
        table[(n & 0421) | (n & 0042) << 2 | (n & 0210) >> 2 | (n & 0004) << 4 | (n & 0100) >> 4];
  }
  return Rule::from_table(result);
}

Options transposed_options(Options options) {
  options.rule = transposed(options.rule);
  options.edge = {options.edge.left_right, options.edge.top_bottom};
  return options;
}

ConstBoardView columns_as_rows(ConstBoardView columns, std::size_t length,
                               std::vector<std::uint8_t>& copy) {
  std::span<const std::uint8_t> cells(columns.data(), columns.rows());
  if (columns.stride() != 1) {
    copy.resize(columns.rows());
    for (std::size_t i = 0; i < copy.size(); ++i) copy[i] = columns(i, 0);
    cells = copy;
  }
  return {cells, columns.rows() / length, length};
}

}  // namespace simdlife::detail
