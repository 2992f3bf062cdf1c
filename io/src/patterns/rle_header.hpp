// The lines of an RLE file that hold no cells: "#" lines and "x = 3, y = 3, rule = B3/S23".
#pragma once

#include <optional>
#include <string_view>

#include "patterns/pattern_builder.hpp"

namespace simdlife::io::detail {

// With the bytes of a no-break space, which web pages put in.
inline constexpr std::string_view rle_blanks = " \t\v\f\xC2\xA0";

// How much of a line that starts with a header is the header, if cells follow it there.
std::optional<std::size_t> rle_header_length(std::string_view line);

// Whether `text`, which starts a line, starts a header. "x" alone is a live cell.
bool is_rle_header(std::string_view text);

// Fills in all of a Pattern but its cells. Bad lines throw std::invalid_argument.
class RleHeader {
 public:
  explicit RleHeader(PatternBuilder& builder) : builder_(builder) {}

  void read_hash_line(std::string_view line);
  void read_size_line(std::string_view line);

  // Settles the bounds, and returns where the cells start. Only comments may follow.
  // None if they are to be centred once their size is known.
  std::optional<Point> close(bool size_is_given);

  [[nodiscard]] bool has_size_line() const { return has_size_line_; }

 private:
  void read_extended(std::string_view text);
  void set_position(std::string_view text);
  void require_open() const;

  PatternBuilder& builder_;
  std::optional<Point> position_;
  Size box_;
  bool has_size_line_ = false;
  bool warned_of_a_key_ = false;
  bool closed_ = false;
};

}  // namespace simdlife::io::detail
