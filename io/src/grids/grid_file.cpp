#include "grids/grid_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <utility>

#include <simdlife/detail/highest_first.hpp>

#include "cells.hpp"
#include "grids/pbm.hpp"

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

GridFile::~GridFile() { ::close(descriptor_); }

std::unique_ptr<GridFile> GridFile::open_if_larger(const std::filesystem::path& path,
                                                   std::size_t memory_limit) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return nullptr;
  std::ifstream stream(path, std::ios::binary);
  if (!stream) return nullptr;
  Source source(stream, path.string());
  const bool is_pbm = source.peek(2).starts_with('P');
  if (!source.offset()) return nullptr;

  Size size;
  std::optional<NpyHeader> npy;
  if (is_pbm) {
    size = read_pbm_header(source).size;
  } else {
    npy = read_npy_header(source);
    if (npy->shape.size() != 2 || npy->fortran_order) return nullptr;
    size = {static_cast<std::int64_t>(npy->shape[1]), static_cast<std::int64_t>(npy->shape[0])};
  }
  if (static_cast<std::uint64_t>(size.height * ((size.width + 63) / 64 * 8)) <= memory_limit)
    return nullptr;
  const auto items =
      static_cast<std::uint64_t>(size.height * (npy ? size.width : (size.width + 7) / 8));
  source.expect(items, npy ? npy->item_bytes : 1);
  const std::uint64_t start = source.offset().value_or(0);
  if (is_pbm && std::filesystem::file_size(path) > start + items + 1) {  // A newline may follow.
    source.fail("the PBM has more cells than its header says");
  }
  return std::unique_ptr<GridFile>(
      new GridFile(::open(path.c_str(), O_RDONLY | O_CLOEXEC), path.string(), size, start, npy));
}

std::unique_ptr<GridFile> GridFile::create(int descriptor, const std::string& name, Format format,
                                           Size size) {
  std::optional<NpyHeader> npy;
  if (format == Format::npy) npy.emplace();
  const std::string header = npy ? npy_header({static_cast<std::size_t>(size.height),
                                               static_cast<std::size_t>(size.width)})
                                 : pbm_header(size);
  std::unique_ptr<GridFile> file(new GridFile(::dup(descriptor), name, size, header.size(), npy));
  file->write_at(0, {reinterpret_cast<const std::uint8_t*>(header.data()), header.size()});
  return file;
}

std::unique_ptr<GridFile> GridFile::scratch(Size size) {
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  const std::string name = "a scratch file in " + folder.string();
  std::string path = folder / "simdlife-XXXXXX";
  const int descriptor = ::mkstemp(path.data());
  if (descriptor >= 0) ::unlink(path.c_str());
  return std::unique_ptr<GridFile>(new GridFile(descriptor, name, size, 0, std::nullopt));
}

Blocks GridFile::blocks() {
  return blocks_from(size(), [this](PackedBoard& block, std::size_t first_row) {
    std::vector<std::uint8_t> bits(block.rows() * row_bytes());
    read(first_row, bits);
    for (std::size_t r = 0; r < block.rows(); ++r) {
      block.set_row(r, std::span(bits).subspan(r * row_bytes(), row_bytes()));
    }
  });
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

void GridFile::read(std::size_t first_row, std::span<std::uint8_t> data) {
  if (!npy_) {
    for (std::size_t done = 0; done < data.size(); done += piece_size) {
      const auto piece = data.subspan(done, std::min(piece_size, data.size() - done));
      read_at(start_ + first_row * row_bytes() + done, piece);
      simdlife::detail::reverse_bits(piece, piece.data());
    }
    return;
  }
  for_each_piece(first_row, data.size(), [&](PackedBoard& piece, std::size_t at, std::size_t cell) {
    buffer_.resize(piece.cols() * npy_->item_bytes);
    read_at(start_ + cell * npy_->item_bytes, buffer_);
    npy_->to_cells(buffer_.data(), std::span(buffer_).first(piece.cols()));
    piece.copy_from(ConstBoardView(buffer_, 1, piece.cols()));
    piece.get_row(0, data.subspan(at, (piece.cols() + 7) / 8));
  });
}

void GridFile::write(std::size_t first_row, std::span<const std::uint8_t> data) {
  written_to_the_end_ = data.size() == (rows() - first_row) * row_bytes();
  if (!npy_) {
    for (std::size_t done = 0; done < data.size(); done += piece_size) {
      const auto piece = data.subspan(done, std::min(piece_size, data.size() - done));
      buffer_.resize(piece.size());
      simdlife::detail::reverse_bits(piece, buffer_.data());
      write_at(start_ + first_row * row_bytes() + done, buffer_);
    }
    return;
  }
  for_each_piece(first_row, data.size(), [&](PackedBoard& piece, std::size_t at, std::size_t cell) {
    buffer_.resize(piece.cols());
    piece.set_row(0, data.subspan(at, (piece.cols() + 7) / 8));
    piece.copy_to(BoardView(buffer_, 1, piece.cols()));
    write_at(start_ + cell, buffer_);
  });
}

void GridFile::read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const auto count = ::pread(descriptor_, bytes.data() + done, bytes.size() - done,
                               static_cast<off_t>(offset + done));
    if (count == 0) fail("cannot read " + name_ + ", which has become shorter", EIO);
    if (count < 0 && errno != EINTR) fail("cannot read " + name_);
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
}

void GridFile::write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const auto count = ::pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                                static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) fail("cannot write " + name_);
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
}

}  // namespace simdlife::io::detail
