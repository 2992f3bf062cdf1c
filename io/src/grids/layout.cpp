#include "grids/layout.hpp"

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <simdlife/io/pbm.hpp>

#include "grids/pbm.hpp"
#include "text/text.hpp"

namespace simdlife::io {

std::optional<detail::GridLayout> detail::locate_grid(const std::filesystem::path& path,
                                                      std::optional<Format> wanted) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  std::ifstream stream(path, std::ios::binary);
  if (!stream) return std::nullopt;
  Source source(stream, detail::name_of(path));
  const Format format = source.peek(2).starts_with('P') ? Format::pbm : Format::npy;
  if (source.peek().starts_with(png_magic)) return std::nullopt;
  if (!source.offset() || wanted.value_or(format) != format) return std::nullopt;

  GridLayout layout;
  if (format == Format::pbm) {
    layout.size = read_pbm_header(source).size;
  } else {
    const NpyHeader& npy = layout.npy.emplace(read_npy_header(source));
    if (npy.shape.size() != 2 || npy.fortran_order) return std::nullopt;
    layout.size = {static_cast<std::int64_t>(npy.shape[1]),
                   static_cast<std::int64_t>(npy.shape[0])};
  }
  layout.offset = source.offset().value_or(0);
  const auto [width, height] = layout.size;
  source.pass(static_cast<std::uint64_t>(height * (layout.npy ? width : (width + 7) / 8)),
              layout.npy ? layout.npy->item_bytes : 1);
  layout.warnings = layout.npy ? read_npy_end(source) : read_pbm_end(source, true);
  return layout;
}

PbmLayout locate_pbm(const std::filesystem::path& path) {
  if (auto layout = detail::locate_grid(path, Format::pbm)) {
    return {layout->size, layout->offset, std::move(layout->warnings)};
  }
  if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path)) {
    throw std::invalid_argument("cannot read " + detail::name_of(path) +
                                ": it is not a regular file");
  }
  if (!std::ifstream(path)) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + detail::name_of(path));
  }
  throw OptionError(OptionError::format,
                    detail::name_of(path) + " is not an uncompressed binary PBM");
}

}  // namespace simdlife::io
