// Small boards of a batch that run together, with each bit of a vector a different board.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include <simdlife/evolve.hpp>

#include "setup/setup.hpp"

namespace simdlife::detail {

/// One count for all boards, or one for each.
struct Counts {
  std::span<const std::int64_t> each;
  std::int64_t all = 0;

  std::int64_t operator[](std::size_t board) const { return each.empty() ? all : each[board]; }

  /// Throws std::invalid_argument if any is negative.
  [[nodiscard]] std::int64_t longest() const {
    check_generations(all);
    for (const std::int64_t count : each) check_generations(count);
    return each.empty() ? all : std::ranges::max(each);
  }
};

/// As many boards as a vector has bits. A vector is one cell of them all, and a line one row.
class Group {
 public:
  /// `rules` is empty, or has one for each board. A generation takes `part` rows at a time, if it
  /// is to be compared with the one before.
  Group(const Setup& setup, BatchView batch, std::span<const Rule> rules, std::size_t part = 1)
      : batch_(batch),
        rules_(rules),
        top_bottom_(setup.edges.top_bottom),
        kernels_(setup.backend.kernels->bits()),
        vector_bytes_(setup.backend.kernels->vector_bytes),
        lines_(batch.rows() + 2 + part, batch.cols() * vector_bytes_),
        slicer_(kernels_that_fit(setup.backend, cells()).bits()),
        spare_(1, cells()),
        masks_(rules.empty() ? 0 : 18, vector_bytes_),
        part_(part),
        top_(1 + part) {
    sweep_.height = batch.cols();
    sweep_.ends = ends_for(setup.edges.left_right);
    sweep_.walls = beyond_of(setup.edges.left_right);
    take_rule(setup, !rules.empty());
  }

  /// With `mixed`, each board has its own rule, which is Life-like. If not, all have the setup's.
  void take_rule(const Setup& setup, bool mixed) {
    sweep_.rule = {setup.rule.birth, setup.rule.survival};
    circuit_ = setup.circuit();
    sweep_.circuit = circuit_.get();
    sweep_.rules = mixed ? masks_.data() : nullptr;
  }

  void load(std::span<const std::size_t> boards) {
    convert(slicer_.slice, boards, 0, boards.size());
    if (sweep_.rules != nullptr) slice_rules(boards);
  }

  /// The vectors of the other cells follow it.
  [[nodiscard]] const std::uint8_t* first_cell() const { return line(top_); }

  /// The boards are in order of their counts, and each is written back when it gets there.
  void run(std::span<const std::size_t> boards, const Counts& counts) {
    load(boards);
    std::int64_t generation = 0;
    for (std::size_t begin = 0, end = 0; begin < boards.size(); begin = end) {
      for (; generation < counts[boards[begin]]; ++generation) advance();
      while (end < boards.size() && counts[boards[end]] == generation) ++end;
      convert(slicer_.unslice, boards, begin, end);
    }
  }

  void advance() {
    begin_sweep();
    sweep_.count = batch_.rows();
    kernels_.sweep(sweep_);
  }

  /// The same, with a tally of the cells that changed. Of the job, only the digits are used.
  void advance_and_compare(Tally job) {
    begin_sweep();
    const std::ptrdiff_t moved = sweep_.lag + sweep_.step;
    for (std::size_t done = 0; done < batch_.rows(); done += part_) {
      if (done != 0) sweep_.first += moved;
      sweep_.count = std::min(part_, batch_.rows() - done);
      kernels_.sweep(sweep_);
      std::uint8_t* first = line(top_ + (moved > 0 ? done : batch_.rows() - done - sweep_.count));
      kernels_.tally({first, 0, 1, sweep_.count * batch_.cols(), job.digits, job.digit_count,
                      first + moved, done != 0});
    }
  }

 private:
  // A sweep lands some lines back, so they go down and up by turns.
  void begin_sweep() {
    std::uint8_t* above = line(top_ - 1);
    std::uint8_t* below = line(top_ + batch_.rows());
    const auto rows = static_cast<std::int64_t>(batch_.rows());
    for (const auto& [ghost, row] : {std::pair{above, std::int64_t{-1}}, {below, rows}}) {
      if (const auto origin = origin_along(top_bottom_, rows, row)) {
        std::memcpy(ghost, line(top_ + static_cast<std::size_t>(*origin)), lines_.cols());
      } else {
        std::memset(ghost, top_bottom_ == Edge::alive ? 0xff : 0, lines_.cols());
      }
    }
    const bool down = top_ != 1;
    sweep_.first = down ? above : below;
    sweep_.step = static_cast<std::ptrdiff_t>(lines_.cols()) * (down ? 1 : -1);
    sweep_.lag = sweep_.step * static_cast<std::ptrdiff_t>(part_ - 1);
    top_ = down ? 1 : 1 + part_;
  }

  [[nodiscard]] std::size_t cells() const { return batch_.rows() * batch_.cols(); }
  [[nodiscard]] std::uint8_t* cells_of(std::size_t board) const {
    return batch_.data() + board * cells();
  }
  [[nodiscard]] std::uint8_t* line(std::size_t index) const { return lines_.row(index).data(); }

  // Boards go 64 at a time, and a spare one stands in for those that are not wanted.
  void convert(void (*kernel)(const Slicing&), std::span<const std::size_t> boards,
               std::size_t begin, std::size_t end) const {
    std::array<std::uint8_t*, 64> lane;
    for (std::size_t first = begin / 64 * 64; first < end; first += 64) {
      for (std::size_t i = first; i < first + 64; ++i) {
        lane[i - first] = i >= begin && i < end ? cells_of(boards[i]) : spare_.data();
      }
      // Slicing fetches the later half of the next 64, and unslicing the next group's earlier half.
      const std::size_t next = kernel == slicer_.slice ? 96 : boards.size();
      const auto ahead = reinterpret_cast<std::uintptr_t>(cells_of(boards[first])) + next * cells();
      kernel({lane.data(), cells(), line(top_) + first / 8, vector_bytes_, ahead});
    }
  }

  // Eight boards at a time: a multiplication gathers one bit from each byte of a word.
  void slice_rules(std::span<const std::size_t> boards) const {
    for (std::size_t first = 0; first < boards.size(); first += 8) {
      std::array<std::uint64_t, 3> bytes{};
      for (std::size_t i = 0; i < std::min<std::size_t>(8, boards.size() - first); ++i) {
        const Rule& rule = rules_[boards[first + i]];
        const std::uint64_t bits = rule.birth() | rule.survival() << 9;
        for (std::size_t k = 0; k < 3; ++k) bytes[k] |= (bits >> 8 * k & 255) << 8 * i;
      }
      for (std::size_t bit = 0; bit < 18; ++bit) {
        const std::uint64_t spread = bytes[bit / 8] >> bit % 8 & 0x0101010101010101;
        masks_.row(bit)[first / 8] = static_cast<std::uint8_t>(spread * 0x0102040810204080 >> 56);
      }
    }
  }

  BatchView batch_;
  std::span<const Rule> rules_;
  Edge top_bottom_;
  const BitKernels& kernels_;
  std::size_t vector_bytes_;
  Buffer lines_;
  const BitKernels& slicer_;
  Buffer spare_;
  Buffer masks_;
  std::size_t part_;
  std::size_t top_;
  std::shared_ptr<const TableCircuit> circuit_;
  LineSweep sweep_{};
};

}  // namespace simdlife::detail
