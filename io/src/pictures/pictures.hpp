// Canvases as PNG and GIF.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <vector>

#include "pictures/canvas.hpp"
#include "sink.hpp"

struct GifFileType;

namespace simdlife::io::detail {

void write_png(const Canvas& canvas, Sink& sink);
void write_gif(const Canvas& canvas, Sink& sink);

// An animation that loops, at 20 frames a second.
class GifWriter {
 public:
  GifWriter(const Frame& frame, Sink& sink);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter() = default;

  void add(const Canvas& canvas);  // in the writer's frame
  void finish();

 private:
  struct Abandon {
    void operator()(GifFileType* file) const;
  };

  static int put(GifFileType* file, const unsigned char* bytes, int count);
  void check(int result) const;

  Sink& sink_;
  std::exception_ptr error_;         // of the sink, which must not throw through giflib
  std::vector<std::uint8_t> shown_;  // the last frame's pixels
  std::unique_ptr<GifFileType, Abandon> file_;
};

}  // namespace simdlife::io::detail
