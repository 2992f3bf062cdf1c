#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <system_error>

#include "formats.hpp"
#include "output_file.hpp"

namespace simdlife::cli {

void check_output(const OutputArguments& output) {
  const std::optional<io::Format> format = named_format(output);
  if (format) {
    io::detail::require_use(*format, io::detail::Use::write);
  }
  if (output.path == "-") {
    if ((format == io::Format::png || format == io::Format::gif) && ::isatty(STDOUT_FILENO) != 0) {
      throw std::invalid_argument("a picture cannot go to the terminal: give -o FILE");
    }
    return;
  }
  const std::filesystem::path path = output.path;
  if (!format && path.has_extension()) {
    throw std::invalid_argument("cannot tell a format from the extension of " + output.path +
                                "; give --format (" +
                                io::detail::format_names(io::detail::Use::write) + ")");
  }
  io::detail::OutputFile::check(path);
}

std::optional<io::Format> named_format(const OutputArguments& output) {
  return output.format ? output.format : io::detail::format_of_extension(output.path);
}

io::Format output_format(const OutputArguments& output, io::Format fallback) {
  return named_format(output).value_or(io::detail::default_output_format(fallback));
}

void write_output(const io::Pattern& pattern, const OutputArguments& output, io::Format fallback) {
  const io::Format format = output_format(output, fallback);
  if (output.path == "-") {
    io::write(pattern, std::cout, format);
  } else {
    io::write(pattern, output.path, format);
  }
}

void write_output(const OutputArguments& output,
                  const std::function<void(io::detail::Sink&)>& produce) {
  std::optional<io::detail::OutputFile> file;
  if (output.path != "-") {
    file.emplace(output.path);
  }
  io::detail::Sink sink([&](std::string_view bytes) { file ? file->write(bytes) : print(bytes); });
  produce(sink);
  sink.flush();
  if (file) {
    file->commit();
  }
}

void print(std::string_view text) {
  errno = 0;
  if (!(std::cout << text << std::flush)) {
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                            "cannot write the output");
  }
}

}  // namespace simdlife::cli
