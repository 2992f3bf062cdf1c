// Canvases as PNG and GIF.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>

#include "pictures/canvas.hpp"
#include "streams/sink.hpp"

struct GifFileType;

namespace simdlife::io::detail {

void write_png(const Canvas& canvas, Sink& sink);
void write_gif(const Canvas& canvas, Sink& sink);

// An animation that loops. A frame rate of 0 is the default.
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

}  // namespace simdlife::io::detail
