#include <array>
#include <stdexcept>

#include "text/text.hpp"

namespace simdlife::io {

std::string_view name_of(Algorithm algorithm) {
  constexpr std::array names{"automatic", "tiles", "hashlife"};
  return names.at(static_cast<std::size_t>(algorithm));
}

Algorithm parse_algorithm(std::string_view name) {
  for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::tiles, Algorithm::hashlife}) {
    if (name_of(algorithm) == detail::lower(name)) return algorithm;
  }
  throw std::invalid_argument("unknown algorithm " + quote(name) +
                              "; the algorithms are automatic, tiles, hashlife");
}

}  // namespace simdlife::io
