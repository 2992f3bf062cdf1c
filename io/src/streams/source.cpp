#include "streams/source.hpp"

#include <algorithm>
#include <cerrno>
#include <istream>
#include <system_error>
#include <utility>

#include <simdlife/io.hpp>

#include "cells/limits.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 16;

bool starts_as_binary(std::string_view start) {
  return start.starts_with(npy_magic) || start.starts_with(png_magic) || start.starts_with("P4");
}

}  // namespace

Source::Source(std::istream& stream, std::string name) : stream_(stream), name_(std::move(name)) {}

std::string_view Source::skip_any(std::string_view these) {
  for (std::string_view text = peek(); !text.empty(); text = peek()) {
    const std::string_view rest = trim_left(text, these);
    skip(text.size() - rest.size());
    if (!rest.empty()) {
      return rest;
    }
  }
  return {};
}

std::string Source::take_line() {
  std::string taken;
  for (std::string_view text = peek(); !text.empty() && text[0] != '\n'; text = peek()) {
    text = text.substr(0, text.find('\n'));
    taken += text;
    skip(text.size());
    if (taken.size() > max_line_length) {
      fail("the line is longer than " + std::to_string(max_line_length) + " bytes");
    }
  }
  return taken;
}

void Source::finish() {
  if (!gunzip_) return;
  while (!ended_) read_bytes();
}

void Source::fail_at(std::uint64_t line, const std::string& cause) const {
  throw ParseError(name_, line, cause);
}

void Source::fail_as_a_bomb() const {
  fail("the gzip data expands more than " + std::to_string(max_gzip_ratio) +
       " times; if it is a real pattern, decompress it first");
}

void Source::read(std::span<std::uint8_t> bytes) {
  // What is large goes straight to its place.
  const std::string_view buffered =
      peek(bytes.size() < block_size ? bytes.size() : 0).substr(0, bytes.size());
  std::ranges::copy(buffered, reinterpret_cast<char*>(bytes.data()));
  skip(buffered.size());
  binary_cells_ += buffered.size();
  const std::span rest(reinterpret_cast<char*>(bytes.data()) + buffered.size(),
                       bytes.size() - buffered.size());
  if (!rest.empty() && (ended_ || read_inflated(rest) != rest.size())) {
    fail("the file is cut short: it has fewer cells than its header says");
  }
  binary_cells_ += rest.size();
}

void Source::expect(std::uint64_t items, std::uint64_t item_bytes) {
  std::uint64_t left = buffer_.size() - position_;
  if (!ended_) {
    if (gunzip_) return;
    std::streambuf& file = *stream_.rdbuf();
    const std::streamoff here = file.pubseekoff(0, std::ios::cur, std::ios::in);
    const std::streamoff end =
        here < 0 ? -1 : std::streamoff(file.pubseekoff(0, std::ios::end, std::ios::in));
    if (end < 0) return;
    file.pubseekpos(here, std::ios::in);
    left += static_cast<std::uint64_t>(end - here);
  }
  if (left / item_bytes < items) {
    fail("the file is cut short: it has fewer cells than its header says");
  }
}

void Source::pass(std::uint64_t items, std::uint64_t item_bytes) {
  expect(items, item_bytes);
  const std::uint64_t bytes = items * item_bytes;
  const auto buffered =
      static_cast<std::size_t>(std::min<std::uint64_t>(bytes, buffer_.size() - position_));
  skip(buffered);
  if (bytes == buffered) return;
  stream_.seekg(static_cast<std::streamoff>(bytes - buffered), std::ios::cur);
  taken_ += bytes - buffered;
}

std::optional<std::uint64_t> Source::offset() const {
  if (gunzip_ || !binary()) return std::nullopt;
  return taken_ - (buffer_.size() - position_);
}

std::uint64_t Source::line() const {
  if (binary()) return 1;
  const char* const first = buffer_.data() + std::exchange(counted_, position_);
  line_ += static_cast<std::uint64_t>(std::count(first, buffer_.data() + position_, '\n'));
  return line_;
}

void Source::refill(std::size_t at_least) {
  if (ended_) {
    return;
  }
  line_ = line();
  counted_ = 0;
  buffer_.erase(0, std::exchange(position_, 0));
  while (buffer_.size() < at_least && !ended_) {
    std::string text = decode(read_bytes());
    if (!binary()) {
      unify_newlines(text);
      hold_back_end(text);
    }
    buffer_ += text;
  }
}

std::size_t Source::read_stream(std::span<char> bytes) {
  if (stream_.eof()) return 0;
  errno = 0;
  try {
    stream_.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  } catch (const std::ios_base::failure&) {
    // The caller's stream may be set to throw at its end; its state tells which it was.
  }
  if (stream_.bad() || (stream_.fail() && !stream_.eof())) {
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                            "cannot read " + name_);
  }
  taken_ += static_cast<std::uint64_t>(stream_.gcount());
  if (on_taken) on_taken(taken_);
  return static_cast<std::size_t>(stream_.gcount());
}

std::size_t Source::read_inflated(std::span<char> bytes) {
  if (!gunzip_) return read_stream(bytes);
  if (gunzip_->looks_like_a_bomb(binary_cells_)) fail_as_a_bomb();
  try {
    return gunzip_->read(bytes);
  } catch (const std::invalid_argument& error) {
    fail(error.what());
  }
}

// A whole block, unless it is the last.
std::string Source::read_bytes() {
  std::string block(block_size, '\0');
  block.resize(read_inflated(block));
  if (encoding_ == Encoding::unknown && block.starts_with("\x1f\x8b")) {
    std::string start = block;  // and then as much as the smallest bomb takes
    start.resize(unchecked_gzip_text / max_gzip_ratio);
    start.resize(block.size() + read_stream(std::span(start).subspan(block.size())));
    gunzip_.emplace(start, [this](std::span<char> bytes) { return read_stream(bytes); });
    block.resize(block_size);
    block.resize(read_inflated(block));
    if (!starts_as_binary(block) && Gunzip::starts_like_a_bomb(start)) fail_as_a_bomb();
  }
  ended_ = block.size() < block_size;
  return block;
}

std::string Source::decode(std::string block) {
  if (encoding_ == Encoding::unknown) {
    encoding_ = Encoding::text;
    if (starts_as_binary(block)) {
      encoding_ = Encoding::binary;
    } else if (block.starts_with("\xEF\xBB\xBF")) {
      block.erase(0, 3);
    } else if (block.starts_with("\xFF\xFE") || block.starts_with("\xFE\xFF")) {
      utf16_.emplace(block[0] == '\xFE');
      block.erase(0, 2);
    }
  }
  if (utf16_) return utf16_->decode(block, ended_);
  return block;
}

// DOS ends a text with Ctrl-Z, and may pad it. One that has more text after it is left to the
// reader.
void Source::hold_back_end(std::string& text) {
  constexpr std::string_view padding("\x1a\n\t \0", 5);
  const std::size_t content = text.find_last_not_of(padding) + 1;
  const std::size_t mark =
      content == 0 && !end_mark_.empty() ? 0 : std::min(text.find('\x1a', content), text.size());
  const std::string end = text.substr(mark);
  text.resize(mark);
  if (content != 0) text.insert(0, std::exchange(end_mark_, {}));
  end_mark_ += end;
}

void Source::unify_newlines(std::string& text) {
  if (!after_carriage_return_ && text.find('\r') == std::string::npos) {
    return;
  }
  std::size_t kept = 0;
  for (const char c : text) {
    if (c != '\n' || !after_carriage_return_) {
      text[kept++] = c == '\r' ? '\n' : c;
    }
    after_carriage_return_ = c == '\r';
  }
  text.resize(kept);
}

}  // namespace simdlife::io::detail
