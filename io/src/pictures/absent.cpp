// PNG and GIF in a build that lacks their libraries.
#include "formats/formats.hpp"
#include "pictures/pictures.hpp"

namespace simdlife::io::detail {

#if defined(SIMDLIFE_WITHOUT_PNG)
Codec png_codec() {
  return {[](std::string_view start) { return surely_if(start.starts_with(png_magic)); }, nullptr,
          nullptr, nullptr, "libpng"};
}

void write_png(const Canvas& /*canvas*/, Sink& /*sink*/) { require_use(Format::png, Use::write); }
#endif

#if defined(SIMDLIFE_WITHOUT_GIF)
Codec gif_codec() {
  return {[](std::string_view) { return Fit::no; }, nullptr, nullptr, nullptr, "giflib"};
}

void write_animation(const Frame& /*frame*/, double /*frame_rate*/, Sink& /*sink*/,
                     const std::function<void(const AddFrame&)>& /*draw_all*/) {
  require_use(Format::gif, Use::write);
}
#endif

}  // namespace simdlife::io::detail
