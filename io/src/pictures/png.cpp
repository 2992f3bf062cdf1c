#include "pictures/png.hpp"

#include <png.h>
#include <zlib.h>

#include <stdexcept>
#include <string>

#include "formats/formats.hpp"
#include "pictures/pictures.hpp"

namespace simdlife::io::detail {
namespace {

std::string big_endian_word(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

// libpng's simple interface writes no text.
std::string note_chunk(const Frame& frame) {
  std::string body(png_note_start);
  if (frame.palette.states > 2) {
    body += png_states_note;
  } else if (frame.scale.cells == 1) {
    body += std::to_string(frame.cols()) + "x" + std::to_string(frame.rows()) + " cells";
    if (frame.margin != 0 || frame.palette != Palette{}) {
      body += " " + std::to_string(frame.margin) + " " + std::to_string(frame.palette.live) + " " +
              std::to_string(frame.palette.dead) + " ";
    }
  } else {
    body += png_shrunk_note;
  }
  return big_endian_word(body.size() - 4) + body +
         big_endian_word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

}  // namespace

void write_png(const Canvas& canvas, Sink& sink) {
  std::array<std::array<std::uint8_t, 3>, 256> palette{};
  const std::size_t shades = canvas.frame().palette.size();
  for (std::size_t shade = 0; shade < shades; ++shade) {
    palette[shade] = canvas.frame().palette.colour(shade);
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(canvas.frame().width());
  image.height = static_cast<png_uint_32>(canvas.frame().height());
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = static_cast<png_uint_32>(shades);

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, canvas.pixels().data(), 0,
                                palette.data()) == 0) {
    throw std::runtime_error(std::string("cannot make the PNG: ") + image.message);
  }
  constexpr std::size_t header_size = 33;  // the signature and IHDR
  sink.put({bytes.data(), header_size});
  sink.put(note_chunk(canvas.frame()));
  sink.put({bytes.data() + header_size, size - header_size});
}

Codec png_codec() {
  return {[](std::string_view start) { return surely_if(start.starts_with(png_magic)); }, read_png,
          [](const Pattern& pattern, Sink& sink) { write_png(draw(pattern), sink); }};
}

}  // namespace simdlife::io::detail
