#include "patterns/state_runs.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells/limits.hpp"
#include "patterns/rle_header.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {

std::size_t StateRuns::read(std::string_view text) {
  constexpr int letters = 24;
  constexpr int prefixes = 10;
  const bool is_rle = first_prefix_ == 'p';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\n' || c == '!') return i;
    if (rle_blanks.find(c) != rle_blanks.npos) continue;
    const bool is_state = c >= 'A' && c < 'A' + letters;
    if (prefix_ == 0 && c >= '0' && c <= '9') {
      count_ = 10 * count_ + (c - '0');
      if (count_ <= max_run_length) continue;
      throw std::invalid_argument("a run is longer than " + std::to_string(max_run_length) +
                                  " cells");
    }
    if (prefix_ == 0 && c >= first_prefix_ && c < first_prefix_ + prefixes) {
      prefix_ = letters * (c - first_prefix_ + 1);
      continue;
    }
    const int state = is_state ? std::exchange(prefix_, 0) + (c - 'A' + 1) : c == 'o' ? 1 : 0;
    if (prefix_ != 0 || state > 255 ||
        (!is_state && c != '.' && c != '$' && !(is_rle && (c == 'b' || c == 'o')))) {
      throw std::invalid_argument("unexpected " + quote(text.substr(i, 1)) + " among the cells");
    }
    check_state(state, rule_);
    const Run run{cursor_.x, cursor_.y, std::max<std::int64_t>(std::exchange(count_, 0), 1)};
    cursor_ = c == '$' ? Point{origin_.x, run.y + run.length} : Point{run.x + run.length, run.y};
    check_coordinates({cursor_.x, cursor_.y, 1});
    if (state != 0) builder_.add_in_state(run, static_cast<std::uint8_t>(state));
  }
  return text.size();
}

}  // namespace simdlife::io::detail
