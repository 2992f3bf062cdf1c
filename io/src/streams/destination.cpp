#include "streams/destination.hpp"

#include <cerrno>
#include <ostream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <simdlife/io/output_file.hpp>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "formats/output_size.hpp"
#include "grids/npy.hpp"
#include "pictures/frame.hpp"
#include "streams/gzip.hpp"
#include "text/text.hpp"

namespace simdlife::io {

Format detail::output_format(const Destination& to, const WriteOptions& options, Format input) {
  const std::optional<Format> named =
      options.format ? options.format : format_of_extension(to.path());
  if (!named && to.path().has_extension()) {
    throw OptionError(OptionError::format, "cannot tell a format from the extension of " +
                                               detail::name_of(to.path()) + "; the formats are " +
                                               writable_formats());
  }
  const bool needs_npy = options.all_frames || options.boards != 0;
  const Format format = named.value_or(needs_npy ? Format::npy : default_output_format(input));
  require_use(format, Use::write);
  if (needs_npy && format != Format::npy) {
    throw OptionError(OptionError::format,
                      "frames, or a batch of boards, can be written only as npy");
  }
  if (is_picture(format)) {
    check_picture_options(options);
    if (options.window) static_cast<void>(picture_frame(options.window, false, {}, options));
  }
  return format;
}

void detail::fill_file(const Destination& to, const std::function<void(OutputFile&)>& fill) {
  if (to.file() != nullptr) return fill(*to.file());
  OutputFile file(to.path());
  fill(file);
  file.commit();
}

void detail::write_to(const Destination& to, const std::function<void(Sink&)>& produce) {
  const auto drain_into = [&](std::function<void(std::string_view)> drain) {
    Sink sink(std::move(drain));
    names_gzip(to.path()) ? gzip(sink, produce) : produce(sink);
    sink.flush();
  };
  if (to.stream() == nullptr) {
    return fill_file(to, [&](OutputFile& file) {
      drain_into([&](std::string_view bytes) { file.write(bytes); });
    });
  }
  drain_into([&](std::string_view bytes) {
    errno = 0;
    if (!to.stream()->write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
      throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                              "cannot write the output");
    }
  });
}

void check_writable(const Destination& to, const WriteOptions& options) {
  detail::output_format(to, options, Format::rle);
  if (to.stream() == nullptr && to.file() == nullptr) OutputFile::check(to.path());
}

void write(RowStore& board, const Destination& to, const WriteOptions& options) {
  const Format format = detail::output_format(to, options, Format::rle);
  const detail::Blocks blocks = detail::blocks_of(board);
  Pattern pattern{.bounds = Bounds{{0, 0, blocks.size.width, blocks.size.height}}};
  detail::check_bounds(pattern);
  detail::check_board_output(to, format, blocks.size);
  if (options.boards != 0) {
    if (board.rows() % options.boards != 0) {
      throw std::invalid_argument("the store's rows do not divide among the boards");
    }
    return detail::write_to(to, [&](detail::Sink& sink) {
      sink.put(detail::npy_header({options.boards, board.rows() / options.boards, board.cols()}));
      detail::put_npy_cells(blocks, sink);
    });
  }
  if (const auto write_blocks = detail::codec_of(format).write_blocks) {
    return detail::write_to(to, [&](detail::Sink& sink) { write_blocks(pattern, blocks, sink); });
  }
  PackedBoard whole = detail::make_board(blocks.size, 0);
  std::vector<std::uint8_t> bits = detail::row_buffer(whole);
  blocks.for_each([&](const PackedBoard& block, std::size_t first_row) {
    for (std::size_t row = 0; row < block.rows(); ++row) {
      block.get_row(row, bits);
      whole.set_row(first_row + row, bits);
    }
  });
  pattern.cells = std::move(whole);
  Universe(std::move(pattern)).write(to, options);
}

}  // namespace simdlife::io
