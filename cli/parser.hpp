// Options into CLI11. That is slow to compile, so just one file of each program includes this.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "options.hpp"

namespace simdlife::cli {

// An error in a value names its option. One with no help is taken, and not shown.
inline void add(CLI::App& command, const std::vector<Option>& options) {
  for (const Option& option : options) {
    const auto take = [option](Text text) {
      try {
        option.take(text);
      } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(option.names.substr(0, option.names.find(',')) + ": " +
                                    error.what());
      }
    };
    CLI::Option* added =
        option.value.empty()
            ? command.add_flag_callback(
                  option.names, [take] { take(""); }, option.help)
            : command.add_option_function<std::string>(option.names, take, option.help)
                  ->type_name(option.value);
    if (option.repeats) added->trigger_on_parse();
    added->required(option.required);
    if (option.help.empty()) added->group("");
  }
}

// Returns what --help or --version asks for. Throws std::invalid_argument for a bad command line.
inline std::optional<Message> parse(CLI::App& app, int argc, const char* const* argv) {
  app.set_version_flag("--version", app.get_name() + " " + SIMDLIFE_VERSION);
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::CallForVersion& version) {
    return Message{std::string(version.what()) + "\n"};
  } catch (const CLI::CallForHelp&) {
    return Message{app.help()};
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(error.what() + (" (see " + app.get_name()) + " --help)");
  }
}

}  // namespace simdlife::cli
