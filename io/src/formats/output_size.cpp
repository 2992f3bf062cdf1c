// Sizes are doubles, as a box on the plane may have 2^126 cells.
#include "formats/output_size.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <string>
#include <system_error>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

bool has_every_cell(Format format) { return is_grid(format) || format == Format::cells; }

// Without the header. 0 for a format whose size depends on the cells.
double bytes_of_board(Format format, Size size) {
  const auto cols = static_cast<double>(size.width);
  const auto rows = static_cast<double>(size.height);
  if (format == Format::pbm) return rows * std::ceil(cols / 8);
  if (format == Format::npy) return rows * cols;
  if (format == Format::csv) return rows * cols * 2;
  if (format == Format::json) return rows * (cols * 2 + 4);
  return format == Format::cells && cols != 0 ? rows * (cols + 1) : 0;
}

// With every line as long as the longest may be.
double bytes_of_life106(const Rect& box, Count population) {
  const auto digits = [](std::int64_t first, std::int64_t length) {
    return std::max(std::to_string(first).size(), std::to_string(first + (length - 1)).size());
  };
  return static_cast<double>(population) *
         static_cast<double>(digits(box.x, box.width) + digits(box.y, box.height) + 2);
}

std::string cells_of(Size size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height) + " cells";
}

void check_spelled_bytes(double bytes, const std::string& what) {
  if (bytes <= static_cast<double>(most_spelled_bytes)) return;
  throw OptionError(OptionError::format, what + " would pass the limit of " +
                                             std::to_string(most_spelled_bytes >> 30U) +
                                             " GiB of output; the format mc can hold the pattern");
}

// Some file systems give no figures, and what gzip will make of the bytes is not known.
void check_disk_room(const Destination& to, double bytes) {
  namespace fs = std::filesystem;
  constexpr double mebibyte = 1 << 20;
  if (bytes < mebibyte || to.stream() != nullptr || names_gzip(to.path()) ||
      OutputFile::is_stream(to.path())) {
    return;
  }
  std::error_code error;
  const fs::path file = fs::weakly_canonical(fs::absolute(to.path(), error), error);
  const fs::space_info disk = fs::space(file.parent_path(), error);
  if (error || disk.capacity == 0 || bytes <= static_cast<double>(disk.free)) return;
  throw std::system_error(std::make_error_code(std::errc::no_space_on_device),
                          "cannot write " + name_of(to.path()) + ", which needs " +
                              std::to_string(std::llround(bytes / mebibyte)) + " MiB where " +
                              std::to_string(disk.free >> 20U) + " are free");
}

}  // namespace

void check_board_output(const Destination& to, Format format, Size board) {
  if (format == Format::json && board.width == 0 && board.height > most_empty_rows) {
    throw OptionError(OptionError::format, "JSON may have " + std::to_string(most_empty_rows) +
                                               " empty rows, not " + std::to_string(board.height) +
                                               "; the formats npy and pbm can hold them");
  }
  const double bytes = bytes_of_board(format, board);
  // The grid formats are limited by the board that they are written from. Plaintext needs none.
  if (format == Format::cells && bytes / 8 > static_cast<double>(memory_limit_or_default(0))) {
    throw OptionError(OptionError::format,
                      "as plaintext, a board of " + cells_of(board) +
                          " exceeds the memory limit; the format rle can hold it");
  }
  check_disk_room(to, bytes);
}

void check_output_size(const Destination& to, Format format, const Pattern& pattern,
                       const std::function<std::optional<Rect>()>& box,
                       const std::function<Count()>& population) {
  if (const auto* batch = std::get_if<Batch>(&pattern.cells)) {
    return check_disk_room(to, static_cast<double>(batch->cells.size()));
  }
  if (format == Format::life106) {
    const Count cells = population();
    const double bytes = bytes_of_life106(box().value_or(Rect{}), cells);
    check_spelled_bytes(bytes, "as Life 1.06, " + to_string(cells) + " cells");
    return check_disk_room(to, bytes);
  }
  if (!has_every_cell(format)) return;
  if (pattern.bounds) {
    return check_board_output(to, format,
                              {pattern.bounds->area.width, pattern.bounds->area.height});
  }
  const auto* board = std::get_if<PackedBoard>(&pattern.cells);
  if (board != nullptr && is_grid(format)) {
    return check_board_output(to, format, one_block(*board).size);
  }
  const Rect area = box().value_or(Rect{});
  const Size size{area.width, area.height};
  const double bytes = bytes_of_board(format, size);
  check_spelled_bytes(bytes, "a box of " + cells_of(size));
  if (std::max(size.width, size.height) > max_side) {
    throw OptionError(OptionError::format, "a box of " + cells_of(size) + " has a side past " +
                                               std::to_string(max_side) +
                                               "; the format mc can hold the pattern");
  }
  check_disk_room(to, bytes);
}

void check_rle_gaps(const Pattern& pattern, const Rect& box) {
  if (std::max(box.width, box.height) <= max_run_length) return;
  constexpr double bytes_a_count = 11;
  auto dead = static_cast<double>(box.height);
  Point cursor{box.x, box.y};
  for_each_run(pattern, [&](Run run) {
    dead += static_cast<double>(run.x - (run.y == cursor.y ? cursor.x : box.x));
    cursor = {run.x + run.length, run.y};
  });
  check_spelled_bytes(dead / max_run_length * bytes_a_count, "as RLE, the gaps between the cells");
}

void check_frames_output(const Destination& to, std::int64_t steps, double frame_bytes) {
  const double bytes = (static_cast<double>(steps) + 1) * frame_bytes;
  if (bytes > static_cast<double>(most_frame_bytes)) {
    throw std::invalid_argument("the frames would pass the limit of " +
                                std::to_string(most_frame_bytes >> 40U) +
                                " TiB in an npy; a larger 'every' gives fewer");
  }
  check_disk_room(to, bytes);
}

}  // namespace simdlife::io::detail
