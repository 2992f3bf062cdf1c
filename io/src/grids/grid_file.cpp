#include "grids/grid_file.hpp"

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "cells/cells.hpp"
#include "grids/pbm.hpp"
#include "system/files.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::size_t piece_size = std::size_t{1} << 18;

[[noreturn]] void fail(const std::string& what, int error = errno) {
  throw std::system_error(error, std::generic_category(), what);
}

}  // namespace

GridFile::GridFile(int descriptor, std::string name, Size size, std::uint64_t start,
                   std::optional<NpyHeader> npy)
    : RowStore(static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width),
               Layout::bits),
      descriptor_(descriptor),
      name_(std::move(name)),
      start_(start),
      npy_(std::move(npy)) {
  if (descriptor < 0) fail("cannot open " + name_);
}

GridFile::~GridFile() { files::close(descriptor_); }

std::unique_ptr<GridFile> GridFile::open(const std::filesystem::path& path,
                                         const GridLayout& layout) {
  std::unique_ptr<GridFile> file(new GridFile(files::open_to_read(path), name_of(path), layout.size,
                                              layout.offset, layout.npy));
  file->check_items();
  return file;
}

void GridFile::check_items() const {
  if (!npy_ || npy_->kind == 'b') return;
  NpyChecker checker(*npy_);
  const std::uint64_t bytes = std::uint64_t{rows()} * cols() * npy_->item_bytes;
  std::vector<std::uint8_t> items;
  try {
    for (std::uint64_t done = 0; done < bytes; done += items.size()) {
      items.resize(static_cast<std::size_t>(std::min<std::uint64_t>(piece_size, bytes - done)));
      read_at(start_ + done, items);
      checker.check(items);
    }
  } catch (const std::invalid_argument& error) {
    throw ParseError(name_, 1, error.what());
  }
}

std::unique_ptr<GridFile> GridFile::create(int descriptor, const std::string& name, Format format,
                                           Size size) {
  std::optional<NpyHeader> npy;
  if (format == Format::npy) npy.emplace();
  const std::string header = npy ? npy_header({static_cast<std::size_t>(size.height),
                                               static_cast<std::size_t>(size.width)})
                                 : pbm_header(size);
  std::unique_ptr<GridFile> file(
      new GridFile(files::duplicate(descriptor), name, size, header.size(), npy));
  file->write_at(0, {reinterpret_cast<const std::uint8_t*>(header.data()), header.size()});
  return file;
}

std::unique_ptr<GridFile> GridFile::scratch(Size size) {
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  const std::string name = "a scratch file in " + name_of(folder);
  return std::unique_ptr<GridFile>(
      new GridFile(files::open_scratch(folder), name, size, 0, std::nullopt));
}

// For an npy: `visit(row, first byte in the data, first cell in the file)`, where `row` is a board
// as wide as the piece.
template <class Visit>
void GridFile::for_each_piece(std::size_t first_row, std::size_t bytes, Visit visit) {
  PackedBoard piece;
  for (std::size_t r = 0; r < bytes / row_bytes(); ++r) {
    for (std::size_t col = 0; col < cols(); col += piece.cols()) {
      const std::size_t count = std::min(piece_size, cols() - col);
      if (piece.cols() != count) piece = PackedBoard(1, count);
      visit(piece, r * row_bytes() + col / 8, (first_row + r) * cols() + col);
    }
  }
}

void GridFile::read(std::size_t first_row, std::span<std::uint8_t> data, Backend backend) {
  if (!npy_) {
    for (std::size_t done = 0; done < data.size(); done += piece_size) {
      const auto piece = data.subspan(done, std::min(piece_size, data.size() - done));
      read_at(start_ + first_row * row_bytes() + done, piece);
      reverse_bits(piece, piece.data(), backend);
    }
    return;
  }
  std::vector<std::uint8_t> items;
  for_each_piece(first_row, data.size(), [&](PackedBoard& piece, std::size_t at, std::size_t cell) {
    items.resize(piece.cols() * npy_->item_bytes);
    read_at(start_ + cell * npy_->item_bytes, items);
    npy_->to_cells(items.data(), std::span(items).first(piece.cols()));
    piece.copy_from(ConstBoardView(items, 1, piece.cols()), 0, backend);
    piece.get_row(0, data.subspan(at, (piece.cols() + 7) / 8));
  });
}

void GridFile::write(std::size_t first_row, std::span<const std::uint8_t> data, Backend backend) {
  written_to_the_end_ = data.size() == (rows() - first_row) * row_bytes();
  if (!npy_) {
    for (std::size_t done = 0; done < data.size(); done += piece_size) {
      const auto piece = data.subspan(done, std::min(piece_size, data.size() - done));
      buffer_.resize(piece.size());
      reverse_bits(piece, buffer_.data(), backend);
      write_at(start_ + first_row * row_bytes() + done, buffer_);
    }
    return;
  }
  for_each_piece(first_row, data.size(), [&](PackedBoard& piece, std::size_t at, std::size_t cell) {
    buffer_.resize(piece.cols());
    piece.set_row(0, data.subspan(at, (piece.cols() + 7) / 8));
    piece.copy_to(BoardView(buffer_, 1, piece.cols()), 0, backend);
    write_at(start_ + cell, buffer_);
  });
}

void GridFile::read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const std::int64_t count = files::read_at(descriptor_, offset + done, bytes.subspan(done));
    if (count == 0) fail("cannot read " + name_ + ", which has become shorter", EIO);
    if (count < 0) fail("cannot read " + name_);
    done += static_cast<std::size_t>(count);
  }
}

void GridFile::write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const std::int64_t count = files::write_at(descriptor_, offset + done, bytes.subspan(done));
    if (count < 0) fail("cannot write " + name_);
    done += static_cast<std::size_t>(count);
  }
}

}  // namespace simdlife::io::detail
