#include "formats.hpp"

#include <array>
#include <stdexcept>

#include "text.hpp"

namespace simdlife::io::detail {

Codec json_codec();
Codec rle_codec();

std::span<const FormatRow> formats() {
  static constexpr std::array table{
      FormatRow{Format::json, "json", ".json", json_codec},
      FormatRow{Format::rle, "rle", ".rle", rle_codec},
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
