#include <png.h>

#include <stdexcept>
#include <string>

#include "formats.hpp"
#include "pictures/pictures.hpp"

namespace simdlife::io::detail {

void write_png(const Canvas& canvas, Sink& sink) {
  std::array<std::array<std::uint8_t, 3>, shade_count> palette{};
  for (std::size_t shade = 0; shade < shade_count; ++shade) {
    palette[shade] = colour(shade);
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(canvas.frame().width());
  image.height = static_cast<png_uint_32>(canvas.frame().height());
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = shade_count;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, canvas.pixels().data(), 0,
                                palette.data()) == 0) {
    throw std::runtime_error(std::string("cannot make the PNG: ") + image.message);
  }
  sink.put({bytes.data(), size});
}

Codec png_codec() {
  return {[](std::string_view) { return false; }, nullptr,
          [](const Pattern& pattern, Sink& sink) { write_png(draw(pattern), sink); }};
}

}  // namespace simdlife::io::detail
