#include "streams/gzip.hpp"

#include <zlib.h>

#include <memory>
#include <new>
#include <string>

namespace simdlife::io::detail {

void gzip(Sink& packed, const std::function<void(Sink&)>& produce) {
  constexpr int gzip_wrapper = 16;
  constexpr int memory_level = 8;  // zlib's default
  constexpr uInt piece = 1U << 16;
  z_stream z{};
  if (deflateInit2(&z, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + gzip_wrapper, memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ends(&z, deflateEnd);
  std::string block(piece, '\0');
  // With room for its output, `deflate` cannot fail.
  const auto pack = [&](std::string_view bytes, int flush) {
    z.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    z.avail_in = static_cast<uInt>(bytes.size());
    do {
      z.next_out = reinterpret_cast<Bytef*>(block.data());
      z.avail_out = piece;
      deflate(&z, flush);
      packed.put({block.data(), piece - z.avail_out});
    } while (z.avail_out == 0);
  };
  Sink plain([&](std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
      pack(bytes.substr(at, piece), Z_NO_FLUSH);
    }
  });
  produce(plain);
  plain.flush();
  pack({}, Z_FINISH);
}

}  // namespace simdlife::io::detail
