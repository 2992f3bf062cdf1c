// Gathers what a reader finds, in any order and within the memory limit, into a Pattern.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <simdlife/io.hpp>

#include "cells/states.hpp"
#include "streams/source.hpp"
#include "text/rule_text.hpp"

namespace simdlife::io::detail {

// Faults throw std::invalid_argument, or a ParseError if they lie on an earlier line.
class PatternBuilder {
 public:
  PatternBuilder(const Source& source, const ReadOptions& options)
      : source_(source), options_(options) {}

  // Runs may overlap. Those in reading order are never sorted.
  void add(Run run) { add(run, source_.line()); }
  void add(Run run, std::uint64_t line);
  void add_in_state(Run run, std::uint8_t state);  // These come in reading order.
  void add_comment(std::string_view text);

  // Cells from now on are in their final place, so the first outside the board is the one blamed.
  void keep_positions() { positions_kept_ = true; }

  // A blank rule changes nothing.
  void set_rule(std::string_view text);

  // Takes "#R rule", "#N name" and "#O author". Any other "#" line is a comment, but Xlife's.
  void read_hash_line(std::string_view line);

  // Throws unless `more` bytes fit beside what is held.
  void require_memory(std::size_t more) const;

  // A format with no position gives the size of its `box` at (0, 0), to be centred on a board.
  Pattern finish(std::optional<Size> box = std::nullopt);
  Pattern finish_at(Point offset);  // For one that has bounds, and no late runs.

  // In place of `add` and `finish`, for a reader whose cells come in reading order and in their
  // final place. It calls `check` for a run outside the bounds, and `require_memory` now and then.
  const std::optional<Bounds>& settle_bounds();
  void append(Run run) { runs_.append(run); }
  void check(const Rect& area, Run run, std::uint64_t line);
  // Fails if a cell was outside the board. Only now is the pattern's size known.
  Pattern take();

  // From (0, 0) to the last column and row that `add` was given.
  [[nodiscard]] Size extent() const;
  [[nodiscard]] Rect live_area() const;  // Round all that it was given.

  // Says so once, however often it is called.
  void warn_of_boundary_cells();

  [[nodiscard]] Pattern& pattern() { return pattern_; }
  [[nodiscard]] Alphabet alphabet() const { return alphabet_; }

 private:
  struct Sighting {
    Run run;
    std::uint64_t line;
  };

  void note(const Sighting& seen);
  void merge_late_runs();
  void place(const Rect& area, Point offset);

  const Source& source_;
  const ReadOptions& options_;
  Pattern pattern_;
  Runs runs_;
  std::optional<Point> end_;  // just after the last cell of runs_
  std::vector<Run> late_;     // those that came out of order
  // Where the cells go may be known only at the end. If any then lies outside, one of these does:
  // the farthest run on each side, and the first that was too far for the board wherever it went.
  std::optional<std::array<Sighting, 4>> farthest_;
  std::optional<Sighting> too_far_;
  std::optional<Sighting> outside_;  // the first that `check` found
  std::size_t comment_memory_ = 0;
  Alphabet alphabet_ = asks_for_states(options_) ? Alphabet::states : Alphabet::two_state;
  bool positions_kept_ = false;
  bool warned_of_boundary_cells_ = false;
};

}  // namespace simdlife::io::detail
