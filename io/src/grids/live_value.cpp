#include "grids/live_value.hpp"

#include <cmath>
#include <stdexcept>

namespace simdlife::io::detail {

void LiveValue::take(double value, std::string_view text, const CellPlace& place) {
  const std::string cell = (place.board ? "board " + std::to_string(*place.board) + ", " : "") +
                           "row " + std::to_string(place.row) + ", column " +
                           std::to_string(place.column) + " is " +
                           std::string(std::isnan(value) ? "NaN" : text);
  const bool could_live = std::isfinite(value) && value > 0;
  if (!could_live || value_ != 0) {
    throw std::invalid_argument("a cell must be 0 or one positive value, but " + cell +
                                (could_live ? " and " + first_ : ""));
  }
  value_ = value;
  first_ = cell;
}

}  // namespace simdlife::io::detail
