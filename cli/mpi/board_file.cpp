#include "board_file.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <climits>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <vector>

#include <simdlife/io/output_file.hpp>
#include <simdlife/io/pbm.hpp>

namespace simdlife::cli {
namespace {

std::size_t unsign(std::int64_t value) { return static_cast<std::size_t>(value); }

std::string to_text(io::Size size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

// Where a file's cells lie.
struct Raster {
  io::Size size;
  std::uint64_t offset = 0;

  [[nodiscard]] std::size_t row_bytes() const { return unsign((size.width + 7) / 8); }
  [[nodiscard]] std::uint64_t at(std::int64_t row) const {
    return offset + unsign(row) * row_bytes();
  }
};

// Calls `visit(first row, bytes)` with room for a few MiB of rows, or for one, which is 256 MiB at
// the most.
template <class Visit>
void in_pieces(const Raster& raster, std::int64_t begin, std::int64_t end, Visit visit) {
  constexpr std::size_t piece_bytes = 4 << 20;
  if (raster.row_bytes() == 0) return;
  const auto most = static_cast<std::int64_t>(piece_bytes / raster.row_bytes() + 1);
  std::vector<std::uint8_t> bytes;
  for (std::int64_t row = begin; row < end; row += most) {
    bytes.resize(unsign(std::min(most, end - row)) * raster.row_bytes());
    visit(row, std::span(bytes));
  }
}

Raster find_raster(const std::string& path) {
  try {
    const io::PbmLayout layout = io::locate_pbm(path);
    for (const std::string& warning : layout.warnings) {
      say(std::string("simdlife-mpi: warning: ").append(path).append(": ").append(warning));
    }
    return {layout.size, layout.offset};
  } catch (const io::OptionError& error) {
    throw std::invalid_argument(error.what() + ("; convert it with simdlife run " + path) +
                                " -g 0 -o BOARD.pbm");
  } catch (const std::runtime_error& error) {
    throw std::invalid_argument(error.what());  // a damaged or missing file is bad input
  }
}

// This rank's even share of a dead board.
Band make_band(const Team& team, io::Size board, std::size_t memory_limit) {
  const auto start = [&](std::size_t rank) {
    return static_cast<std::int64_t>(unsign(board.height) * rank / team.size());
  };
  const std::int64_t first = start(team.rank());
  try {
    const io::Bounds bounds{{0, 0, board.width, start(team.rank() + 1) - first}};
    return {board, first, io::to_board({.bounds = bounds}, memory_limit)};
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(std::string("a band needs more ranks or a larger --memory: ") +
                                error.what());
  }
}

// Centres the file's cells on the board, as `simdlife run` does.
void fill_band(Band& band, const Raster& raster, const std::string& path) {
  const std::size_t left = unsign(band.board.width / 2 - raster.size.width / 2);
  const std::int64_t top = band.board.height / 2 - raster.size.height / 2 - band.first_row;
  const bool widens = band.board.width != raster.size.width;
  PackedBoard narrow(widens ? 1 : 0, unsign(raster.size.width));
  Board wide(narrow.rows(), unsign(band.board.width));

  RankFile file(path, O_RDONLY, "cannot read " + path);
  const std::int64_t end = static_cast<std::int64_t>(band.cells.rows()) - top;
  in_pieces(raster, std::max<std::int64_t>(-top, 0), std::min(end, raster.size.height),
            [&](std::int64_t first, std::span<std::uint8_t> bytes) {
              file.read(raster.at(first), bytes);
              if (!widens) return io::set_pbm_rows(band.cells, unsign(top + first), bytes);
              for (std::size_t row = unsign(top + first); !bytes.empty(); ++row) {
                io::set_pbm_rows(narrow, 0, bytes.first(raster.row_bytes()));
                bytes = bytes.subspan(raster.row_bytes());
                narrow.copy_to(BoardView(wide.row(0).subspan(left), 1, narrow.cols()));
                band.cells.copy_from(wide, row);
              }
            });
}

}  // namespace

Band read_band(const Team& team, const RunArguments& run) {
  Raster raster;
  team.together([&] {
    if (team.rank() == 0) raster = find_raster(run.input);
  });
  team.broadcast(raster);

  Band band;
  team.together([&] {
    const io::Size board = run.read.size.value_or(raster.size);
    if (board.width < raster.size.width || board.height < raster.size.height) {
      throw std::invalid_argument("the " + to_text(raster.size) + " grid does not fit a " +
                                  to_text(board) + " board");
    }
    band = make_band(team, board, run.read.memory_limit);
    fill_band(band, raster, run.input);
  });
  return band;
}

std::unique_ptr<RankFile> open_shared(const Team& team, const std::string& path, Results& results) {
  const std::string failure = "cannot write " + path;
  std::array<char, PATH_MAX> temporary{};
  team.together([&] {
    if (team.rank() != 0) return;
    // Other ranks may have another working directory.
    const std::string name = std::filesystem::absolute(results.open(path).temporary());
    if (name.copy(temporary.data(), temporary.size()) == temporary.size()) {
      throw std::system_error(std::make_error_code(std::errc::filename_too_long), failure);
    }
  });
  team.broadcast(temporary);
  std::unique_ptr<RankFile> file;
  team.together([&] { file = std::make_unique<RankFile>(temporary.data(), O_WRONLY, failure); });
  return file;
}

void write_band(const Team& team, const Band& band, const std::string& path, Results& results) {
  const std::unique_ptr<RankFile> file = open_shared(team, path, results);
  team.together([&] {
    const std::string header = io::pbm_header(band.board);
    const Raster raster{band.board, header.size()};
    if (team.rank() == 0) file->write(0, std::vector<std::uint8_t>(header.begin(), header.end()));
    in_pieces(raster, 0, static_cast<std::int64_t>(band.cells.rows()),
              [&](std::int64_t first, std::span<std::uint8_t> bytes) {
                io::get_pbm_rows(band.cells, unsign(first), bytes);
                file->write(raster.at(band.first_row + first), bytes);
              });
    file->finish();
  });
}

}  // namespace simdlife::cli
