// The table of formats. A new format is a value of Format, a file that defines its Codec in
// patterns/, grids/ or pictures/, and a row in formats.cpp.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <simdlife/io.hpp>

#include "cells/blocks.hpp"
#include "streams/sink.hpp"
#include "streams/source.hpp"

namespace simdlife::io::detail {

// How well the start of a file fits a format. Of two that fit as well, the file's name decides, and
// then the order of the table, but that RLE loses. It is asked early only because it is so common.
enum class Fit {
  no,
  barely,  // Much else could be read so. If the name agrees, it counts as `well`.
  well,
  surely,  // It names the format, or nothing else could be this. No later format is asked.
};

constexpr Fit well_if(bool fits) { return fits ? Fit::well : Fit::no; }
constexpr Fit surely_if(bool fits) { return fits ? Fit::surely : Fit::no; }

// `read` or `write` is null where the format is not read, or not written.
struct Codec {
  Fit (*fits)(std::string_view start);
  // Honours options.size. options.memory_limit is never 0.
  Pattern (*read)(Source& source, const ReadOptions& options);
  // The pattern has passed check_bounds.
  void (*write)(const Pattern& pattern, Sink& sink);
  // The same for a pattern whose cells are `blocks`, if the format can be written so.
  void (*write_blocks)(const Pattern& pattern, const Blocks& blocks, Sink& sink) = nullptr;
  // The library that it needs, if this build lacks that.
  const char* lacks = nullptr;
};

inline constexpr const char* no_live_cell = "the input has no live cell";  // a warning

struct FormatRow {
  Format format;
  std::string_view name;
  std::string_view extension;
  Codec (*codec)();
};

std::span<const FormatRow> formats();

Codec codec_of(Format format);

enum class Use { any, read, write };

std::string format_names(Use use = Use::any);  // "json, rle"

// Throws std::invalid_argument, with the formats that would do, unless this one has that use.
void require_use(Format format, Use use);

// Throws std::invalid_argument unless the pattern can be written in the format.
void check_format(const Pattern& pattern, Format format);

// The input's own format, or RLE if that is only read, or is macrocell, PNG or an apgcode.
Format default_output_format(Format input);

// Does the name end in ".gz"?
bool names_gzip(const std::filesystem::path& path);

// The format to read, from the start of the content. `path` may be empty, and may end in ".gz".
Format detect_format(Source& source, const std::filesystem::path& path);

// Does the format hold every cell of a board, rather than the live cells of a pattern?
constexpr bool is_grid(Format format) {
  return format == Format::json || format == Format::csv || format == Format::pbm ||
         format == Format::npy;
}

}  // namespace simdlife::io::detail
