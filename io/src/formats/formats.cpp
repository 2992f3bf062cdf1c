#include "formats/formats.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>

#include "patterns/lines.hpp"
#include "patterns/rle_header.hpp"
#include "patterns/rle_search.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {

Codec npy_codec();
Codec pbm_codec();
Codec json_codec();
Codec mc_codec();
Codec apgcode_codec();
Codec life105_codec();
Codec csv_codec();
Codec life106_codec();
Codec cells_codec();
Codec rle_codec();
Codec png_codec();
Codec gif_codec();

std::span<const FormatRow> formats() {
  static constexpr std::array table{
      FormatRow{Format::npy, "npy", ".npy", npy_codec},
      FormatRow{Format::pbm, "pbm", ".pbm", pbm_codec},
      FormatRow{Format::mc, "mc", ".mc", mc_codec},
      FormatRow{Format::json, "json", ".json", json_codec},
      FormatRow{Format::apgcode, "apgcode", ".apgcode", apgcode_codec},
      FormatRow{Format::life105, "life105", ".lif", life105_codec},
      FormatRow{Format::csv, "csv", ".csv", csv_codec},
      FormatRow{Format::life106, "life106", ".lif", life106_codec},
      FormatRow{Format::cells, "cells", ".cells", cells_codec},
      FormatRow{Format::rle, "rle", ".rle", rle_codec},
      FormatRow{Format::png, "png", ".png", png_codec},
      FormatRow{Format::gif, "gif", ".gif", gif_codec},
  };
  return table;
}

namespace {

const FormatRow& row_of(Format format) {
  for (const FormatRow& row : formats()) {
    if (row.format == format) {
      return row;
    }
  }
  throw std::invalid_argument("not a value of simdlife::io::Format");
}

bool serves(const Codec& codec, Use use) {
  return use == Use::any || (use == Use::read ? codec.read != nullptr : codec.write != nullptr);
}

std::string extension_of(const std::filesystem::path& path) {
  const std::string extension = lower((names_gzip(path) ? path.stem() : path).extension().string());
  return extension == ".life" ? ".lif" : extension;
}

// The first format that fits, among those with this extension or, if it is empty, among all.
std::optional<Format> first_fit(std::string_view start, std::string_view extension) {
  for (const FormatRow& row : formats()) {
    const Codec codec = row.codec();
    if ((extension.empty() || row.extension == extension) && codec.fits != nullptr &&
        codec.fits(start)) {
      return row.format;
    }
  }
  return std::nullopt;
}

// Pairs of 0 and one other number, such as 255, may be a table's rows as well as positions.
bool has_two_values(std::string_view start) {
  if (start.size() >= surveyed) start = start.substr(0, start.rfind('\n'));
  std::set<std::int64_t> values{0};
  std::size_t pairs = 0;
  while (!start.empty() && values.size() <= 2) {
    if (const auto pair = parse_point(take_until(start, '\n'))) {
      values.insert({pair->x, pair->y});
      ++pairs;
    }
  }
  return values.size() <= 2 && pairs > 1;
}

// Files that are known by their first bytes, and are not read.
void refuse_foreign(const Source& source, std::string_view start) {
  const auto refuse_picture = [&](const std::string& kind) {
    source.fail(kind + " pictures are not read; convert it to PNG");
  };
  // A BMP's length has a zero byte, or the reserved words after it have.
  if (start.starts_with("BM") && start.substr(0, 10).find('\0') != start.npos)
    refuse_picture("BMP");
  if (start.starts_with("GIF87a") || start.starts_with("GIF89a")) refuse_picture("GIF");
  if (start.starts_with("\xff\xd8\xff")) refuse_picture("JPEG");
  if (start.starts_with(std::string_view("II*\0", 4)) ||
      start.starts_with(std::string_view("MM\0*", 4)))
    refuse_picture("TIFF");
  if (start.starts_with("RIFF") && start.substr(0, 12).ends_with("WEBP")) refuse_picture("WebP");
  if (start.starts_with("PK\x03\x04")) {
    source.fail("zip archives are not supported; unpack it first");
  }
}

// Refuses words above a board. They are not skipped, as they may give its rule.
void refuse_title(const Source& source, std::string_view start) {
  constexpr int most_lines = 8;
  if (start.find('$') != std::string_view::npos || find_rle_header(start)) return;
  std::string_view rest = trim_left(start);
  const std::string_view title = trim(take_until(rest, '\n'));
  const auto is_no_cell = [](char c) {
    return is_letter(c) && std::string_view("boaxy").find(lower(c)) == std::string_view::npos;
  };
  if (title.starts_with('#') || is_rle_header(title) ||
      std::ranges::none_of(title.substr(0, title.find('!')), is_no_cell))
    return;
  for (int line = 0; line < most_lines && !trim(rest).empty(); ++line, take_until(rest, '\n')) {
    if (const auto below = first_fit(rest, ""); below && below != Format::rle) {
      source.fail(
          quote(title) +
          " is not a row of cells; if it is a title, start each line above the board with '# '");
    }
  }
}

}  // namespace

Codec codec_of(Format format) { return row_of(format).codec(); }

std::string format_names(Use use) {
  std::string names;
  for (const FormatRow& row : formats()) {
    if (serves(row.codec(), use)) {
      names += names.empty() ? "" : ", ";
      names += row.name;
    }
  }
  return names;
}

void require_use(Format format, Use use) {
  if (!serves(codec_of(format), use)) {
    const std::string done = use == Use::read ? "read" : "written";
    throw std::invalid_argument("the format " + std::string(row_of(format).name) + " cannot be " +
                                done + "; those that can are " + format_names(use));
  }
}

void check_format(const Pattern& pattern, Format format) {
  require_use(format, Use::write);
  if (std::holds_alternative<Batch>(pattern.cells) && format != Format::npy) {
    throw std::invalid_argument("a batch of boards can be written only as npy");
  }
}

Format default_output_format(Format input) {
  return input != Format::mc && input != Format::png && input != Format::apgcode &&
                 serves(codec_of(input), Use::write)
             ? input
             : Format::rle;
}

bool names_gzip(const std::filesystem::path& path) {
  return lower(path.extension().string()) == ".gz";
}

Format detect_format(Source& source, const std::filesystem::path& path) {
  const std::string_view start = source.peek(surveyed);
  if (start.empty()) {
    source.fail("the input is empty");
  }
  if (start.starts_with(png_magic)) return Format::png;
  refuse_foreign(source, start);
  if (has_signature(start, "#mcell")) {
    source.fail("MCell files are not supported; Golly can save one as RLE");
  }
  std::string extension = extension_of(path);
  if (has_signature(start, "[m2]")) {
    return Format::mc;  // not JSON, whatever its name
  }
  if (const auto header = source.binary() ? std::nullopt : find_rle_header(start);
      header && start.find('!', *header) != std::string_view::npos) {
    return Format::rle;  // whatever the text before it looks like
  }
  if (has_signature(start, "#life1.0")) {
    extension = ".lif";  // to CSV, that line would be a comment
  }
  std::optional<Format> found = first_fit(start, extension);
  if (!found) {
    found = first_fit(start, "");
  }
  if (found == Format::life106 && (extension == ".csv" || extension == ".tsv") &&
      has_two_values(start)) {
    return Format::csv;
  }
  if (!found || found == Format::rle) refuse_title(source, start.substr(0, surveyed));
  // A damaged grid is best explained by its own reader. Any text that starts with a digit fits RLE.
  const std::optional<Format> named = format_of_extension("a" + extension);
  if (named && is_grid(*named) &&
      (!found || (found == Format::rle && start.find_first_of("$!") == std::string_view::npos))) {
    return *named;
  }
  if (found) {
    return *found;
  }
  std::string_view text = source.skip_any(white_space);
  source.fail("not a pattern in a known format (" + format_names(Use::read) + "): it starts with " +
              quote(take_until(text, '\n')));
}

}  // namespace simdlife::io::detail

namespace simdlife::io {

std::optional<Format> format_of_extension(const std::filesystem::path& path) {
  const std::string extension = detail::extension_of(path);
  std::optional<Format> found;
  for (const detail::FormatRow& row : detail::formats()) {
    if (row.extension == extension && (!found || detail::serves(row.codec(), detail::Use::write))) {
      found = row.format;
    }
  }
  return found;
}

Format parse_format(std::string_view name) {
  for (const detail::FormatRow& row : detail::formats()) {
    if (row.name == detail::lower(name)) {
      return row.format;
    }
  }
  throw std::invalid_argument("unknown format " + quote(name) + "; the formats are " +
                              detail::format_names());
}

std::string writable_formats() { return detail::format_names(detail::Use::write); }

}  // namespace simdlife::io
