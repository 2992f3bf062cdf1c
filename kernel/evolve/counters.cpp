#include "evolve/counters.hpp"

#include <algorithm>
#include <bit>

#include "bits/bit_count.hpp"
#include "choice/geometry.hpp"
#include "evolve/population_log.hpp"

namespace simdlife::detail {
namespace {

// A count in a group has this many binary digits.
constexpr std::size_t count_digits = 16;

// Tallies that are transposed together, so that a board gets whole cache lines of counts.
constexpr std::size_t tallies_together = 32;

// Nanoseconds to tally one vector, and to write one count.
constexpr double tally_cost = 0.5;
constexpr double count_cost = 1;

Load packed_load(const Series& series) { return {series.rows, series.cols, Cells::bits}; }

// For a full group.
Cost cost_of_a_group(const Setup& setup, const Series& series) {
  const std::size_t boards = 8 * setup.backend.kernels->vector_bytes;
  return cost_of(Method::groups, setup,
                 {.rows = series.rows, .cols = series.cols, .boards = boards});
}

double cost_in_panels(const Setup& setup, const Series& series) {
  const Load load = packed_load(series);
  return cost_of(best_for_panels(setup, load), setup, load).total(series.generations());
}

double cost_in_strides(const Setup& setup, const Series& series) {
  const Load load = packed_load(series);
  return static_cast<double>(series.count - 1) *
         cost_of(best_method(setup, load, series.every), setup, load).total(series.every);
}

// A small board fills so little of a panel that its tally costs more than a call for each count.
bool counts_in_panels(const Setup& setup, const Series& series) {
  if (series.generations() == 0) return false;
  const Method whole = best_method(setup, packed_load(series), series.generations());
  return (whole == Method::panels || whole == Method::folded) &&
         cost_in_panels(setup, series) <= cost_in_strides(setup, series);
}

}  // namespace

BoardCounter::BoardCounter(const Setup& setup, const Series& series)
    : setup_(setup), series_(series) {
  if (!counts_in_panels(setup, series)) {
    strider_.emplace(setup, series.rows, series.cols, series.every);
    before_ = Buffer(series.changes ? series.rows : 0, word_bytes(series.cols));
    return;
  }
  board_ = PackedBoard(series.rows, series.cols);
  Plan plan(setup, series.rows, series.cols, series.generations(),
            series.rows * word_bytes(series.cols));
  plan.compares = series.changes;
  threads_ = plan.threads;
  panels_ = make_bit_engine(setup, plan);
}

double BoardCounter::cost(const Setup& setup, const Series& series) {
  return (counts_in_panels(setup, series) ? cost_in_panels : cost_in_strides)(setup, series);
}

bool BoardCounter::run(ConstBoardView start, std::uint64_t* counts, const Options& options) {
  if (strider_) {
    Reporter reporter(options, series_.count,
                      static_cast<double>(series_.rows * series_.cols) *
                          std::max(1.0, static_cast<double>(series_.every)));
    std::uint8_t* const before = series_.changes ? before_.data() : nullptr;
    // A tally pays only for some tens of vectors.
    const Kernels& counter = kernels_that_fit(
        setup_.backend, series_.rows * word_bytes(series_.cols) / 32 + narrowest_vector);
    strider_->load(start.data(), start.stride());
    for (std::size_t i = 0; i < series_.count; ++i) {
      if (i != 0 && !strider_->advance(reporter.within_step)) return false;
      counts[i] = count_in_rows(counter, bits_of(strider_->board()), before);
      if (!reporter.steps_done()) return false;
    }
    return true;
  }
  board_.copy_from(start, 0, setup_.backend.backend);
  counts[0] = count_in_rows(*setup_.backend.kernels, bits_of(board_));
  std::fill_n(counts + 1, series_.count - 1, 0);
  Progress progress(series_.generations(), options);
  PopulationLog log({counts, series_.count}, series_.every, progress);
  Party party(threads_);
  panels_->run(bits_of(board_), progress, party, &log);
  return progress.left() == 0;
}

GroupCounter::GroupCounter(const Setup& setup, const Series& series, BatchView batch,
                           std::span<const Rule> rules)
    : kernels_(*setup.backend.kernels),
      series_(series),
      group_(setup, batch, rules,
             series.changes
                 ? std::clamp<std::size_t>(
                       counted_part_bytes / (series.cols * kernels_.vector_bytes), 1, series.rows)
                 : 1),
      digits_(tallies_together, count_digits * kernels_.vector_bytes),
      numbers_(8 * kernels_.vector_bytes, tallies_together * count_digits / 8) {}

bool GroupCounter::takes(const Setup& setup, const Series& series) {
  return (series.rows * series.cols) >> count_digits == 0 &&
         can_run(Method::groups, setup, {.rows = series.rows, .cols = series.cols, .boards = 2});
}

double GroupCounter::cost(const Setup& setup, const Series& series) {
  const double counting = tally_cost * static_cast<double>(series.rows * series.cols) +
                          count_cost * static_cast<double>(8 * setup.backend.kernels->vector_bytes);
  return cost_of_a_group(setup, series).total(series.generations()) +
         counting * static_cast<double>(series.count);
}

bool GroupCounter::run(const Setup& setup, bool mixed, std::span<const std::size_t> boards,
                       std::uint64_t* counts, const Options& options) {
  group_.take_rule(setup, mixed);
  group_.load(boards);
  const std::size_t cells = series_.rows * series_.cols;
  const std::size_t digits =
      std::max(static_cast<std::size_t>(std::bit_width(cells)), fewest_digits);
  const double each = cost_of_a_group(setup, series_).each_generation;
  Progress progress(series_.generations(), options);
  std::int64_t stretch = progress.next_stretch(each);
  std::int64_t unreported = 0;
  for (std::size_t i = 0; i < series_.count; ++i) {
    const std::size_t place = i % tallies_together;
    Tally tally{nullptr, 0, 1, cells, digits_.row(place).data(), digits};
    for (std::int64_t left = i == 0 ? 0 : series_.every; left > 0; --left) {
      series_.changes ? group_.advance_and_compare(tally) : group_.advance();
      if (++unreported < stretch) continue;
      progress.advance(unreported);
      if (!progress.running() && progress.left() != 0) return false;
      unreported = 0;
      stretch = progress.next_stretch(each);
    }
    tally.first = group_.first_cell();
    if (!series_.changes) kernels_.bits().tally(tally);
    if (place + 1 == tallies_together || i + 1 == series_.count) {
      write_counts(boards, place + 1, counts + (i - place));
    }
  }
  return true;
}

void GroupCounter::write_counts(std::span<const std::size_t> boards, std::size_t tallies,
                                std::uint64_t* counts) const {
  kernels_.bits().to_rows({numbers_.data(), numbers_.cols(), 64 * numbers_.cols(), digits_.data(),
                           kernels_.vector_bytes, tallies * count_digits});
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const std::uint8_t* from = numbers_.row(i).data();
    std::uint64_t* to = counts + boards[i] * series_.count;
    for (std::size_t k = 0; k < tallies; ++k) {
      to[k] = std::uint64_t{from[2 * k]} | std::uint64_t{from[2 * k + 1]} << 8;
    }
  }
}

}  // namespace simdlife::detail
