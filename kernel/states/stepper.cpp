#include "states/stepper.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/arithmetic.hpp"

namespace simdlife::detail {
namespace {

constexpr int longest_stretch_of_cells = 255;

// So many cells are taken together: few enough for the cache, and enough to repay the rows beside.
constexpr std::size_t cells_in_a_chunk = 24 << 10;
constexpr std::size_t tallest_band = 6;

// A live cell's total has the cell itself in it. No total is ever all ones.
std::vector<LiveTotals> live_totals(const Reach& reach) {
  const std::size_t count =
      std::max({reach.lives[0].size(), reach.lives[1].size(), std::size_t{1}});
  std::vector<LiveTotals> totals(count, {{UINT32_MAX, UINT32_MAX}, {0, 0}});
  for (const std::uint32_t alive : {0U, 1U}) {
    for (std::size_t i = 0; const auto [first, last] : reach.lives[alive]) {
      totals[i].least[alive] = first + alive;
      totals[i++].more[alive] = last - first;
    }
  }
  return totals;
}

}  // namespace

void check_range(const Options& options) {
  if (options.rule.range() == 1 || !options.edge.is_twisted()) return;
  throw std::invalid_argument("the rule " + options.rule.to_string() +
                              " has a range beyond 1, and cannot run on a twisted or shifted grid");
}

Setup setup_beneath(const Options& options) {
  check_edges(options.edge);
  check_range(options);
  return setup_without_edges({Reach::is_one(options.rule) ? Rule() : options.rule.with_states(2),
                              options.edge, options.backend, options.threads, options.tuning});
}

void check_states(ConstBoardView board, const Rule& rule, const Setup& setup,
                  std::optional<std::size_t> in_batch) {
  const int states = rule.states();
  if (states == 2 || states == 256 || board.empty()) return;
  const std::size_t together = board.stride() == board.cols() ? board.rows() : 1;
  for (std::size_t r = 0; r < board.rows(); r += together) {
    const std::span cells(&board(r, 0), together * board.cols());
    if (setup.backend.kernels->states.highest(cells.data(), cells.size()) < states) continue;
    const auto at = static_cast<std::size_t>(
        std::ranges::find_if(cells, [&](int cell) { return cell >= states; }) - cells.begin());
    throw std::invalid_argument(
        "under " + rule.to_string() + " a cell must be from 0 to " + std::to_string(states - 1) +
        ", but " + (in_batch ? "board " + std::to_string(*in_batch) + ", " : "") + "row " +
        std::to_string(r + at / board.cols()) + ", column " + std::to_string(at % board.cols()) +
        " is " + std::to_string(cells[at]));
  }
}

double Stepper::cost(const Rule& rule, std::size_t cells) {
  const std::optional<Reach> reach = Reach::of(rule);
  const auto range = static_cast<double>(rule.range());
  const double stretches = reach && reach->shape != Reach::moore ? 2 * range : 2;
  return 50 * range + 0.04 * stretches * static_cast<double>(cells);
}

Stepper::Stepper(const Options& options, std::size_t rows, std::size_t cols)
    : setup_(setup_beneath(options)),
      surface_(options.edge, rows, cols),
      states_(static_cast<unsigned>(options.rule.states())),
      reach_(Reach::of(options.rule)) {
  const int range = options.rule.range();
  const auto across = static_cast<std::size_t>(2 * range) + 1;
  if (reach_) {
    largest_total_ = reach_->cells();
    lives_ = live_totals(*reach_);
    for (int down = -range; down <= range; ++down) half_widths_.push_back(reach_->half_width(down));
    is_near_ = range <= longest_near_range && half_widths_.front() == range &&
               !options.edge.is_twisted() &&
               kernels_that_fit(setup_.backend, cols).vector_bytes >= 16;
  }
  const std::size_t threads =
      std::min(divide_up(rows, 2 * across),
               setup_.threads_for(4 * static_cast<double>(rows * cols),
                                  static_cast<double>(setup_.knobs.thread_cells)));
  const int margin = (reach_ && !is_near_) || options.edge.is_twisted() ? range : 0;
  const std::size_t width = cols + 2 * static_cast<std::size_t>(margin);
  const std::size_t chunk =
      std::min(rows, round_up(divide_up(cells_in_a_chunk, width), tallest_band));
  const auto seam = [&](std::size_t i) {
    return static_cast<std::int64_t>(part_begin(rows, threads, i));
  };
  for (std::size_t i = 0; i < threads; ++i) {
    // Each row of sums comes after a line of zeros, the sum of no cells.
    slabs_.push_back(
        {Surround(surface_, seam(i), seam(i + 1), range, margin),
         reach_ ? Buffer(across + 2, round_up(width, cache_line) + cache_line)
                : Buffer(chunk + 2 + divide_up(cache_line, width), width),
         Buffer(reach_ ? 5 : 0, round_up(cols, cache_line) + cache_line),
         std::vector<Stretch>(reach_ ? across * divide_up(across, longest_stretch_of_cells) : 0)});
  }
}

void Stepper::step(BoardView board, Party& party) {
  for (Slab& slab : slabs_) slab.surround.save(board);
  party.run([&](std::size_t i) {
    if (is_near_) return step_by_columns(board, slabs_[i]);
    reach_ ? step_by_reach(board, slabs_[i]) : step_by_block(board, slabs_[i]);
  });
}

// A few rows at a time, the live cells are copied out and take a step of the two-state rule.
void Stepper::step_by_block(BoardView board, Slab& slab) const {
  const std::size_t width = slab.rows.cols();
  const std::size_t margin = (width - board.cols()) / 2;
  const bool gapless = width == board.stride() && margin == 0;
  const std::size_t chunk = slab.rows.rows() - 2 - divide_up(cache_line, width);
  const StateKernels& kernels =
      kernels_that_fit(setup_.backend, gapless ? chunk * width : board.cols()).states;
  std::uint8_t* const lives = slab.rows.data();
  std::uint8_t* const above = slab.rows.row(chunk).data();
  std::uint8_t* const below = above + width;
  const auto find_alive = [&](std::int64_t y, std::uint8_t* to, std::size_t rows) {
    kernels.find_alive(slab.surround.row(board, y), to, rows * width, states_);
  };
  find_alive(slab.surround.begin() - 1, above, 1);
  for (std::int64_t y = slab.surround.begin(); y < slab.surround.end();) {
    const std::size_t rows = std::min(chunk, static_cast<std::size_t>(slab.surround.end() - y));
    const std::size_t together = gapless ? rows : 1;
    const auto first = static_cast<std::size_t>(y);
    for (std::size_t r = 0; r < rows; r += together, y += static_cast<std::int64_t>(together))
      find_alive(y, lives + r * width, together);
    find_alive(y, below, 1);
    kernels_that_fit(setup_.backend, width)
        .bytes.step({lives, rows, width, width, above, below, beyond_of(surface_.edges.left_right),
                     false, setup_.rule, setup_.knobs.band_rows});
    find_alive(y - 1, above, 1);
    for (std::size_t r = 0; r < rows; r += together) {
      const std::uint8_t* const own = lives + r * width + margin;
      if (states_ == 2) std::copy_n(own, together * board.cols(), &board(first + r, 0));
      if (states_ != 2) kernels.age(&board(first + r, 0), own, together * board.cols(), states_);
    }
  }
}

// The sums of the columns slide down the board, and a total is a few of them side by side.
void Stepper::step_by_columns(BoardView board, Slab& slab) const {
  const int range = half_widths_.front();
  const std::int64_t begin = slab.surround.begin();
  const std::int64_t end = slab.surround.end();
  std::fill_n(slab.rows.data(), slab.rows.rows() * slab.rows.cols(), 0);
  std::fill_n(slab.totals.data(), slab.totals.rows() * slab.totals.cols(), 0);
  NearSweep sweep{nullptr,
                  nullptr,
                  0,
                  board.cols(),
                  board.stride(),
                  0,
                  states_,
                  static_cast<std::size_t>(range),
                  beyond_of(surface_.edges.left_right),
                  lives_.data(),
                  lives_.size(),
                  slab.rows.data(),
                  slab.rows.cols(),
                  {slab.totals.row(1).data(), slab.totals.row(3).data()}};
  // The sums are a row ahead, so that no load of them waits for a store.
  for (std::int64_t y = begin - 2 * range - 1; y < end;
       y += static_cast<std::int64_t>(sweep.rows)) {
    const std::int64_t entering = y + 1 + range;
    sweep.cells = y < begin ? slab.rows.row(half_widths_.size()).data()
                            : &board(static_cast<std::size_t>(y), 0);
    sweep.entering = slab.surround.row(board, std::min(entering, end + range - 1));
    sweep.rows = y >= begin && entering < end ? static_cast<std::size_t>(end - entering) : 1;
    kernels_that_fit(setup_.backend, board.cols()).states.reach_near(sweep);
    sweep.turn += sweep.rows;
  }
}

// Each row is summed along once. On Moore's neighbourhood a cell's total is the one above it, with
// a row gained and a row lost; on the others all its rows are added up.
void Stepper::step_by_reach(BoardView board, Slab& slab) const {
  const auto range = static_cast<std::int64_t>(half_widths_.size() / 2);
  const bool running = half_widths_.front() == range;
  const StateKernels& kernels = kernels_that_fit(setup_.backend, board.cols()).states;
  const std::int64_t top = slab.surround.begin() - range;
  const std::size_t ring = slab.rows.rows() - 1;
  std::int64_t lowest = top;
  std::size_t newest = 0;  // Its place in the ring.
  const auto sums_of = [&](std::int64_t y) {
    const auto back = static_cast<std::size_t>(lowest - y);
    return slab.rows.row(newest >= back ? newest - back : newest + ring - back).data() + cache_line;
  };
  Stretch* next = nullptr;
  const auto add_row = [&](std::int64_t y, std::int64_t half) {
    const std::uint8_t* const middle = sums_of(std::max(y, top)) + range;
    for (std::int64_t x = -half - 1; x < half; x += longest_stretch_of_cells)
      *next++ = {middle + x, middle + (y < top ? x : std::min(x + longest_stretch_of_cells, half))};
    return static_cast<std::size_t>(next - slab.stretches.data());
  };
  std::ranges::fill(std::span(slab.totals.data(), 5 * slab.totals.cols()), 0);
  ReachRow row{nullptr,
               board.cols(),
               states_,
               largest_total_,
               lives_.data(),
               lives_.size(),
               slab.totals.data(),
               running,
               slab.stretches.data(),
               0,
               0};
  const std::int64_t last = slab.surround.end() + range - 1;
  const std::uint8_t* padded = slab.surround.row(board, top);
  for (; lowest <= last; ++lowest, newest = newest + 1 == ring ? 0 : newest + 1) {
    kernels.sum_along(padded, sums_of(lowest), board.cols() + static_cast<std::size_t>(2 * range),
                      states_);
    padded = slab.surround.row(board,
                               std::min(lowest + 1, last));  // Early, so that no load waits for it.
    for (std::size_t col = 0; lowest + 2 >= 0 && lowest + 2 < surface_.height && col < board.cols();
         col += cache_line)
      prefetch_line(&board(static_cast<std::size_t>(lowest + 2), col));
    const std::int64_t y = lowest - range;
    const bool own = y >= slab.surround.begin();
    next = slab.stretches.data();
    if (running) {
      row.gained = row.lost = add_row(lowest, range);
      add_row(y - range - 1, range);
    } else if (own) {
      for (std::int64_t down = -range; const int half : half_widths_)
        row.gained = add_row(y + down++, half);
    } else {
      continue;
    }
    row.cells = own ? &board(static_cast<std::size_t>(y), 0) : slab.totals.row(4).data();
    kernels.reach(row);
  }
}

}  // namespace simdlife::detail
