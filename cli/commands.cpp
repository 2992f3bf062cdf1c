#include "commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <span>
#include <sstream>
#include <vector>

#include <simdlife/tuning.hpp>

#include "formats.hpp"
#include "limits.hpp"
#include "output.hpp"

namespace simdlife::cli {
namespace {

// Only a few rows at a time are held as bytes.
void fill_soup(const SoupArguments& soup, PackedBoard& board, std::size_t first_row) {
  constexpr std::size_t block_bytes = 64 << 10;
  const std::size_t block_rows = std::max<std::size_t>(block_bytes / board.cols(), 1);
  std::vector<std::uint8_t> bytes(block_rows * board.cols());
  for (std::size_t row = 0; row < board.rows(); row += block_rows) {
    const BoardView block(bytes, std::min(block_rows, board.rows() - row), board.cols());
    fill_random(block, soup.density, soup.seed, first_row + row);
    board.copy_from(block, row);
  }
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
  const auto write_blocks =
      io::detail::codec_of(output_format(soup.output, io::Format::rle)).write_blocks;
  if (write_blocks != nullptr) {
    const auto blocks = io::detail::blocks_from(soup.size, std::bind_front(fill_soup, soup));
    return write_output(soup.output, [&](io::detail::Sink& sink) {
      write_blocks({.bounds = bounds}, blocks, sink);
    });
  }
  PackedBoard board = io::detail::make_board(soup.size, 0);
  fill_soup(soup, board, 0);
  write_output({.cells = std::move(board), .bounds = bounds}, soup.output, io::Format::rle);
}

void execute(const InfoArguments& /*info*/) {
  std::ostringstream text;
  text << "version:   " << SIMDLIFE_VERSION << '\n'
       << "cpu:       " << cpu_name() << '\n'
       << "compiled: " << names(compiled_backends()) << '\n'
       << "supported:" << names(supported_backends()) << '\n'
       << "reference: the plain scalar loop; runs everywhere, with --backend reference\n"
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
