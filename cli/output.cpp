#include "output.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <iostream>
#include <stdexcept>
#include <system_error>

namespace simdlife::cli {

void check_output(const OutputArguments& output) {
  const std::optional<io::Format> format = named_format(output);
  if (output.path == "-" && (format == io::Format::png || format == io::Format::gif) &&
      ::isatty(STDOUT_FILENO) != 0) {
    throw std::invalid_argument("a picture cannot go to the terminal: give -o FILE");
  }
  io::check_writable(destination(output), output.options);
}

std::optional<io::Format> named_format(const OutputArguments& output) {
  return output.options.format ? output.options.format : io::format_of_extension(output.path);
}

io::Destination destination(const OutputArguments& output) {
  return output.path == "-" ? io::Destination(std::cout) : output.path;
}

std::string explain(const std::invalid_argument& error) {
  constexpr std::array flags{"--size", "--memory", "--format", "--scale"};
  const auto* refusal = dynamic_cast<const io::OptionError*>(&error);
  return error.what() +
         (refusal != nullptr ? std::string(" (see ") + flags.at(refusal->option()) + ")" : "");
}

void print(std::string_view text) {
  errno = 0;
  if (!(std::cout << text << std::flush)) {
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                            "cannot write the output");
  }
}

}  // namespace simdlife::cli
