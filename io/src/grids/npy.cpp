#include "grids/npy.hpp"

#include <algorithm>
#include <bitset>
#include <string>
#include <utility>

#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "grids/grid.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::size_t block_cells = std::size_t{1} << 18;

class CellReader {
 public:
  CellReader(Source& source, const NpyHeader& header)
      : source_(source), header_(header), checker_(header) {}

  void read(std::span<std::uint8_t> cells) {
    while (!cells.empty()) {
      const auto part = cells.first(std::min(cells.size(), block_cells));
      if (header_.item_bytes > 1) items_.resize(part.size() * header_.item_bytes);
      const auto items = header_.item_bytes > 1 ? std::span(items_) : part;
      source_.read(items);
      checker_.check(items);
      if (!checker_.were_cells()) header_.to_cells(items.data(), part);
      cells = cells.subspan(part.size());
    }
  }

  // Calls `visit` with the place in the file of each live cell.
  template <class Visit>
  void for_each_live(std::size_t count, Visit visit) {
    std::vector<std::uint8_t> cells;
    for (std::size_t first = 0; first < count; first += cells.size()) {
      cells.resize(std::min(count - first, block_cells));
      read(cells);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i] != 0) visit(first + i);
      }
    }
  }

 private:
  Source& source_;
  const NpyHeader& header_;
  NpyChecker checker_;
  std::vector<std::uint8_t> items_;
};

// As many rows as make a block.
Board block_for(const PackedBoard& board) {
  return {std::clamp<std::size_t>(block_cells / board.cols(), 1, board.rows()), board.cols()};
}

template <class Use>
void for_each_block(const PackedBoard& board, Use use) {
  if (board.empty()) return;
  Board block = block_for(board);
  for (std::size_t r = 0; r < board.rows(); r += block.rows()) {
    const std::size_t rows = std::min(block.rows(), board.rows() - r);
    const std::span cells(block.data(), rows * board.cols());
    use(cells, BoardView(cells, rows, board.cols()), r);
  }
}

Pattern read_board(Source& source, const NpyHeader& header, const ReadOptions& options) {
  const std::size_t rows = header.shape[0];
  const std::size_t cols = header.shape[1];
  if (asks_for_states(options)) {
    const std::vector<std::uint8_t> cells = read_npy_states(source, header, options);
    return overridden(from_bytes({cells, rows, cols}, options.rule.value_or(Rule())),
                      {.size = options.size, .memory_limit = options.memory_limit});
  }
  source.expect(rows * cols, header.item_bytes);
  PackedBoard board = make_board({static_cast<std::int64_t>(cols), static_cast<std::int64_t>(rows)},
                                 options.memory_limit);
  CellReader reader(source, header);
  // A row too long for a block goes cell by cell, so that it takes no byte a cell.
  if (header.fortran_order) {
    reader.for_each_live(rows * cols, [&](std::size_t i) { board.set(i % rows, i / rows); });
  } else if (cols > 16 * block_cells) {
    reader.for_each_live(rows * cols, [&](std::size_t i) { board.set(i / cols, i % cols); });
  } else {
    for_each_block(board, [&](std::span<std::uint8_t> cells, BoardView view, std::size_t row) {
      reader.read(cells);
      board.copy_from(view, row);
    });
  }
  return grid_pattern(std::move(board), options);
}

Pattern read_batch(Source& source, const NpyHeader& header, const ReadOptions& options) {
  Batch batch{header.shape[0], header.shape[1], header.shape[2]};
  const std::size_t each = batch.rows * batch.cols;
  if (options.size) source.fail("a batch of boards cannot be given another size");
  if (each != 0 && batch.count > options.memory_limit / each) {
    source.fail("the batch exceeds the memory limit of " + std::to_string(options.memory_limit) +
                " bytes");
  }
  source.expect(batch.count * each, header.item_bytes);
  batch.cells.resize(asks_for_states(options) ? 0 : batch.count * each);
  CellReader reader(source, header);
  if (asks_for_states(options)) {
    batch.cells = read_npy_states(source, header, options);
  } else if (header.fortran_order) {
    reader.for_each_live(batch.cells.size(), [&](std::size_t i) {
      const std::size_t place = i / batch.count;
      batch.cells[i % batch.count * each + place % batch.rows * batch.cols + place / batch.rows] =
          1;
    });
  } else {
    reader.read(batch.cells);
  }
  const Rect area{0, 0, static_cast<std::int64_t>(batch.cols),
                  static_cast<std::int64_t>(batch.rows)};
  return {.cells = std::move(batch), .bounds = Bounds{area}};
}

// Rows of 3 or 4 cells are pixels if they come in as few kinds as a drawing has colours.
bool looks_like_a_picture(const Batch& batch) {
  constexpr std::size_t fewest_pixels = 9;  // a glider's
  constexpr std::size_t long_side = 16;     // So many rows of real cells are of more than 4 kinds.
  if ((batch.cols != 3 && batch.cols != 4) || batch.count * batch.rows < fewest_pixels)
    return false;
  const std::size_t most_colours = batch.rows < long_side ? 2 : 4;
  std::bitset<16> colours;
  for (std::size_t at = 0; at < batch.cells.size(); at += batch.cols) {
    std::size_t colour = 0;
    for (std::size_t i = 0; i < batch.cols; ++i) colour = 2 * colour + batch.cells[at + i];
    if (!colours[colour] && colours.set(colour).count() > most_colours) return false;
  }
  return colours.count() > 1;
}

Pattern read_npy(Source& source, const ReadOptions& options) {
  const NpyHeader header = read_npy_header(source);
  Pattern pattern = (header.shape.size() == 2 ? read_board : read_batch)(source, header, options);
  pattern.warnings = read_npy_end(source);
  if (const auto* batch = std::get_if<Batch>(&pattern.cells);
      batch != nullptr && !asks_for_states(options) && looks_like_a_picture(*batch)) {
    pattern.warnings.push_back(
        "the array is read as " + std::to_string(batch->count) + " boards of " +
        std::to_string(batch->cols) +
        " columns, but looks like a colour picture; if it is, save one channel, as in a[:, :, 0]");
  }
  return pattern;
}

void write_board(const Pattern& pattern, const Blocks& blocks, Sink& sink) {
  sink.put(npy_header(
      {static_cast<std::size_t>(blocks.size.height), static_cast<std::size_t>(blocks.size.width)}));
  put_npy_cells(blocks, sink, pattern);
}

void write_npy(const Pattern& pattern, Sink& sink) {
  if (const auto* batch = std::get_if<Batch>(&pattern.cells)) {
    sink.put(npy_header({batch->count, batch->rows, batch->cols}));
    std::vector<std::uint8_t> states;
    const std::size_t count = batch->count * batch->rows * batch->cols;
    for (std::size_t first = 0; first < count; first += states.size()) {
      states.resize(std::min(count - first, block_cells));
      std::ranges::transform(std::span(batch->cells).subspan(first, states.size()), states.begin(),
                             [mask = pattern.rule.states() == 2 ? 1 : 255](int cell) {
                               return static_cast<std::uint8_t>(cell & mask);
                             });
      sink.put(states);
    }
    return;
  }
  write_as_blocks<write_board>(pattern, sink);
}

Fit fits_npy(std::string_view start) { return surely_if(start.starts_with(npy_magic)); }

}  // namespace

std::vector<std::string> read_npy_end(Source& source) {
  if (source.peek().empty()) return {};
  return {"the bytes after the array were not read"};
}

void put_npy_cells(const Blocks& blocks, Sink& sink, const Pattern& states) {
  StateCursor cursor(states);
  const auto cols = static_cast<std::uint64_t>(blocks.size.height == 0 ? 0 : blocks.size.width);
  check_row_memory(cols, cols);
  blocks.for_each([&](const PackedBoard& board, std::size_t /*first_row*/) {
    for_each_block(board, [&](std::span<std::uint8_t> cells, BoardView view, std::size_t row) {
      board.copy_to(view, row);
      cursor.fill(cells);
      sink.put(cells);
    });
  });
}

Codec npy_codec() { return {fits_npy, read_npy, write_npy, write_board}; }

}  // namespace simdlife::io::detail
