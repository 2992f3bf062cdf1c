// read and write: open the file, choose the format, and hand over to its codec.
#include <cerrno>
#include <fstream>
#include <system_error>

#include <simdlife/io.hpp>

#include "cells.hpp"
#include "formats.hpp"
#include "limits.hpp"
#include "output_file.hpp"

namespace simdlife::io {
namespace {

using detail::Source;

[[noreturn]] void fail_with_errno(const std::string& what) {
  throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(), what);
}

Pattern read_source(Source& source, ReadOptions options, const std::filesystem::path& path) {
  if (options.size) {
    detail::check_size(*options.size);
  }
  options.memory_limit = detail::memory_limit_or_default(options.memory_limit);
  const Format format = options.format ? *options.format : detail::detect_format(source, path);
  detail::require_use(format, detail::Use::read);
  const detail::Codec codec = detail::codec_of(format);
  try {
    Pattern pattern = codec.read(source, options);
    pattern.format = format;
    pattern.rule = options.rule.value_or(pattern.rule);
    return pattern;
  } catch (const std::invalid_argument& error) {
    source.fail(error.what());  // a bad rule or size gains its file and line
  }
}

void write_sink(const Pattern& pattern, detail::Sink sink, Format format) {
  detail::require_use(format, detail::Use::write);
  if (std::holds_alternative<Batch>(pattern.cells) && format != Format::npy) {
    throw std::invalid_argument("a batch of boards can be written only as npy");
  }
  detail::check_bounds(pattern);
  detail::codec_of(format).write(pattern, sink);
  sink.flush();
}

}  // namespace

ParseError::ParseError(const std::string& file, std::uint64_t line, const std::string& cause)
    : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause), line_(line) {}

Pattern read(const std::filesystem::path& path, const ReadOptions& options) {
  errno = 0;
  std::ifstream stream(path, std::ios::binary);
  if (!stream) {
    fail_with_errno("cannot read " + path.string());
  }
  Source source(stream, path.string());
  return read_source(source, options, path);
}

Pattern read(std::istream& stream, const ReadOptions& options) {
  Source source(stream, "<input>");
  return read_source(source, options, {});
}

void write(const Pattern& pattern, const std::filesystem::path& path,
           std::optional<Format> format) {
  if (!format) {
    format = detail::format_of_extension(path);
  }
  if (!format) {
    throw std::invalid_argument("cannot tell a format from the extension of " + path.string());
  }
  detail::OutputFile file(path);
  write_sink(pattern, detail::Sink([&](std::string_view bytes) { file.write(bytes); }), *format);
  file.commit();
}

void write(const Pattern& pattern, std::ostream& stream, Format format) {
  const auto drain = [&](std::string_view bytes) {
    errno = 0;
    if (!stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
      fail_with_errno("cannot write the output");
    }
  };
  write_sink(pattern, detail::Sink(drain), format);
}

}  // namespace simdlife::io
