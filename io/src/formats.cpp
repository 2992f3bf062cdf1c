#include "formats.hpp"

#include <array>
#include <stdexcept>

#include "text.hpp"

namespace simdlife::io::detail {

Codec npy_codec();
Codec pbm_codec();
Codec json_codec();
Codec mc_codec();
Codec apgcode_codec();
Codec life105_codec();
Codec csv_codec();
Codec life106_codec();
Codec cells_codec();
Codec rle_codec();
Codec png_codec();
Codec gif_codec();

std::span<const FormatRow> formats() {
  static constexpr std::array table{
      FormatRow{Format::npy, "npy", ".npy", npy_codec},
      FormatRow{Format::pbm, "pbm", ".pbm", pbm_codec},
      FormatRow{Format::json, "json", ".json", json_codec},
      FormatRow{Format::mc, "mc", ".mc", mc_codec},
      FormatRow{Format::apgcode, "apgcode", ".apgcode", apgcode_codec},
      FormatRow{Format::life105, "life105", ".lif", life105_codec},
      FormatRow{Format::csv, "csv", ".csv", csv_codec},
      FormatRow{Format::life106, "life106", ".lif", life106_codec},
      FormatRow{Format::cells, "cells", ".cells", cells_codec},
      FormatRow{Format::rle, "rle", ".rle", rle_codec},
      FormatRow{Format::png, "png", ".png", png_codec},
      FormatRow{Format::gif, "gif", ".gif", gif_codec},
  };
  return table;
}

Codec codec_of(Format format) {
  for (const FormatRow& row : formats()) {
    if (row.format == format) {
      return row.codec();
    }
  }
  throw std::invalid_argument("not a value of simdlife::io::Format");
}

std::string format_names() {
  std::string names;
  for (const FormatRow& row : formats()) {
    names += names.empty() ? "" : ", ";
    names += row.name;
  }
  return names;
}

std::optional<Format> format_of_extension(const std::filesystem::path& path) {
  const std::string extension = lower(path.extension().string());
  for (const FormatRow& row : formats()) {
    if (row.extension == extension) {
      return row.format;
    }
  }
  return std::nullopt;
}

Format parse_format(std::string_view name) {
  for (const FormatRow& row : formats()) {
    if (row.name == lower(name)) {
      return row.format;
    }
  }
  throw std::invalid_argument("unknown format " + quote(name) + "; the formats are " +
                              format_names());
}

}  // namespace simdlife::io::detail
