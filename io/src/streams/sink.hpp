// The one buffered output that every writer uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace simdlife::io::detail {

class Sink {
 public:
  // `drain` takes a block of output, and throws if it cannot.
  explicit Sink(std::function<void(std::string_view)> drain) : drain_(std::move(drain)) {}

  void put(std::string_view text) {
    if (text.size() >= block_size) {
      flush();
      return drain_(text);
    }
    buffer_ += text;
    if (buffer_.size() >= block_size) {
      flush();
    }
  }

  void put(std::span<const std::uint8_t> bytes) {
    put(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  }

  void flush() {
    drain_(buffer_);
    buffer_.clear();
  }

 private:
  static constexpr std::size_t block_size = std::size_t{1} << 16;

  std::function<void(std::string_view)> drain_;
  std::string buffer_;
};

}  // namespace simdlife::io::detail
