// What the writer and the reader of PNG share.
#pragma once

#include <string_view>

#include <simdlife/io.hpp>

#include "streams/source.hpp"

namespace simdlife::io::detail {

// We write a text chunk with the keyword "simdlife" and the text "shrunk", "states" or "80x60
// cells". With a margin among those, or other colours, it is "80x60 cells 2 15791868 1053724 ": the
// margin, the live colour and the dead one.
inline constexpr std::string_view png_note_start{"tEXtsimdlife\0", 13};
inline constexpr std::string_view png_shrunk_note = "shrunk";
inline constexpr std::string_view png_states_note = "states";

Pattern read_png(Source& source, const ReadOptions& options);

}  // namespace simdlife::io::detail
