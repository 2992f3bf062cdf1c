// UTF-16 as UTF-8, a block at a time.
#pragma once

#include <string>
#include <string_view>

namespace simdlife::io::detail {

class Utf16Decoder {
 public:
  explicit Utf16Decoder(bool big_endian) : big_endian_(big_endian) {}

  // Broken UTF-16 becomes U+FFFD, which is harmless in a comment and an error among the cells.
  std::string decode(std::string_view block, bool is_last);

 private:
  bool big_endian_;
  std::string pending_;  // a character that the last block cut
};

}  // namespace simdlife::io::detail
