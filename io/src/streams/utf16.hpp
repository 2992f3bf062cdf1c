// UTF-16 as UTF-8, by iconv.
#pragma once

#include <iconv.h>

#include <string>
#include <string_view>

namespace simdlife::io::detail {

class Utf16Decoder {
 public:
  explicit Utf16Decoder(bool big_endian);
  Utf16Decoder(const Utf16Decoder&) = delete;
  Utf16Decoder& operator=(const Utf16Decoder&) = delete;
  ~Utf16Decoder() { iconv_close(converter_); }

  // Broken UTF-16 becomes U+FFFD, which is harmless in a comment and an error among the cells.
  std::string decode(std::string_view block, bool is_last);

 private:
  iconv_t converter_;
  std::string pending_;  // a character that the last block cut
};

}  // namespace simdlife::io::detail
