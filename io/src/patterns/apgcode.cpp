#include "formats.hpp"

namespace simdlife::io::detail {

Codec apgcode_codec() { return {[](std::string_view) { return false; }, nullptr, nullptr}; }

}  // namespace simdlife::io::detail
