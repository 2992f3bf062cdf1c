// Not part of the interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <simdlife/detail/language.hpp>

namespace simdlife::detail {

/// Rows of zeroed bytes with no gaps, the first on a cache line. Empty once moved from.
class Buffer {
 public:
  Buffer() noexcept = default;
  Buffer(std::size_t rows, std::size_t cols);
  Buffer(const Buffer& other);
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer();

  [[nodiscard]] std::size_t rows() const noexcept { return rows_; }
  [[nodiscard]] std::size_t cols() const noexcept { return cols_; }
  [[nodiscard]] std::uint8_t* data() const noexcept { return bytes_; }
  [[nodiscard]] std::span<std::uint8_t> row(std::size_t r) const noexcept {
    return {bytes_ + r * cols_, cols_};
  }

  bool operator==(const Buffer& other) const noexcept;

 private:
  void swap(Buffer& other) noexcept;

  std::uint8_t* bytes_ = nullptr;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
};

}  // namespace simdlife::detail
