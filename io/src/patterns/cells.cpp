#include "formats.hpp"

namespace simdlife::io::detail {

Codec cells_codec() { return {[](std::string_view) { return false; }, nullptr, nullptr}; }

}  // namespace simdlife::io::detail
