// read and write: open the file, choose the format, and hand over to its codec.
#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include <simdlife/io.hpp>

#include "cells/background.hpp"
#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "formats/output_size.hpp"
#include "formats/reading.hpp"
#include "grids/grid.hpp"
#include "patterns/mc.hpp"
#include "streams/destination.hpp"
#include "text/rule_text.hpp"
#include "text/text.hpp"

namespace simdlife::io {
namespace {

using detail::Source;

void set_edge(Pattern& pattern, const ReadOptions& options) {
  const auto* batch = std::get_if<Batch>(&pattern.cells);
  if (options.infinite || options.strip) {
    if (batch != nullptr) {
      throw std::invalid_argument("the infinite plane cannot go with a batch of boards");
    }
    if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
      const Rect area = pattern.bounds.value_or(Bounds{}).area;
      const Rect place = options.infinite ? area : detail::centred({area.width, area.height});
      Runs runs;
      detail::for_each_run(*board, {place.x, place.y}, [&](Run live) { runs.append(live); });
      pattern.cells = std::move(runs);
    }
    pattern.bounds.reset();
    pattern.strip = options.infinite ? std::nullopt : options.strip;
  }
  if (pattern.strip && options.edge) {
    const bool upright = pattern.strip->area.width != 0;
    pattern.strip->edge = upright ? options.edge->left_right : options.edge->top_bottom;
  } else if (options.edge && !options.infinite) {
    if (batch != nullptr) {
      pattern.bounds = Bounds{
          {0, 0, static_cast<std::int64_t>(batch->cols), static_cast<std::int64_t>(batch->rows)}};
    }
    if (!pattern.bounds) {
      throw OptionError(OptionError::size, "an edge needs a board, and the pattern has no size");
    }
    pattern.bounds->edge = *options.edge;
  }
}

// A PBM or an npy cannot be misread so, and nor can a bare list of no cells.
bool is_doubtfully_empty(const Pattern& pattern) {
  const Format format = pattern.format;
  if (format == Format::pbm || format == Format::npy) return false;
  const bool is_list = format == Format::rle || format == Format::life106 || format == Format::mc;
  if (is_list && pattern.comments.empty() && pattern.name.empty()) return false;
  if (const auto* runs = std::get_if<Runs>(&pattern.cells)) {
    bool empty = true;
    runs->for_each([&](Run) { empty = false; });
    return empty;
  }
  const auto* board = std::get_if<PackedBoard>(&pattern.cells);
  return board != nullptr && !board->empty() && population(*board) == 0;
}

Pattern read_source(Source& source, ReadOptions options, const std::filesystem::path& path,
                    std::optional<Plane>* tree) {
  if (options.size) {
    detail::check_size(*options.size);
  }
  options.memory_limit = memory_limit_or_default(options.memory_limit);
  const Format format = options.format ? *options.format : detail::detect_format(source, path);
  detail::require_use(format, detail::Use::read);
  const detail::Codec codec = detail::codec_of(format);
  Pattern pattern;
  try {
    pattern = format == Format::mc ? detail::read_macrocell(source, options, tree)
                                   : codec.read(source, options);
  } catch (const std::invalid_argument& error) {
    source.fail(error.what());  // a bad rule or size gains its file and line
  }
  source.finish();
  pattern.format = format;
  pattern.relative = !detail::is_grid(format) && !detail::is_picture(format);
  if ((tree == nullptr || !*tree) && is_doubtfully_empty(pattern) &&
      std::ranges::count(pattern.warnings, detail::no_live_cell) == 0) {
    pattern.warnings.emplace_back(detail::no_live_cell);
  }
  pattern.rule = options.rule.value_or(pattern.rule);
  set_edge(pattern, options);
  if (pattern.strip || !pattern.states.empty()) {
    try {
      detail::check_bounds(pattern);
    } catch (const std::invalid_argument& error) {
      source.fail(error.what());
    }
  }
  detail::warn_of_a_long_side(pattern);
  return pattern;
}

void write_pattern(const Pattern& given, const Destination& to, Format format) {
  detail::check_format(given, format);
  detail::check_bounds(given);
  const std::optional<Pattern> other = detail::is_picture(format)
                                           ? std::nullopt
                                           : detail::recast(given, !detail::is_grid(format), 0);
  const Pattern& pattern = other ? *other : given;
  detail::check_output_size(
      to, format, pattern, [&] { return detail::live_box(pattern); },
      [&] { return detail::live_count(pattern); });
  detail::write_to(to, [&](detail::Sink& sink) { detail::codec_of(format).write(pattern, sink); });
}

}  // namespace

ParseError::ParseError(const std::string& file, std::uint64_t line, const std::string& cause)
    : std::runtime_error(file + ":" + std::to_string(line) + ": " + printable(cause)),
      file_length_(file.size()),
      line_(line) {}

Pattern detail::read_file(const std::filesystem::path& path, const ReadOptions& options,
                          std::optional<Plane>* tree) {
  errno = 0;
  std::ifstream stream(path, std::ios::binary);
  if (!stream) {
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                            "cannot read " + detail::name_of(path));
  }
  Source source(stream, detail::name_of(path));
  if (options.on_progress && std::filesystem::is_regular_file(path)) {
    const auto size = static_cast<double>(std::filesystem::file_size(path));
    source.on_taken = [&options, size](std::uint64_t bytes) {
      options.on_progress(std::min(static_cast<double>(bytes) / std::max(size, 1.0), 1.0));
    };
  }
  return read_source(source, options, path, tree);
}

Pattern detail::read_stream(std::istream& stream, const ReadOptions& options,
                            std::optional<Plane>* tree) {
  Source source(stream, "<input>");
  return read_source(source, options, {}, tree);
}

Pattern overridden(Pattern grid, const ReadOptions& options) {
  detail::check_bounds(grid);
  if (auto* board = std::get_if<PackedBoard>(&grid.cells); board != nullptr && options.size) {
    Pattern larger = detail::grid_pattern(std::move(*board), options);
    grid.cells = std::move(larger.cells);
    grid.bounds = larger.bounds;
  }
  detail::check_batch_size(grid, options);
  grid.rule = options.rule.value_or(grid.rule);
  set_edge(grid, options);
  return grid;
}

void detail::check_batch_size(const Pattern& pattern, const ReadOptions& options) {
  const auto* batch = std::get_if<Batch>(&pattern.cells);
  if (batch != nullptr && options.size &&
      (std::cmp_not_equal(options.size->width, batch->cols) ||
       std::cmp_not_equal(options.size->height, batch->rows))) {
    throw OptionError(OptionError::size, "another size cannot go with a batch of boards");
  }
}

Pattern read(const std::filesystem::path& path, const ReadOptions& options) {
  return detail::read_file(path, options, nullptr);
}

Pattern read(std::istream& stream, const ReadOptions& options) {
  return detail::read_stream(stream, options, nullptr);
}

void write(const Pattern& pattern, const std::filesystem::path& path,
           std::optional<Format> format) {
  if (!format) {
    format = format_of_extension(path);
  }
  if (!format) {
    throw std::invalid_argument("cannot tell a format from the extension of " +
                                detail::name_of(path));
  }
  write_pattern(pattern, path, *format);
}

void write(const Pattern& pattern, std::ostream& stream, Format format) {
  write_pattern(pattern, stream, format);
}

}  // namespace simdlife::io
