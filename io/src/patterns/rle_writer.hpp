#pragma once

#include "formats/formats.hpp"

namespace simdlife::io::detail {

void write_rle(const Pattern& pattern, Sink& sink);
void write_rle_blocks(const Pattern& pattern, const Blocks& blocks, Sink& sink);

}  // namespace simdlife::io::detail
