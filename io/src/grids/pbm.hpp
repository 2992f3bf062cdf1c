// Netpbm's bitmaps, in pieces that also serve files too large to load.
#pragma once

#include <string>
#include <vector>

#include <simdlife/io/pbm.hpp>

#include "streams/source.hpp"

namespace simdlife::io::detail {

struct PbmHeader {
  Size size;
  bool binary;  // P4, whose rows follow as whole bytes; or else P1.
};

PbmHeader read_pbm_header(Source& source);

// What follows the cells: gives the warnings, or fails.
std::vector<std::string> read_pbm_end(Source& source, bool binary);

}  // namespace simdlife::io::detail
