// Netpbm's bitmaps, in pieces that also serve files too large to load.
#pragma once

#include <string>

#include <simdlife/io.hpp>

#include "source.hpp"

namespace simdlife::io::detail {

struct PbmHeader {
  Size size;
  bool binary;  // P4, whose rows follow as whole bytes; or else P1.
};

PbmHeader read_pbm_header(Source& source);
std::string pbm_header(Size size);

}  // namespace simdlife::io::detail
