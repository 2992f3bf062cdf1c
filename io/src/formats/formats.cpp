#include "formats/formats.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "cells/states.hpp"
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
Codec mcl_codec();
Codec png_codec();
Codec gif_codec();

std::span<const FormatRow> formats() {
  static constexpr std::array table{
      FormatRow{Format::npy, "npy", ".npy", npy_codec},
      FormatRow{Format::pbm, "pbm", ".pbm", pbm_codec},
      FormatRow{Format::png, "png", ".png", png_codec},
      FormatRow{Format::mc, "mc", ".mc", mc_codec},
      FormatRow{Format::mcl, "mcl", ".mcl", mcl_codec},
      FormatRow{Format::rle, "rle", ".rle", rle_codec},
      FormatRow{Format::json, "json", ".json", json_codec},
      FormatRow{Format::apgcode, "apgcode", ".apgcode", apgcode_codec},
      FormatRow{Format::life105, "life105", ".lif", life105_codec},
      FormatRow{Format::csv, "csv", ".csv", csv_codec},
      FormatRow{Format::life106, "life106", ".lif", life106_codec},
      FormatRow{Format::cells, "cells", ".cells", cells_codec},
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
  const std::string extension = lower(name_of((names_gzip(path) ? path.stem() : path).extension()));
  return extension == ".life" ? ".lif" : extension;
}

struct Guess {
  Format format = Format::rle;
  int score = 0;
};

// A name that agrees adds half a step. It also speaks for a grid that does not fit, as a damaged
// one is best explained by its own reader.
int score_of(Fit fit, bool named, Format format) {
  if (named && fit == Fit::no) return is_grid(format) ? 2 * static_cast<int>(Fit::barely) + 1 : 0;
  return named ? 2 * static_cast<int>(std::max(fit, Fit::well)) + 1 : 2 * static_cast<int>(fit);
}

Guess best_guess(std::string_view start, std::string_view extension) {
  Guess best;
  for (const FormatRow& row : formats()) {
    const Fit fit = row.codec().fits(start);
    if (fit == Fit::surely) return {row.format, score_of(fit, false, row.format)};
    const int score = score_of(fit, row.extension == extension, row.format);
    if (score > best.score || (score != 0 && score == best.score && best.format == Format::rle))
      best = {row.format, score};
  }
  return best;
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
    if (best_guess(rest, "").format != Format::rle) {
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
  if (const Codec codec = codec_of(format); !serves(codec, use)) {
    std::string done = use == Use::read ? "read" : "written";
    if (codec.lacks != nullptr) done.append(", as simdlife was built without ").append(codec.lacks);
    throw std::invalid_argument("the format " + std::string(row_of(format).name) + " cannot be " +
                                done + "; those that can are " + format_names(use));
  }
}

void check_format(const Pattern& pattern, Format format) {
  require_use(format, Use::write);
  if (std::holds_alternative<Batch>(pattern.cells) && format != Format::npy) {
    throw std::invalid_argument("a batch of boards can be written only as npy");
  }
  if (pattern.rule.states() > 2 && !holds_states(format)) {
    throw OptionError(OptionError::format, "the format " + std::string(row_of(format).name) +
                                               " holds two states, and the rule " +
                                               pattern.rule.to_string() + " has " +
                                               std::to_string(pattern.rule.states()) +
                                               "; rle, json, csv and npy hold them all");
  }
  if (!pattern.rule.is_classic() && (format == Format::mc || format == Format::apgcode)) {
    throw OptionError(OptionError::format, "the format " + std::string(row_of(format).name) +
                                               " cannot hold the rule " + pattern.rule.to_string() +
                                               "; rle can");
  }
  // Grids and pictures do not speak of edges at all. Life 1.06 and an apgcode drop a plain board.
  const std::optional<Bounds>& grid = pattern.bounds ? pattern.bounds : pattern.strip;
  const bool has_no_suffix = format == Format::life106 || format == Format::apgcode;
  if (!is_grid(format) && format != Format::png && format != Format::gif && grid &&
      (!suffix_of(*grid) || (has_no_suffix && grid->edge.is_twisted()))) {
    throw OptionError(
        OptionError::format,
        "the format " + std::string(row_of(format).name) + " cannot hold the edge " +
            io::name_of(grid->edge) +
            ", and would read back with another; json, csv, pbm and npy hold the cells alone");
  }
}

Format default_output_format(Format input) {
  return input != Format::mc && input != Format::png && input != Format::apgcode &&
                 serves(codec_of(input), Use::write)
             ? input
             : Format::rle;
}

bool names_gzip(const std::filesystem::path& path) {
  return lower(name_of(path.extension())) == ".gz";
}

Format detect_format(Source& source, const std::filesystem::path& path) {
  const std::string_view start = source.peek(surveyed);
  if (start.empty()) {
    source.fail("the input is empty");
  }
  refuse_foreign(source, start);
  const std::string extension = extension_of(path);
  const auto [format, score] = best_guess(start, extension == ".tsv" ? ".csv" : extension);
  if (format == Format::rle || score < score_of(Fit::well, false, format)) {
    refuse_title(source, start.substr(0, surveyed));
  }
  if (score != 0) return format;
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
