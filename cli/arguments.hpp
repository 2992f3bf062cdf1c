// The command line, checked and typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <simdlife/io.hpp>

namespace simdlife::cli {

struct OutputArguments {
  std::string path = "-";  // "-" is standard output
  io::WriteOptions options;
};

struct Addition {
  std::string input;
  Point shift;
};

struct RunArguments {
  std::string input;  // "-" is standard input
  io::ReadOptions read;
  std::vector<Addition> additions;
  std::optional<Rect> crop;
  std::int64_t generations = 1;
  bool until_repeat = false;
  bool until_settled = false;
  io::RunOptions how{.threads = 0};
  bool stats = false;
  bool watch = false;
  std::string populations;  // a file for the counts, or "-", or empty
  OutputArguments output;

  // A summary or the counts take the cells' place on standard output.
  [[nodiscard]] bool writes_cells() const {
    return (!stats && populations != "-") || output.path != "-";
  }
};

struct SoupArguments {
  io::Size size;
  double density = 0.5;
  std::uint64_t seed = 0;
  std::string symmetry;  // in place of the size and the density
  OutputArguments output;
};

struct CensusArguments {
  std::int64_t soups = 0;
  std::uint64_t seed = 0;
  Options options{.threads = 0};
  CensusOptions search;
  bool json = false;
};

struct InfoArguments {};

struct BenchArguments {
  /// The soup is held in several forms, at about 10 bytes a cell: 2.7 GB at this size.
  static constexpr std::int64_t longest_side = 16384;

  io::Size size{512, 512};
  Rule rule;
};

struct TuneArguments {
  std::string path = "simdlife-tuning.txt";  // "-" is standard output
  double seconds = 30;
};

// What --help or --version asks for.
struct Message {
  std::string text;
};

using Arguments = std::variant<Message, RunArguments, SoupArguments, CensusArguments, InfoArguments,
                               BenchArguments, TuneArguments>;

// Throws std::invalid_argument for a bad command line.
Arguments parse_arguments(int argc, const char* const* argv);

}  // namespace simdlife::cli
