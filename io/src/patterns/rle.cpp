// RLE: "bo$2bo$3o!" is a glider. 'b' is dead, 'o' alive, '$' ends a row and '!' the pattern; a
// count before any of the first three repeats it.
#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "patterns/lines.hpp"
#include "patterns/rle_header.hpp"
#include "patterns/rle_search.hpp"
#include "patterns/rle_writer.hpp"
#include "patterns/state_runs.hpp"
#include "text/rule_text.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

enum class Token : std::uint8_t {
  stray,
  digit,
  dead,
  alive,
  boundary,
  prefix,
  row,
  blank,
  newline,
  end
};
using TokenTable = std::array<Token, 256>;

constexpr TokenTable token_table(Alphabet alphabet) {
  TokenTable table{};
  const auto set = [&](std::string_view characters, Token token) {
    for (const char c : characters) {
      table[static_cast<unsigned char>(c)] = token;
    }
  };
  set("0123456789", Token::digit);
  set("b.", Token::dead);
  set("oA", Token::alive);
  set("$", Token::row);
  set(rle_blanks, Token::blank);
  set("\n", Token::newline);
  set("!", Token::end);
  if (alphabet == Alphabet::two_state) {
    set("B", Token::dead);
    set("OaxXyY", Token::alive);
  } else if (alphabet == Alphabet::life_history) {
    set("BDd", Token::dead);
    set("OaCcEe", Token::alive);
    set("Ff", Token::boundary);
  } else if (alphabet == Alphabet::life_super) {
    set("BDHJLNPRTVX", Token::dead);
    set("CEGIKMOQSUW", Token::alive);
    set("F", Token::boundary);
    set("p", Token::prefix);  // of "pA", the last state
  }
  return table;
}

class RleReader {
 public:
  RleReader(Source& source, const ReadOptions& options)
      : source_(source),
        builder_(source, options),
        header_(builder_),
        given_rule_(options.rule),
        size_is_given_(options.size || options.strip) {}

  Pattern read() {
    skip_to_header();
    bool more = find_cells();
    const std::optional<Point> origin = header_.close(size_is_given_);
    origin_ = origin.value_or(Point{});
    placed_ = origin.has_value();
    if (origin) bounds_ = builder_.pattern().bounds;
    cursor_ = origin_;
    tokens_ = token_table(builder_.alphabet());
    if (builder_.alphabet() == Alphabet::states) {
      letters_.emplace(builder_, 'p', origin_, given_rule_.value_or(builder_.pattern().rule));
      if (placed_) builder_.keep_positions();
    }
    while (more && !ended_) {
      read_line_of_cells();
      ++lines_;
      more = !ended_ && find_cells();
    }
    if (!header_.has_size_line() && !ended_ && cursor_.x == origin_.x && cursor_.y == origin_.y) {
      source_.fail("not an RLE pattern: there is no header and there are no cells");
    }
    warn_of_guesses();
    if (ended_) keep_closing_text(source_, builder_);
    return origin ? builder_.take() : builder_.finish(builder_.extent());
  }

 private:
  void warn_of_guesses() {
    std::vector<std::string>& warnings = builder_.pattern().warnings;
    if (!ended_) {
      warnings.emplace_back("there is no '!' at the end, so the file may be cut short");
    } else if (holds_rle(source_.peek(rle_search_length).substr(1, rle_search_length))) {
      warnings.emplace_back("another pattern follows the '!'; only the first was read");
    }
    if (!saw_life_ && (cursor_.x != origin_.x || cursor_.y != origin_.y)) {
      warnings.emplace_back(no_live_cell);
    }
    if (lines_ > 1 && saw_life_ && !header_.has_size_line() && cursor_.y == origin_.y) {
      warnings.emplace_back("the lines are read as one row of RLE, as no '$' parts them");
    }
    if (saw_boundary_) {
      builder_.warn_of_boundary_cells();
    }
    if (builder_.alphabet() == Alphabet::two_state && saw_capital_b_ && !saw_capital_o_) {
      warnings.emplace_back("the state B is read as dead, as the rule has only two states");
    }
  }

  // Passes over any other text before the header, but reads the "#" lines in it.
  void skip_to_header() {
    const std::string_view start = source_.peek(rle_search_length).substr(0, rle_search_length);
    for (std::string_view before = start.substr(0, find_rle_header(start).value_or(0));
         !before.empty();) {
      const std::size_t left = before.size();
      const std::string_view line = trim_left(take_until(before, '\n'), rle_blanks);
      const std::size_t hash = line.find('#');
      if (hash == 0 || (hash != line.npos && line.find_last_of("]>`", hash) == hash - 1)) {
        header_.read_hash_line(line.substr(hash));
      } else {
        keep_text(line, builder_);
      }
      source_.skip(left - before.size());
    }
  }

  void read_header() {
    std::string_view text = source_.peek(rle_search_length);
    const std::string_view line = take_until(text, '\n');
    if (const auto length = rle_header_length(line)) {
      header_.read_size_line(line.substr(0, *length));
      source_.skip(*length);
    } else {
      header_.read_size_line(source_.take_line());
    }
  }

  // Reads comments and headers up to a line of cells. False at the end of the input.
  bool find_cells() {
    constexpr std::size_t lookahead = 256;
    while (!source_.skip_any(white_space).empty()) {
      const std::string_view text = source_.peek(lookahead);
      if (text[0] == '#') {
        header_.read_hash_line(source_.take_line());
      } else if (is_rle_header(text)) {
        read_header();
      } else {
        return true;
      }
    }
    return false;
  }

  void read_line_of_cells() {
    for (std::string_view text = source_.peek(2); !text.empty(); text = source_.peek(2)) {
      const std::size_t used = read_cells(text);
      saw_capital_b_ |= text.substr(0, used).find('B') != std::string_view::npos;
      saw_capital_o_ |= text.substr(0, used).find('O') != std::string_view::npos;
      source_.skip(used);
      check_limits();
      if (used < text.size()) {
        return;
      }
    }
  }

  // The hot loop: as many plain runs from the start of `text` as it can take, but none that is at
  // fault. Returns how much it used. In a soup no branch on the kind of a character could be
  // predicted, so there is none.
  std::size_t read_plain_runs(std::string_view text, std::int64_t& count) {
    std::array<std::int64_t, most_plain_text> starts;
    std::array<std::int64_t, most_plain_text> lengths;
    std::size_t found = 0;
    std::int64_t x = cursor_.x;
    std::int64_t number = 0;
    std::int64_t plain = 1;  // The length of a run with no count; 0 after a digit.
    std::size_t used = 0;
    for (const char c : text.substr(0, most_plain_text)) {
      const Token token = tokens_[static_cast<unsigned char>(c)];
      if (token < Token::digit || token > Token::alive) break;
      const std::int64_t digit = -static_cast<std::int64_t>(token == Token::digit);
      const std::int64_t length = number + plain;
      const std::int64_t longer = (number * 10 + (c - '0')) & digit;
      if (((length | digit) == 0) | (longer > max_run_length)) break;
      starts[found] = x;
      lengths[found] = length;
      found += static_cast<std::size_t>(token == Token::alive);
      x += length & ~digit;
      number = longer;
      plain = 1 + digit;
      ++used;
    }
    for (std::size_t i = 0; i < found; ++i) add({starts[i], cursor_.y, lengths[i]});
    cursor_.x = x;
    count = plain != 0 ? no_count : number;
    return used;
  }

  // Returns how much of `text` it used: all, unless a line or the pattern ends there.
  // It never passes a '\n', so an error names the right line.
  std::size_t read_cells(std::string_view text) {
    if (letters_) {
      const std::size_t used = letters_->read(text);
      ended_ = text.substr(used).starts_with('!');
      cursor_ = letters_->cursor();
      saw_life_ = !builder_.pattern().states.empty();
      return used;
    }
    std::int64_t count = count_;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (count == no_count) {
        i += read_plain_runs(text.substr(i), count);
        if (i == text.size()) break;
      }
      const Token token = tokens_[static_cast<unsigned char>(text[i])];
      if (token == Token::digit) {
        count = std::max<std::int64_t>(count, 0) * 10 + (text[i] - '0');
        if (count > max_run_length) {
          source_.fail("a run is longer than " + std::to_string(max_run_length) + " cells");
        }
        continue;
      }
      if (token == Token::blank ||
          (token == Token::prefix && text.substr(i + 1).starts_with('A'))) {
        continue;
      }
      if (token == Token::newline || token == Token::end ||
          (token == Token::prefix && i != 0 && i + 1 == text.size())) {
        ended_ = token == Token::end;
        count_ = count;
        return i;
      }
      if (token == Token::stray || token == Token::prefix) {
        refuse_dblife(text.substr(i));
        source_.fail("unexpected " + quote(text.substr(i, 1)) + " among the cells");
      }
      if (count == 0) {
        source_.fail("a run has length 0");
      }
      apply(token, count == no_count ? 1 : count);
      count = no_count;
    }
    count_ = count;
    return text.size();
  }

  void apply(Token token, std::int64_t length) {
    if (token == Token::row) {
      cursor_ = {origin_.x, cursor_.y + length};
      return;
    }
    if (token == Token::alive) {
      add({cursor_.x, cursor_.y, length});
    }
    saw_boundary_ |= token == Token::boundary;
    cursor_.x += length;
  }

  void add(Run run) {
    if (bounds_ && !contains(bounds_->area, run))
      builder_.check(bounds_->area, run, source_.line());
    if (placed_) {
      builder_.append(run);
    } else {
      builder_.add(run);
    }
    saw_life_ = true;
  }

  // Once a buffer is often enough: it is too short to overflow a coordinate or take much memory.
  void check_limits() const {
    if (std::max(cursor_.x, cursor_.y) > 2 * max_coordinate) {
      source_.fail(beyond_max_coordinate);
    }
    builder_.require_memory(0);
  }

  static constexpr std::int64_t no_count = -1;
  static constexpr std::size_t most_plain_text = 128;

  Source& source_;
  PatternBuilder builder_;
  RleHeader header_;
  std::optional<Rule> given_rule_;
  bool size_is_given_;
  std::optional<Bounds> bounds_;  // none while the cells are not in their final place
  TokenTable tokens_{};
  std::optional<StateRuns> letters_;  // for more than two states
  Point origin_{};
  Point cursor_{};
  std::int64_t count_ = no_count;  // a count may be cut by a line break or a buffer's end
  std::int64_t lines_ = 0;         // of cells
  bool placed_ = false;
  bool saw_life_ = false;
  bool saw_boundary_ = false;
  bool saw_capital_b_ = false;  // a third state, unless 'O' shows that all is in capitals
  bool saw_capital_o_ = false;
  bool ended_ = false;
};

Pattern read_rle(Source& source, const ReadOptions& options) {
  return RleReader(source, options).read();
}

// Rows of only '.', 'O' and '*', with '!' comments, are plaintext. As RLE they would be one row.
Fit fits_rle(std::string_view start) {
  constexpr TokenTable tokens = token_table(Alphabet::two_state);
  const Fit fit = start.find_first_of("$!") == start.npos ? Fit::barely : Fit::well;
  if (const auto header = find_rle_header(start)) {
    std::string_view rest = start.substr(*header);
    if (rest.find('!') != rest.npos) return Fit::surely;
    // In a long file that is out of sight, and a line of runs under the header does as well.
    take_until(rest, '\n');
    const std::string_view runs = trim(take_until(rest, '\n'));
    return start.size() >= surveyed && runs.find('b') != runs.npos && runs.find('o') != runs.npos &&
                   trim_left(runs, "0123456789bo$").empty()
               ? Fit::surely
               : fit;
  }
  bool only_comments = true;
  while (!start.empty()) {
    const std::string_view line = trim(take_until(start, '\n'));
    if (line.empty() || line[0] == '#') {
      continue;
    }
    if (line[0] == '!') {
      return Fit::no;
    }
    if (line.find_first_not_of(".Oo* \t") != std::string_view::npos) {
      return tokens[static_cast<unsigned char>(line[0])] != Token::stray ? fit : Fit::no;
    }
    only_comments = false;
  }
  return only_comments ? fit : Fit::no;
}

}  // namespace

Codec rle_codec() { return {fits_rle, read_rle, write_rle, write_rle_blocks}; }

}  // namespace simdlife::io::detail
