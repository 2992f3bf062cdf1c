#include "commands.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <limits>
#include <span>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <vector>

#include <simdlife/tuning.hpp>

#include "cells.hpp"
#include "limits.hpp"
#include "output.hpp"

namespace simdlife::cli {
namespace {

io::Pattern read_input(const RunArguments& run) {
  const bool piped = run.input == "-";
  try {
    io::Pattern pattern = piped ? io::read(std::cin, run.read) : io::read(run.input, run.read);
    for (const std::string& warning : pattern.warnings) {
      std::cerr << "simdlife: warning: " << (piped ? "<input>" : run.input) << ": " << warning
                << '\n';
    }
    return pattern;
  } catch (const std::system_error& error) {
    throw std::invalid_argument(error.what());  // a missing file is bad input
  }
}

template <class Work>
double seconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Returns the seconds of stepping alone.
double advance(PackedBoard& board, const RunArguments& run, const Options& options) {
  if (!run.reference) {
    return seconds_of([&] { evolve(board, run.generations, options); });
  }
  Board bytes = io::detail::make_byte_board(
      {static_cast<std::int64_t>(board.cols()), static_cast<std::int64_t>(board.rows())},
      run.read.memory_limit);
  board.copy_to(bytes);
  const double seconds = seconds_of([&] {
    for (std::int64_t done = 0; done < run.generations; ++done) {
      reference::step(bytes, options);
    }
  });
  board.copy_from(bytes);
  return seconds;
}

// Only a few rows at a time are held as bytes.
PackedBoard make_soup(const SoupArguments& soup) {
  constexpr std::size_t block_bytes = 64 << 10;
  PackedBoard board = io::detail::make_board(soup.size, 0);
  const std::size_t block_rows = std::max<std::size_t>(block_bytes / board.cols(), 1);
  std::vector<std::uint8_t> bytes(block_rows * board.cols());
  for (std::size_t row = 0; row < board.rows(); row += block_rows) {
    const BoardView block(bytes, std::min(block_rows, board.rows() - row), board.cols());
    fill_random(block, soup.density, soup.seed, row);
    board.copy_from(block, row);
  }
  return board;
}

std::string stats(const io::Pattern& pattern, std::string_view backend, double seconds) {
  std::ostringstream json;
  json << R"({"generation": )" << pattern.generation << R"(, "population": )"
       << population(std::get<PackedBoard>(pattern.cells)) << R"(, "bounding_box": )";
  if (const auto box = io::detail::live_box(pattern)) {
    json << R"({"x": )" << box->x << R"(, "y": )" << box->y << R"(, "width": )" << box->width
         << R"(, "height": )" << box->height << '}';
  } else {
    json << "null";
  }
  json << R"(, "rule": ")" << pattern.rule.to_string() << R"(", "backend": ")" << backend
       << R"(", "seconds": )" << std::fixed << std::setprecision(9) << seconds << "}\n";
  return json.str();
}

std::string names(std::span<const Backend> backends) {
  std::string text;
  for (const Backend backend : backends) {
    text += ' ';
    text += to_string(backend);
  }
  return text;
}

std::string tuning_source() {
  if (const char* path = std::getenv("SIMDLIFE_TUNING"); path != nullptr && *path != '\0') {
    return std::string(path) + " (SIMDLIFE_TUNING)";
  }
  return Tuning::active() == Tuning() ? "the defaults" : "built in";
}

}  // namespace

void execute(const RunArguments& run) {
  static_cast<void>(Tuning::active());  // refuses a bad profile before the input is read
  const Backend backend = chosen_backend(run.backend);
  check_output(run.output);
  io::Pattern pattern = read_input(run);
  if (!pattern.bounds) {
    throw std::invalid_argument("the pattern has no board size: give one with --size WxH");
  }
  if (pattern.generation > std::numeric_limits<std::int64_t>::max() - run.generations) {
    throw std::invalid_argument("-g: the generation would pass 2^63 - 1");
  }
  pattern.bounds->edge = run.edge.value_or(pattern.bounds->edge);
  if (!std::holds_alternative<PackedBoard>(pattern.cells)) {
    pattern.cells = io::to_board(pattern, run.read.memory_limit);
  }

  const double seconds = advance(std::get<PackedBoard>(pattern.cells), run,
                                 {.rule = pattern.rule,
                                  .edge = pattern.bounds->edge,
                                  .backend = backend,
                                  .threads = run.threads});
  pattern.generation += run.generations;

  if (!run.stats || run.output.path != "-") {
    write_output(pattern, run.output, pattern.format);
  }
  if (run.stats) {
    print(stats(pattern, run.reference ? "reference" : to_string(backend), seconds));
  }
}

void execute(const SoupArguments& soup) {
  check_output(soup.output);
  const io::Bounds bounds{{0, 0, soup.size.width, soup.size.height}};
  const io::Pattern pattern{.cells = make_soup(soup), .bounds = bounds};
  write_output(pattern, soup.output, io::Format::rle);
}

void execute(const InfoArguments& /*info*/) {
  std::ostringstream text;
  text << "version:   " << SIMDLIFE_VERSION << '\n'
       << "cpu:       " << cpu_name() << '\n'
       << "compiled: " << names(compiled_backends()) << '\n'
       << "supported:" << names(supported_backends()) << '\n'
       << "chosen:    " << to_string(chosen_backend()) << '\n'
       << "tuning:    " << tuning_source() << '\n';
  std::istringstream profile(Tuning::active().to_string());
  for (std::string line; std::getline(profile, line);) {
    text << "  " << line << '\n';
  }
  print(text.str());
}

void execute(const Message& message) { print(message.text); }

}  // namespace simdlife::cli
