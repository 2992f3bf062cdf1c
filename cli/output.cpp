#include "output.hpp"

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <system_error>

#include "formats.hpp"
#include "output_file.hpp"

namespace simdlife::cli {

void check_output(const OutputArguments& output) {
  if (output.path == "-") {
    return;
  }
  const std::filesystem::path path = output.path;
  if (!output.format && path.has_extension() && !io::detail::format_of_extension(path)) {
    throw std::invalid_argument("cannot tell a format from the extension of " + output.path +
                                "; give --format (" + io::detail::format_names() + ")");
  }
  io::detail::OutputFile::check(path);
}

io::Format output_format(const OutputArguments& output, io::Format fallback) {
  return output.format.value_or(io::detail::format_of_extension(output.path).value_or(fallback));
}

void write_output(const io::Pattern& pattern, const OutputArguments& output, io::Format fallback) {
  const io::Format format = output_format(output, fallback);
  if (output.path == "-") {
    io::write(pattern, std::cout, format);
  } else {
    io::write(pattern, output.path, format);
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
