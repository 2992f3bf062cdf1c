#include "commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <sstream>
#include <vector>

#include <simdlife/tuning.hpp>

#include "limits.hpp"
#include "output.hpp"

namespace simdlife::cli {
namespace {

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
