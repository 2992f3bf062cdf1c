// Options as data, which both programs hand to their parsers.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"

namespace simdlife::cli {

using Text = const std::string&;

struct Option {
  std::string names;  // "-g,--generations", or "INPUT" for one that has no flag
  std::string value;  // as the help shows it; empty for a switch
  std::string help;
  std::function<void(Text)> take;  // throws std::invalid_argument for a bad value
  bool required = false;
  bool repeats = false;
};

std::vector<Option> output_options(OutputArguments& output);
Option threads_option(int& threads);

// The options of `simdlife run`, and what they have taken.
class RunFlags {
 public:
  std::vector<Option> options();

  // Settles those that depend on each other, in whichever order they came.
  [[nodiscard]] RunArguments settled() const;

  RunArguments run;

 private:
  std::vector<Option> picture_options();
  [[nodiscard]] std::int64_t default_generations() const;

  std::optional<std::int64_t> generations_;
  std::optional<io::RuleAndBounds> rule_;
  std::string picture_flag_;  // one that was given, of those that need a picture
};

}  // namespace simdlife::cli
