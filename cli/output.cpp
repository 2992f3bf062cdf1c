#include "output.hpp"

#include <array>
#include <cerrno>
#include <iostream>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "signals.hpp"
#include "system.hpp"

namespace simdlife::cli {

void check_output(const OutputArguments& output) {
  const std::optional<io::Format> format = named_format(output);
  if ((format == io::Format::png || format == io::Format::gif) &&
      os::are_one_file(output.path, "-") && os::is_terminal(os::standard_output)) {
    throw std::invalid_argument("a picture cannot go to the terminal: give -o FILE");
  }
  io::check_writable(destination(output), output.options);
}

std::optional<io::Format> named_format(const OutputArguments& output) {
  return output.options.format ? output.options.format
                               : io::format_of_extension(os::path_of(output.path));
}

io::Destination destination(const OutputArguments& output) {
  return output.path == "-" ? io::Destination(std::cout) : os::path_of(output.path);
}

void check_apart(const std::string& path, const std::string& stream) {
  const auto is_stream = [](const std::string& name) {
    return name == "-" || io::OutputFile::is_stream(os::path_of(name));
  };
  if (!is_stream(path) && is_stream(stream) && os::are_one_file(path, stream)) {
    throw std::invalid_argument(path + " is " + (stream == "-" ? "standard output" : stream) +
                                " too, so what is printed would be lost");
  }
}

io::Destination Results::open(const OutputArguments& output) {
  return output.path == "-" ? destination(output) : open(output.path);
}

void Results::commit(std::string_view report) {
  std::vector<io::OutputFile*> all;
  for (io::OutputFile& file : files_) all.push_back(&file);
  io::OutputFile::commit(all, [&] {
    if (!report.empty()) print(report);
    ignore_interruption();
  });
}

std::string explain(const std::invalid_argument& error) {
  constexpr std::array flags{"--size", "--memory", "--format", "--scale"};
  const auto* refusal = dynamic_cast<const io::OptionError*>(&error);
  return error.what() +
         (refusal != nullptr ? std::string(" (see ") + flags.at(refusal->option()) + ")" : "");
}

void say(std::string_view line) { std::cerr << io::printable(line) + '\n'; }

void print(std::string_view text) {
  errno = 0;
  if (!(std::cout << text << std::flush)) {
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                            "cannot write the output");
  }
}

}  // namespace simdlife::cli
