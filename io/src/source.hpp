// The one buffered input that every reader uses.
//
//   stream -> read_bytes -> decode (BOM, UTF-16) -> unify_newlines -> buffer -> reader
//
// A reader therefore sees UTF-8 or plain bytes, with every line ended by '\n'.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace simdlife::io::detail {

class Source {
 public:
  Source(std::istream& stream, std::string name);

  // The unread text in the buffer: `at_least` bytes or more, unless the input ends first.
  // It is valid until the next call that reads.
  std::string_view peek(std::size_t at_least = 1) {
    if (buffer_.size() - position_ < at_least) {
      refill(at_least);
    }
    return {buffer_.data() + position_, buffer_.size() - position_};
  }

  // Passes over bytes that `peek` has shown.
  void skip(std::size_t count) { position_ += count; }

  // Passes over any bytes that are among `these`, and returns `peek()`.
  std::string_view skip_any(std::string_view these);

  // Takes the rest of the line, and leaves its '\n' unread so that `fail` still names it.
  std::string take_line();

  // Throws a ParseError for the line of the next unread byte.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  enum class Encoding { unknown, bytes, utf16_little, utf16_big };

  void refill(std::size_t at_least);
  std::string read_bytes();
  std::string decode(std::string block);
  std::string decode_utf16(std::string_view block);
  void unify_newlines(std::string& text);
  [[nodiscard]] std::uint64_t line() const;

  std::istream& stream_;
  std::string name_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::uint64_t first_line_ = 1;  // the line of buffer_[0]
  Encoding encoding_ = Encoding::unknown;
  std::uint32_t high_surrogate_ = 0;  // waiting for its other half
  bool after_carriage_return_ = false;
  bool ended_ = false;
};

}  // namespace simdlife::io::detail
