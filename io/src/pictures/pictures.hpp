// Canvases as PNG and GIF.
#pragma once

#include <functional>

#include "pictures/canvas.hpp"
#include "streams/sink.hpp"

namespace simdlife::io::detail {

void write_png(const Canvas& canvas, Sink& sink);

// A GIF that loops. `draw_all` adds its canvases, each in `frame`. A rate of 0 is the default.
using AddFrame = std::function<void(Canvas)>;
void write_animation(const Frame& frame, double frame_rate, Sink& sink,
                     const std::function<void(const AddFrame&)>& draw_all);

inline void write_gif(const Canvas& canvas, Sink& sink) {
  write_animation(canvas.frame(), 0, sink, [&](const AddFrame& add) { add(canvas); });
}

}  // namespace simdlife::io::detail
