#include <gif_lib.h>

#include <algorithm>
#include <new>
#include <stdexcept>
#include <utility>

#include "formats.hpp"
#include "pictures/pictures.hpp"

namespace simdlife::io::detail {
namespace {

constexpr int bits_a_pixel = 4;
static_assert(shade_count == 1U << bits_a_pixel);

struct Patch {
  std::size_t x, y, width, height;
};

// The part of `now` that differs from `before`; at least one pixel, as a frame cannot be empty.
Patch changed(const std::vector<std::uint8_t>& before, const std::vector<std::uint8_t>& now,
              const Frame& frame) {
  const std::size_t width = frame.width();
  if (before.empty()) {
    return {0, 0, width, frame.height()};
  }
  std::size_t left = width;
  std::size_t right = 0;
  std::size_t top = frame.height();
  std::size_t bottom = 0;
  for (std::size_t y = 0, at = 0; at < now.size(); ++y) {
    for (std::size_t x = 0; x < width; ++x, ++at) {
      if (before[at] != now[at]) {
        left = std::min(left, x);
        right = std::max(right, x);
        top = std::min(top, y);
        bottom = y;
      }
    }
  }
  return left == width ? Patch{0, 0, 1, 1} : Patch{left, top, right - left + 1, bottom - top + 1};
}

}  // namespace

void write_gif(const Canvas& canvas, Sink& sink) {
  GifWriter writer(canvas.frame(), sink);
  writer.add(canvas);
  writer.finish();
}

GifWriter::GifWriter(const Frame& frame, Sink& sink)
    : sink_(sink), file_(EGifOpen(this, put, nullptr)) {
  if (!file_) {
    throw std::bad_alloc();
  }
  std::array<GifColorType, shade_count> colours{};
  for (std::size_t shade = 0; shade < shade_count; ++shade) {
    const auto [red, green, blue] = colour(shade);
    colours[shade] = {red, green, blue};
  }
  const ColorMapObject palette{shade_count, bits_a_pixel, false, colours.data()};
  EGifSetGifVersion(file_.get(), true);
  check(EGifPutScreenDesc(file_.get(), static_cast<int>(frame.width()),
                          static_cast<int>(frame.height()), 8, 0, &palette));

  constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
  check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
  check(EGifPutExtensionBlock(file_.get(), loop_for_ever.size(), loop_for_ever.data()));
  check(EGifPutExtensionTrailer(file_.get()));
}

void GifWriter::add(const Canvas& canvas) {
  constexpr int hundredths = 5;
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

  std::vector<std::uint8_t> pixels = canvas.pixels();
  const Patch patch = changed(shown_, pixels, canvas.frame());
  const auto width = static_cast<int>(patch.width);
  check(EGifPutImageDesc(file_.get(), static_cast<int>(patch.x), static_cast<int>(patch.y), width,
                         static_cast<int>(patch.height), false, nullptr));
  for (std::size_t y = patch.y; y < patch.y + patch.height; ++y) {
    check(EGifPutLine(file_.get(), &pixels[y * canvas.frame().width() + patch.x], width));
  }
  shown_ = std::move(pixels);
}

void GifWriter::finish() { check(EGifCloseFile(file_.release(), nullptr)); }

void GifWriter::Abandon::operator()(GifFileType* file) const {
  file->UserData = nullptr;  // so that what was cut short gets no trailer
  EGifCloseFile(file, nullptr);
}

int GifWriter::put(GifFileType* file, const unsigned char* bytes, int count) {
  auto* writer = static_cast<GifWriter*>(file->UserData);
  if (writer == nullptr || writer->error_) {
    return 0;
  }
  try {
    writer->sink_.put({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)});
    return count;
  } catch (...) {
    writer->error_ = std::current_exception();
    return 0;
  }
}

void GifWriter::check(int result) const {
  if (error_) {
    std::rethrow_exception(error_);
  }
  if (result == GIF_ERROR) {
    const char* cause = file_ ? GifErrorString(file_->Error) : nullptr;
    throw std::runtime_error(std::string("cannot make the GIF: ") +
                             (cause != nullptr ? cause : "giflib failed"));
  }
}

Codec gif_codec() {
  return {[](std::string_view) { return false; }, nullptr,
          [](const Pattern& pattern, Sink& sink) { write_gif(draw(pattern), sink); }};
}

}  // namespace simdlife::io::detail
