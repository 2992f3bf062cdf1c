// libpng, a row at a time. Its simple interface inflates every text chunk, takes memory for a chunk
// before it has seen one, and misplaces the pixels of interlaced 16-bit files.
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <new>
#include <span>
#include <stdexcept>

#include "cells/limits.hpp"
#include "pictures/png_bitmap.hpp"

namespace simdlife::io::detail {
namespace {

void require_of_png(bool sound, const std::string& cause) {
  if (!sound) throw std::invalid_argument("cannot read the PNG: " + cause);
}

class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                    [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png_, this, on_read);
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // libpng leaves `use` by longjmp, so that must own nothing.
  template <class Use>
  void call(Use use) {
    // NOLINTNEXTLINE(cert-err52-cpp,modernize-avoid-setjmp-longjmp)
    if (setjmp(png_jmpbuf(png_)) != 0) require_of_png(false, message_.data());
    use(png_, info_);
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    auto& kept = static_cast<PngDecoder*>(png_get_error_ptr(png))->message_;
    std::string_view(message).copy(kept.data(), kept.size() - 1);
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep to, std::size_t count) {
    std::string_view& unread = static_cast<PngDecoder*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "it is cut short");
    std::memcpy(to, unread.data(), count);
    unread.remove_prefix(count);
  }

  std::string_view unread_;
  std::array<char, 256> message_{};
  png_structp png_;
  png_infop info_;
};

// The pixels that one pass over the picture holds.
struct PngPass {
  std::size_t left, top, step_x, step_y;
};

std::vector<PngPass> png_passes(bool interlaced) {
  if (!interlaced) return {{0, 0, 1, 1}};
  return {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
          {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
}

// Turns rows into shades, and asks only once for a colour that comes again and again.
class RowShader {
 public:
  explicit RowShader(const std::function<Shade(const Colour&)>& shade_of) : shade_of_(shade_of) {}

  // A Pixel holds red, green, blue and alpha, with the high byte of each first.
  template <class Pixel>
  void shade(const std::uint8_t* row, std::span<Shade> shades, std::size_t step) {
    for (std::size_t x = 0; x < shades.size(); x += step, row += sizeof(Pixel)) {
      Pixel pixel = 0;
      std::memcpy(&pixel, row, sizeof pixel);
      Known& known =
          known_[static_cast<std::uint8_t>((pixel * std::uint64_t{0x9e3779b97f4a7c15}) >> 56)];
      if (known.pixel != pixel) known = {pixel, look_up(row, sizeof pixel / 4)};
      shades[x] = known.shade;
    }
  }

 private:
  struct Known {
    std::uint64_t pixel = 0;
    Shade shade = no_shade;
  };

  [[nodiscard]] Shade look_up(const std::uint8_t* pixel, std::size_t bytes) const {
    const auto channel = [&](std::size_t i) {
      return 256 * pixel[i * bytes] + pixel[i * bytes + bytes - 1];
    };
    return channel(3) < 32768 ? no_shade : shade_of_({channel(0), channel(1), channel(2)});
  }

  const std::function<Shade(const Colour&)>& shade_of_;
  std::array<Known, 256> known_{};
};

void check_png_size(const Bitmap& bitmap, std::size_t file_bytes, std::size_t memory_limit) {
  require_of_png(bitmap.width <= PNG_USER_WIDTH_MAX && bitmap.height <= PNG_USER_HEIGHT_MAX,
                 "it is " + std::to_string(bitmap.width) + "x" + std::to_string(bitmap.height) +
                     " pixels, and libpng's limit is " + std::to_string(PNG_USER_WIDTH_MAX) +
                     " a side");
  const std::uint64_t count = std::uint64_t{bitmap.width} * bitmap.height;
  require_of_png(count <= most_picture_pixels, "it has more than 2^28 pixels");
  constexpr std::size_t most_pixels_a_byte = std::size_t{8} * 1032;  // deflate's best
  require_of_png(count / most_pixels_a_byte <= file_bytes, "it is cut short");
  constexpr std::uint64_t row_bytes_a_pixel = 24;  // libpng's two rows and ours
  require_png_memory(file_bytes + count * sizeof(Shade) + bitmap.width * row_bytes_a_pixel,
                     memory_limit);
}

}  // namespace

void require_png_memory(std::uint64_t bytes, std::size_t limit) {
  if (bytes > limit) {
    throw std::invalid_argument("the picture exceeds the memory limit of " + std::to_string(limit) +
                                " bytes");
  }
}

Bitmap decode_png(std::string_view bytes, const std::function<Shade(const Colour&)>& shade_of,
                  std::size_t memory_limit) {
  PngDecoder decoder(bytes);
  Bitmap bitmap;
  bool interlaced = false;
  bool deep = false;
  decoder.call([&](png_structp png, png_infop info) {
    png_set_benign_errors(png, 1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // check_png_size names the cause.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // all but the pixels'
    png_read_info(png, info);
    bitmap.width = png_get_image_width(png, info);
    bitmap.height = png_get_image_height(png, info);
    interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    deep = png_get_bit_depth(png, info) == 16;
  });
  check_png_size(bitmap, bytes.size(), memory_limit);
  decoder.call([](png_structp png, png_infop info) {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
  });
  bitmap.shades.resize(bitmap.width * bitmap.height);
  std::vector<std::uint8_t> row(bitmap.width * (deep ? 8 : 4));
  RowShader shader(shade_of);
  for (const PngPass pass : png_passes(interlaced)) {
    for (std::size_t y = pass.top; y < bitmap.height && pass.left < bitmap.width;
         y += pass.step_y) {
      decoder.call([&](png_structp png, png_infop) { png_read_row(png, row.data(), nullptr); });
      const auto shades =
          std::span(bitmap.shades).subspan(y * bitmap.width + pass.left, bitmap.width - pass.left);
      deep ? shader.shade<std::uint64_t>(row.data(), shades, pass.step_x)
           : shader.shade<std::uint32_t>(row.data(), shades, pass.step_x);
    }
  }
  return bitmap;
}

}  // namespace simdlife::io::detail
