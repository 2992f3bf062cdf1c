#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

struct z_stream_s;

namespace simdlife::io::detail {

// Inflates gzip data, of one member or several.
class Gunzip {
 public:
  // Fills a span, unless the input ends first, and returns the count.
  using Read = std::function<std::size_t(std::span<char>)>;

  // `start` is what has already been taken from the input.
  Gunzip(std::string start, Read input);
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip();

  // Like Read. Throws std::invalid_argument for data that is damaged or cut short.
  std::size_t read(std::span<char> bytes);

  // Has far more come out than real text gives, not counting `excused` bytes?
  [[nodiscard]] bool looks_like_a_bomb(std::uint64_t excused) const;

  // Will data that starts so come to look like a bomb? Inflating alone is many times as fast as
  // parsing what comes out, and takes no memory.
  static bool starts_like_a_bomb(const std::string& start);

 private:
  std::unique_ptr<z_stream_s> stream_;
  std::string block_;
  Read input_;
  std::uint64_t taken_;
  std::uint64_t given_ = 0;
  bool between_members_ = false;
};

}  // namespace simdlife::io::detail
