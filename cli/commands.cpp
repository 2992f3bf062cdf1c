#include "commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <sstream>
#include <stdexcept>

#include <simdlife/tuning.hpp>

#include "output.hpp"

namespace simdlife::cli {
namespace {

// Makes each row when it is asked for, so a soup may be of any size.
class Soup : public RowStore {
 public:
  explicit Soup(const SoupArguments& soup)
      : RowStore(static_cast<std::size_t>(soup.size.height) *
                     std::max<std::size_t>(soup.output.options.boards, 1),
                 static_cast<std::size_t>(soup.size.width)),
        density_(soup.density),
        seed_(soup.seed) {}

  void read(std::size_t first_row, std::span<std::uint8_t> data) override {
    fill_random(BoardView(data, data.size() / cols(), cols()), density_, seed_, first_row);
  }
  void write(std::size_t /*first_row*/, std::span<const std::uint8_t> /*data*/) override {
    throw std::logic_error("a soup is only read");
  }

 private:
  double density_;
  std::uint64_t seed_;
};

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
    return io::printable(path) + " (SIMDLIFE_TUNING)";
  }
  return Tuning::active() == Tuning() ? "the defaults" : "built in";
}

}  // namespace

void execute(const SoupArguments& soup) {
  check_output(soup.output);
  if (!soup.symmetry.empty()) {
    const Board cells = symmetric_soup(soup.symmetry, soup.seed);
    Results results;
    io::Universe(io::from_bytes(cells, {})).write(results.open(soup.output), soup.output.options);
    return results.commit();
  }
  Soup board(soup);
  if (board.rows() > std::size_t{io::Size::max_side}) {
    throw std::invalid_argument("--count: the boards may have " +
                                std::to_string(io::Size::max_side) + " rows in all");
  }
  const io::Format format = named_format(soup.output).value_or(io::Format::rle);
  if (std::max(soup.size.width, soup.size.height) > 2'000'000'000 &&
      (format == io::Format::rle || format == io::Format::mc)) {
    say("simdlife: warning: Golly cuts a side to 2,000,000,000 cells");
  }
  Results results;
  io::write(board, results.open(soup.output), soup.output.options);
  results.commit();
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
