// The one buffered input that every reader uses.
//
//   stream -> gunzip -> decode (BOM, UTF-16) -> unify_newlines -> hold_back_end -> buffer -> reader
//
// A reader therefore sees UTF-8 or plain bytes, with every line ended by '\n'. A binary PBM, a
// PNG or an npy file comes through as it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "streams/gunzip.hpp"
#include "streams/utf16.hpp"

namespace simdlife::io::detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";
inline constexpr std::string_view png_magic = "\x89PNG";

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

  // Known once anything has been read.
  [[nodiscard]] bool binary() const { return encoding_ == Encoding::binary; }

  // Takes exactly these bytes of a binary file, or fails.
  void read(std::span<std::uint8_t> bytes);

  // Fails now, before memory is taken for them, if a file is known to lack so many more items.
  void expect(std::uint64_t items, std::uint64_t item_bytes = 1);

  // Passes over so many items of a file that has an `offset`, without reading them, or fails.
  void pass(std::uint64_t items, std::uint64_t item_bytes);

  // Where the next unread byte of a binary file lies, unless the input is compressed.
  [[nodiscard]] std::optional<std::uint64_t> offset() const;

  // Reads what is left of gzip data, whose checksum is at its end, or fails. Call it last.
  void finish();

  // The line of the next unread byte.
  [[nodiscard]] std::uint64_t line() const;

  // Throws a ParseError for that line, or for an earlier one.
  [[noreturn]] void fail(const std::string& cause) const { fail_at(line(), cause); }
  [[noreturn]] void fail_at(std::uint64_t line, const std::string& cause) const;

  // If it is set, it is told how many bytes have come from the stream.
  std::function<void(std::uint64_t)> on_taken;

 private:
  enum class Encoding { unknown, binary, text };

  [[noreturn]] void fail_as_a_bomb() const;
  void refill(std::size_t at_least);
  std::size_t read_stream(std::span<char> bytes);
  std::size_t read_inflated(std::span<char> bytes);
  std::string read_bytes();
  std::string decode(std::string block);
  void unify_newlines(std::string& text);
  void hold_back_end(std::string& text);

  std::istream& stream_;
  std::string name_;
  std::optional<Gunzip> gunzip_;
  std::uint64_t taken_ = 0;         // from the stream
  std::uint64_t binary_cells_ = 0;  // the bytes that `read` has given
  std::string buffer_;
  std::string end_mark_;  // a Ctrl-Z and its padding, which are dropped if nothing else follows
  std::size_t position_ = 0;
  mutable std::size_t counted_ = 0;  // how far `line` has looked in the buffer
  mutable std::uint64_t line_ = 1;   // of buffer_[counted_]
  Encoding encoding_ = Encoding::unknown;
  std::optional<Utf16Decoder> utf16_;
  bool after_carriage_return_ = false;
  bool ended_ = false;
};

}  // namespace simdlife::io::detail
