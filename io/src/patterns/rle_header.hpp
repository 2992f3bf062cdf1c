// The lines of an RLE file that hold no cells: "#" lines and "x = 3, y = 3, rule = B3/S23".
#pragma once

#include <optional>
#include <string_view>

#include "patterns/pattern_builder.hpp"

namespace simdlife::io::detail {

// Whether `text`, which starts a line, starts a header. "x" alone is a live cell.
bool is_rle_header(std::string_view text);

// Fills in all of a Pattern but its cells. Bad lines throw std::invalid_argument.
class RleHeader {
 public:
  explicit RleHeader(PatternBuilder& builder) : builder_(builder) {}

  void read_hash_line(std::string_view line);
  void read_size_line(std::string_view line);

  // Settles the bounds, and returns where the cells start. Only comments may follow.
  Point close();

  [[nodiscard]] bool has_size_line() const { return has_size_line_; }

 private:
  void read_extended(std::string_view text);
  void set_position(std::string_view text);
  void require_open() const;

  PatternBuilder& builder_;
  std::optional<Point> position_;
  Size box_;
  bool has_size_line_ = false;
  bool closed_ = false;
};

}  // namespace simdlife::io::detail
