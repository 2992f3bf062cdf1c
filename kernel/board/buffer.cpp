#include <simdlife/detail/buffer.hpp>

#include <algorithm>
#include <new>
#include <utility>

#include "base/arithmetic.hpp"
#include "board/size.hpp"
#include "system/machine.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t size) {
  return std::align_val_t{size >= 2 * huge_page ? huge_page : cache_line};
}

}  // namespace

Buffer::Buffer(std::size_t rows, std::size_t cols) : rows_(rows), cols_(cols) {
  const std::size_t size = board_bytes(rows, cols, cols);
  if (size == 0) return;
  bytes_ = static_cast<std::uint8_t*>(::operator new(size, alignment_for(size)));
  // The kernels walk many rows at once, and on a large board each is on a small page of its own.
  if (size >= 2 * huge_page) ask_for_huge_pages(bytes_, size);
  std::fill_n(bytes_, size, 0);
}

Buffer::Buffer(const Buffer& other) : Buffer(other.rows_, other.cols_) {
  std::copy_n(other.bytes_, rows_ * cols_, bytes_);
}

Buffer::~Buffer() { ::operator delete(bytes_, alignment_for(rows_ * cols_)); }

bool Buffer::operator==(const Buffer& other) const noexcept {
  return rows_ == other.rows_ && cols_ == other.cols_ &&
         std::equal(bytes_, bytes_ + rows_ * cols_, other.bytes_);
}

void Buffer::swap(Buffer& other) noexcept {
  std::swap(bytes_, other.bytes_);
  std::swap(rows_, other.rows_);
  std::swap(cols_, other.cols_);
}

}  // namespace simdlife::detail
