#include "grids/live_value.hpp"

#include <cmath>
#include <stdexcept>

namespace simdlife::io::detail {

namespace {

std::string describe_cell(double value, std::string_view text, const CellPlace& place) {
  return (place.board ? "board " + std::to_string(*place.board) + ", " : "") + "row " +
         std::to_string(place.row) + ", column " + std::to_string(place.column) + " is " +
         std::string(std::isnan(value) ? "NaN" : text);
}

}  // namespace

bool is_state(double value, int states) {
  return value >= 0 && value < states && value == std::floor(value);
}

std::uint8_t state_of(double value, std::string_view text, const CellPlace& place,
                      const Rule& rule) {
  if (is_state(value, rule.states())) return static_cast<std::uint8_t>(value);
  throw std::invalid_argument(
      "under " + rule.to_string() + " a cell must be a whole number from 0 to " +
      std::to_string(rule.states() - 1) + ", but " + describe_cell(value, text, place));
}

void LiveValue::take(double value, std::string_view text, const CellPlace& place) {
  const std::string cell = describe_cell(value, text, place);
  const bool could_live = std::isfinite(value) && value > 0;
  if (!could_live || value_ != 0) {
    throw std::invalid_argument("a cell must be 0 or one positive value, but " + cell +
                                (could_live ? " and " + first_ : ""));
  }
  value_ = value;
  first_ = cell;
}

}  // namespace simdlife::io::detail
