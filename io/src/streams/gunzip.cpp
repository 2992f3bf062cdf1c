#include "streams/gunzip.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>
#include <stdexcept>
#include <utility>

#include "cells/limits.hpp"

namespace simdlife::io::detail {

Gunzip::Gunzip(std::string start, Read input)
    : stream_(std::make_unique<z_stream>()),
      block_(std::move(start)),
      input_(std::move(input)),
      taken_(block_.size()) {
  constexpr int gzip_only = 16;
  if (inflateInit2(stream_.get(), MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
  stream_->next_in = reinterpret_cast<Bytef*>(block_.data());
  stream_->avail_in = static_cast<uInt>(block_.size());
}

Gunzip::~Gunzip() { inflateEnd(stream_.get()); }

std::size_t Gunzip::read(std::span<char> bytes) {
  z_stream& z = *stream_;
  std::size_t count = 0;
  while (count < bytes.size()) {
    if (z.avail_in == 0) {
      z.avail_in = static_cast<uInt>(input_(block_));
      z.next_in = reinterpret_cast<Bytef*>(block_.data());
      taken_ += z.avail_in;
      if (z.avail_in == 0 && between_members_) break;
      if (z.avail_in == 0) throw std::invalid_argument("the gzip data is cut short");
    }
    if (between_members_ && *z.next_in == 0) {  // Some tools pad a file with zeros.
      ++z.next_in;
      --z.avail_in;
      continue;
    }
    if (std::exchange(between_members_, false)) inflateReset(&z);
    const auto room = static_cast<uInt>(std::min<std::size_t>(bytes.size() - count, 1U << 30));
    z.next_out = reinterpret_cast<Bytef*>(bytes.data() + count);
    z.avail_out = room;
    const int status = inflate(&z, Z_NO_FLUSH);
    count += room - z.avail_out;
    between_members_ = status == Z_STREAM_END;
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) {
      throw std::invalid_argument(std::string("the gzip data is damaged: ") +
                                  (z.msg != nullptr ? z.msg : "unknown cause"));
    }
  }
  given_ += count;
  return count;
}

bool Gunzip::looks_like_a_bomb(std::uint64_t excused) const {
  const std::uint64_t text = given_ - excused;
  return text > unchecked_gzip_text && text / max_gzip_ratio > taken_ - stream_->avail_in;
}

bool Gunzip::starts_like_a_bomb(const std::string& start) {
  Gunzip trial(start, [](std::span<char>) -> std::size_t { return 0; });
  std::string text(std::size_t{1} << 16, '\0');
  try {
    while (trial.read(text) != 0) {
      if (trial.looks_like_a_bomb(0)) return true;
    }
  } catch (const std::invalid_argument&) {
    // The start has run out, or has damage that the real reading will find at its line.
  }
  return false;
}

}  // namespace simdlife::io::detail
