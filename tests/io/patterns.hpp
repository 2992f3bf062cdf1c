// Patterns to and from strings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <variant>

#include <gtest/gtest.h>

#include <simdlife/io.hpp>

namespace simdlife::test {

inline io::Pattern parse(const std::string& text, const io::ReadOptions& options = {}) {
  std::istringstream stream(text);
  return io::read(stream, options);
}

inline void expect_error(const std::string& text, std::uint64_t line, const std::string& cause,
                         const io::ReadOptions& options = {}) {
  SCOPED_TRACE(text.substr(0, 80));
  try {
    parse(text, options);
    ADD_FAILURE() << "it was read";
  } catch (const io::ParseError& error) {
    EXPECT_EQ(error.line(), line) << error.what();
    EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
  }
}

inline std::string written(const io::Pattern& pattern, io::Format format) {
  std::ostringstream stream;
  io::write(pattern, stream, format);
  return stream.str();
}

// A leaf, and over it a node at each level up to `top` whose children are `shape`, where 'n' stands
// for the node below.
inline std::string macrocell(const std::string& leaf, int top, const std::string& shape) {
  std::string text = "[M2]\n" + leaf + "\n";
  for (int level = 4; level <= top; ++level) {
    text += std::to_string(level);
    for (const char c : shape) {
      text += " " + std::to_string(c == 'n' ? level - 3 : 0);
    }
    text += "\n";
  }
  return text;
}

inline io::Universe parsed(const std::string& text, const io::ReadOptions& options = {}) {
  std::istringstream stream(text);
  return io::Universe::open(stream, options);
}

inline std::string as(const io::Universe& universe, io::Format format) {
  std::ostringstream text;
  universe.write(text, {format});
  return text.str();
}

// The live cells in reading order: "1,0 2,1".
inline std::string live_cells(const io::Pattern& pattern) {
  std::string text;
  const auto add = [&](std::int64_t x, std::int64_t y) {
    text += (text.empty() ? "" : " ") + std::to_string(x) + "," + std::to_string(y);
  };
  if (const auto* runs = std::get_if<io::Runs>(&pattern.cells)) {
    runs->for_each([&](simdlife::Run run) {
      for (std::int64_t i = 0; i < run.length; ++i) {
        add(run.x + i, run.y);
      }
    });
    return text;
  }
  const auto& board = std::get<PackedBoard>(pattern.cells);
  const Rect area = pattern.bounds ? pattern.bounds->area : Rect{};
  for (std::size_t r = 0; r < board.rows(); ++r) {
    for (std::size_t c = 0; c < board.cols(); ++c) {
      if (board.get(r, c)) {
        add(area.x + static_cast<std::int64_t>(c), area.y + static_cast<std::int64_t>(r));
      }
    }
  }
  return text;
}

}  // namespace simdlife::test
