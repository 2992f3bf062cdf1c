#include "grids/pbm.hpp"

#include <algorithm>
#include <utility>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "grids/grid.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::string_view spaces = " \t\v\f\n\r";

void skip_comment(Source& source) {
  while (!source.peek().empty() && source.peek()[0] != '\n' && source.peek()[0] != '\r')
    source.skip(1);
}

std::string_view skip_spaces_and_comments(Source& source) {
  while (source.skip_any(spaces).starts_with('#')) skip_comment(source);
  return source.peek();
}

std::int64_t read_side(Source& source, const char* name) {
  skip_spaces_and_comments(source);
  const std::string_view text = source.peek(32).substr(0, 32);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  const auto side = parse_integer(digits);
  if (!side || *side > max_side) {
    source.fail(std::string("the PBM's ") + name + " must be a number up to " +
                std::to_string(max_side) + ", not " + quote(text));
  }
  source.skip(digits.size());
  return *side;
}

void read_plain_row(Source& source, std::size_t cols, std::span<std::uint8_t> bits) {
  std::ranges::fill(bits, 0);
  for (std::size_t c = 0; c < cols; ++c) {
    std::string_view text = source.peek();
    if (text.empty() || (text[0] | 1) != '1') text = skip_spaces_and_comments(source);
    if (text.empty()) source.fail("the PBM is cut short");
    if ((text[0] | 1) != '1') source.fail("a cell must be 0 or 1, not " + quote(text.substr(0, 1)));
    bits[c / 8] |= static_cast<std::uint8_t>((text[0] - '0') << (7 - c % 8));
    source.skip(1);
  }
}

// Calls `use(bytes, first_row, row_bytes)` for whole rows, enough of them at a time that they pass
// the source's and the sink's buffers by.
template <class Use>
void for_each_chunk(const PackedBoard& board, Use use) {
  if (board.empty()) return;
  const std::size_t row_bytes = (board.cols() + 7) / 8;
  const std::size_t rows = std::min(board.rows(), (std::size_t{1} << 18) / row_bytes + 1);
  std::vector<std::uint8_t> bytes(rows * row_bytes);
  for (std::size_t row = 0; row < board.rows(); row += rows) {
    use(std::span(bytes).first(std::min(rows, board.rows() - row) * row_bytes), row, row_bytes);
  }
}

Pattern read_pbm(Source& source, const ReadOptions& options) {
  const auto [size, binary] = read_pbm_header(source);
  source.expect(
      static_cast<std::uint64_t>(size.height * (binary ? (size.width + 7) / 8 : size.width)));
  PackedBoard board = make_board(size, options.memory_limit);
  for_each_chunk(board, [&, raw = binary](std::span<std::uint8_t> bytes, std::size_t row,
                                          std::size_t row_bytes) {
    if (raw) {
      source.read(bytes);
    } else {
      for (std::size_t at = 0; at < bytes.size(); at += row_bytes) {
        read_plain_row(source, board.cols(), bytes.subspan(at, row_bytes));
      }
    }
    set_pbm_rows(board, row, bytes);
  });
  std::vector<std::string> warnings = read_pbm_end(source, binary);
  Pattern pattern = grid_pattern(std::move(board), options);
  pattern.warnings = std::move(warnings);
  return pattern;
}

void write_pbm(const Pattern& /*pattern*/, const Blocks& blocks, Sink& sink) {
  sink.put(pbm_header(blocks.size));
  blocks.for_each([&](const PackedBoard& block, std::size_t /*first_row*/) {
    for_each_chunk(block,
                   [&](std::span<std::uint8_t> bytes, std::size_t row, std::size_t /*row_bytes*/) {
                     get_pbm_rows(block, row, bytes);
                     sink.put(bytes);
                   });
  });
}

// The grey and colour kinds fit too, so that they get this reader's explanation.
bool starts_as_pbm(std::string_view start) {
  start = trim_left(start);
  return start.size() > 2 && lower(start[0]) == 'p' && start[1] >= '1' && start[1] <= '7' &&
         (start[2] == '#' || spaces.find(start[2]) != spaces.npos);
}

}  // namespace

PbmHeader read_pbm_header(Source& source) {
  source.skip_any(spaces);
  const std::string magic = lower(source.peek(2).substr(0, 2));
  if (magic != "p1" && (magic != "p4" || !source.binary())) {
    source.fail("a PBM starts with P1 or P4; grey and colour images are not boards");
  }
  source.skip(2);
  const bool crlf = source.peek(2).starts_with("\r\n");
  const Size size{read_side(source, "width"), read_side(source, "height")};
  if (magic == "p4") {
    // Just one space ends the header, as the first cells may look like more.
    if (source.peek().starts_with('#')) skip_comment(source);
    const std::string_view end = source.peek(2);
    if (end.empty() || spaces.find(end[0]) == spaces.npos)
      source.fail("the PBM's header does not end");
    source.skip(crlf && end.starts_with("\r\n") ? 2 : 1);
  }
  return {size, magic == "p4"};
}

std::vector<std::string> read_pbm_end(Source& source, bool binary) {
  // Any text may follow a plain raster, after a space.
  const bool any_text = !binary && source.peek().substr(0, 1).find_first_of("#\n \t\v\f") == 0;
  const std::string_view rest = binary ? source.skip_any("\n") : skip_spaces_and_comments(source);
  if (rest.empty()) return {};
  const char first = rest[0];
  if (any_text ? starts_as_pbm(source.peek(3)) : first == 'P') {
    return {"only the first of the file's images was read"};
  }
  constexpr const char* too_many = "the PBM has more cells than its header says";
  if (!any_text) source.fail(too_many);
  if (first == '0' || first == '1') return {std::string(too_many) + "; the rest were not read"};
  return {};
}

Codec pbm_codec() {
  const auto fits = [](std::string_view start) {
    return start.starts_with("P4") ? surely_if(starts_as_pbm(start))
                                   : well_if(starts_as_pbm(start));
  };
  return {fits, read_pbm, write_as_blocks<write_pbm>, write_pbm};
}

}  // namespace simdlife::io::detail

namespace simdlife::io {

std::string pbm_header(Size size) {
  return "P4\n" + std::to_string(size.width) + " " + std::to_string(size.height) + "\n";
}

void get_pbm_rows(const PackedBoard& board, std::size_t first_row, std::span<std::uint8_t> bytes) {
  get_rows_highest_first(board, first_row, bytes);
}

void set_pbm_rows(PackedBoard& board, std::size_t first_row, std::span<const std::uint8_t> bytes) {
  set_rows_highest_first(board, first_row, bytes);
}

}  // namespace simdlife::io
