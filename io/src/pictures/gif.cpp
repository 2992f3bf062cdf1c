#include <gif_lib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "formats/formats.hpp"
#include "pictures/pictures.hpp"

namespace simdlife::io::detail {
namespace {

constexpr double default_frame_rate = 20;

// In samples.
struct Patch {
  std::size_t col, row, cols, rows;
};

// The part of `now` that differs from `before`; at least one sample, as a frame cannot be empty.
Patch changed(const std::optional<Canvas>& before, const Canvas& now) {
  const std::size_t cols = now.frame().cols();
  const std::size_t rows = now.frame().rows();
  if (!before) return {0, 0, cols, rows};
  std::size_t left = cols;
  std::size_t right = 0;
  std::size_t top = rows;
  std::size_t bottom = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::span was = before->shades(row);
    const std::span is = now.shades(row);
    if (std::memcmp(was.data(), is.data(), cols) == 0) continue;
    std::size_t first = 0;
    while (first < left && was[first] == is[first]) ++first;
    std::size_t last = cols - 1;
    while (last > right && was[last] == is[last]) --last;
    left = first;
    right = last;
    top = std::min(top, row);
    bottom = row;
  }
  return left == cols ? Patch{0, 0, 1, 1} : Patch{left, top, right - left + 1, bottom - top + 1};
}

class GifWriter {
 public:
  GifWriter(const Frame& frame, double frame_rate, Sink& sink);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter() = default;

  void add(Canvas canvas);  // in the writer's frame
  void finish();

 private:
  struct Abandon {
    void operator()(GifFileType* file) const;
  };

  static int put(GifFileType* file, const unsigned char* bytes, int count);
  void check(int result) const;

  Sink& sink_;
  std::exception_ptr error_;  // of the sink, which must not throw through giflib
  double frame_rate_;
  double frames_ = 0;            // so far
  std::optional<Canvas> shown_;  // the last frame
  std::unique_ptr<GifFileType, Abandon> file_;
};

GifWriter::GifWriter(const Frame& frame, double frame_rate, Sink& sink)
    : sink_(sink),
      frame_rate_(frame_rate != 0 ? frame_rate : default_frame_rate),
      file_(EGifOpen(this, put, nullptr)) {
  if (!file_) {
    throw std::bad_alloc();
  }
  std::array<GifColorType, 256> colours{};
  const std::size_t shades = frame.palette.size();
  for (std::size_t shade = 0; shade < shades; ++shade) {
    const auto [red, green, blue] = frame.palette.colour(shade);
    colours[shade] = {red, green, blue};
  }
  const ColorMapObject palette{static_cast<int>(shades), std::countr_zero(shades), false,
                               colours.data()};
  EGifSetGifVersion(file_.get(), true);
  check(EGifPutScreenDesc(file_.get(), static_cast<int>(frame.width()),
                          static_cast<int>(frame.height()), 8, 0, &palette));

  constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
  check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
  check(EGifPutExtensionBlock(file_.get(), loop_for_ever.size(), loop_for_ever.data()));
  check(EGifPutExtensionTrailer(file_.get()));
}

void GifWriter::add(Canvas canvas) {
  // Delays are whole hundredths of a second, so they vary to keep the rate.
  const long long start = std::llround(100 * frames_ / frame_rate_);
  ++frames_;
  const auto hundredths = static_cast<int>(std::llround(100 * frames_ / frame_rate_) - start);
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

  const Patch patch = changed(shown_, canvas);
  const std::size_t zoom = canvas.frame().zoom();
  const auto pixels = [zoom](std::size_t samples) { return static_cast<int>(samples * zoom); };
  check(EGifPutImageDesc(file_.get(), pixels(patch.col), pixels(patch.row), pixels(patch.cols),
                         pixels(patch.rows), false, nullptr));
  std::vector<std::uint8_t> line(patch.cols * zoom);
  for (std::size_t row = patch.row; row < patch.row + patch.rows; ++row) {
    canvas.enlarge(row, patch.col, line);
    for (std::size_t copy = 0; copy < zoom; ++copy) {
      check(EGifPutLine(file_.get(), line.data(), pixels(patch.cols)));
    }
  }
  shown_ = std::move(canvas);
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

}  // namespace

void write_animation(const Frame& frame, double frame_rate, Sink& sink,
                     const std::function<void(const AddFrame&)>& draw_all) {
  GifWriter writer(frame, frame_rate, sink);
  draw_all([&](Canvas canvas) { writer.add(std::move(canvas)); });
  writer.finish();
}

Codec gif_codec() {
  return {[](std::string_view) { return Fit::no; }, nullptr,
          [](const Pattern& pattern, Sink& sink) { write_gif(draw(pattern), sink); }};
}

}  // namespace simdlife::io::detail
