#include "patterns/rle_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "cells/limits.hpp"
#include "cells/states.hpp"
#include "formats/output_size.hpp"
#include "patterns/lines.hpp"
#include "text/rule_text.hpp"

namespace simdlife::io::detail {
namespace {

// Fills lines of at most 70 characters, and never breaks a run.
class RunWriter {
 public:
  explicit RunWriter(Sink& sink) : sink_(sink) {}

  void put(std::int64_t length, char tag, char prefix = 0) {
    for (; length > 0; length -= max_run_length) {
      char* const start = line_.data() + size_;
      char* end = start;
      if (length > 1) {
        end = std::to_chars(start, start + max_digits, std::min(length, max_run_length)).ptr;
      }
      if (prefix != 0) *end++ = prefix;
      *end++ = tag;
      if (end > line_.data() + max_line) {
        end_line();
        std::copy(start, end, line_.data());
      }
      size_ += static_cast<std::size_t>(end - start);
    }
  }

  void end_line() {
    sink_.put({line_.data(), std::exchange(size_, 0)});
    sink_.put("\n");
  }

 private:
  static constexpr std::size_t max_line = 70;
  static constexpr std::size_t max_digits = 10;

  Sink& sink_;
  std::array<char, max_line + max_digits + 2> line_{};
  std::size_t size_ = 0;
};

void write_header(const Pattern& pattern, const Rect& box, Sink& sink) {
  Point position{box.x, box.y};
  if (pattern.bounds && box.width != 0) {
    // A bounded grid in RLE always lies round the origin, so the cells move with it.
    const Rect& area = pattern.bounds->area;
    const Rect grid = centred({area.width, area.height});
    position = {box.x - area.x + grid.x, box.y - area.y + grid.y};
  }
  if (pattern.bounds || pattern.strip || position.x != 0 || position.y != 0 ||
      pattern.generation != 0) {
    sink.put("#CXRLE Pos=" + std::to_string(position.x) + "," + std::to_string(position.y));
    sink.put(pattern.generation == 0 ? "\n" : " Gen=" + std::to_string(pattern.generation) + "\n");
  }
  write_text_lines(pattern, {"#N", "#O", "#C"}, sink);
  sink.put("x = " + std::to_string(box.width) + ", y = " + std::to_string(box.height) +
           ", rule = " + join_rule(pattern) + "\n");
}

template <class ForEachRun>
void write_runs(const Pattern& pattern, Rect box, ForEachRun for_each, Sink& sink) {
  write_header(pattern, box, sink);
  RunWriter writer(sink);
  Point cursor{box.x, box.y};
  StateCursor states(pattern);
  const auto put_letters = [&](Run part, int state) {
    constexpr int letters = 24;
    writer.put(part.length, static_cast<char>('A' + (state - 1) % letters),
               state > letters ? static_cast<char>('o' + (state - 1) / letters) : '\0');
  };
  const auto put_all = [&](char dead, auto put_live) {
    for_each([&](Run run) {
      if (run.y != cursor.y) {
        writer.put(run.y - cursor.y, '$');
        cursor.x = box.x;
      }
      writer.put(run.x - cursor.x, dead);
      put_live(run);
      cursor = {run.x + run.length, run.y};
    });
  };
  if (pattern.rule.states() > 2) {
    put_all('.', [&](Run run) { states.split(run, put_letters); });
  } else {
    put_all('b', [&](Run run) { writer.put(run.length, 'o'); });
  }
  writer.put(1, '!');
  writer.end_line();
}

}  // namespace

void write_rle(const Pattern& pattern, Sink& sink) {
  const Rect box = live_box(pattern).value_or(Rect{});
  check_rle_gaps(pattern, box);
  write_runs(
      pattern, box, [&](auto visit) { for_each_run(pattern, visit); }, sink);
}

// The header needs the box, so the blocks are read twice.
void write_rle_blocks(const Pattern& pattern, const Blocks& blocks, Sink& sink) {
  const auto for_each = [&](auto visit) {
    blocks.for_each([&](const PackedBoard& block, std::size_t first_row) {
      for_each_run(block, {0, static_cast<std::int64_t>(first_row)}, visit);
    });
  };
  write_runs(pattern, take_census(blocks).box.value_or(Rect{}), for_each, sink);
}

}  // namespace simdlife::io::detail
