#include "universe/holder.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

#include "cells/background.hpp"
#include "cells/states.hpp"
#include "formats/formats.hpp"
#include "patterns/mc.hpp"
#include "streams/destination.hpp"

namespace simdlife::io::detail {

std::int64_t part_of(std::int64_t total, double fraction) {
  return fraction < 1 ? std::llround(fraction * static_cast<double>(total)) : total;
}

std::unique_ptr<Holder> Holder::clone() const {
  return std::make_unique<Holder>(pattern, memory_limit);
}

std::unique_ptr<Holder> Holder::ready_for(const Job& job) {
  if (std::holds_alternative<Batch>(pattern.cells)) return in_batch(*this);
  if (!pattern.rule.is_classic()) return on_bytes(*this, job);
  if (!pattern.bounds) return on_plane(*this, job);
  if (starts_sparse(pattern, job)) {
    try {
      return on_plane(*this, job);
    } catch (const std::invalid_argument&) {  // Tiles are past the limit, and a board may not be.
    }
  }
  return on_board(*this, job);
}

void Holder::evolve(std::int64_t /*generations*/, const Job& /*job*/) {
  throw std::logic_error("the cells are not ready to run");
}

std::optional<Repeat> Holder::evolve_until_repeat(std::int64_t /*most*/, const Job& /*job*/) {
  throw std::invalid_argument("a search for a repeat cannot go with a board on the disk");
}

bool Holder::evolve_until_settled(std::int64_t /*most*/, const Job& /*job*/) {
  throw std::invalid_argument("a search for ash cannot go with a board on the disk");
}

std::uint8_t Holder::get(Point cell) const {
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells);
      board != nullptr && pattern.states.empty())
    return row_of(cell) < board->rows() && col_of(cell) < board->cols() &&
                   board->get(row_of(cell), col_of(cell))
               ? 1
               : 0;
  std::uint8_t found = 0;
  for_each_state_run(pattern, [&](Run run, std::uint8_t state) {
    if (run.y == cell.y && run.x <= cell.x && cell.x < run.x + run.length) found = state;
  });
  return found;
}

void Holder::set(Point cell, std::uint8_t state) {
  std::get<PackedBoard>(pattern.cells).set(row_of(cell), col_of(cell), state != 0);
}

void Holder::evolve_into(std::int64_t /*generations*/, const Job& /*job*/, int /*descriptor*/,
                         const std::string& /*name*/, Format /*format*/) {
  throw std::logic_error("the cells are not on the disk");
}

Count Holder::population() const { return live_count(pattern); }

std::optional<Rect> Holder::bounding_box() const { return live_box(pattern); }

Canvas Holder::draw(const Frame& frame) const { return {frame, pattern}; }

void Holder::copy_to(BoardView cells, Point /*top_left*/) const {
  std::get<PackedBoard>(pattern.cells).copy_to(cells);
  if (!needs_inverting(pattern, false)) return;
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    for (std::uint8_t& cell : cells.row(row)) cell ^= 1U;
  }
}

void Holder::check_format(Format format) const {
  detail::check_format(pattern, format);
  if (!is_picture(format)) needs_inverting(pattern, !is_grid(format));
}

void Holder::write(Format format, Sink& sink) const {
  const std::optional<Pattern> other = recast(pattern, !is_grid(format), memory_limit);
  write_pattern(other ? *other : pattern, format, sink);
}

Pattern Holder::with(decltype(Pattern::cells) cells) const {
  return with_cells(pattern, std::move(cells));
}

void Holder::write_pattern(const Pattern& own, Format format, Sink& sink) const {
  // A codec would make the plane or the board itself, but knows nothing of the limit.
  if (format == Format::mc) return write_macrocell(own, memory_limit, sink);
  if (is_grid(format) && std::holds_alternative<Runs>(own.cells)) {
    return codec_of(format).write(with(to_board(own, memory_limit)), sink);
  }
  codec_of(format).write(own, sink);
}

}  // namespace simdlife::io::detail
