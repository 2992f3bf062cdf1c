// What takes a board from one frame of its history to the next.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "evolve/board_engine.hpp"

namespace simdlife::detail {

/// A packed board that goes on by the same count again and again.
class Strider {
 public:
  Strider(const Setup& setup, std::size_t rows, std::size_t cols, std::int64_t every)
      : every_(every),
        board_(rows, cols),
        converter_(kernels_that_fit(setup.backend, cols).bits()),
        load_{rows, cols, Cells::bits},
        engine_(setup, load_, best_method(setup, load_, every), std::max<std::int64_t>(every, 1)) {}

  [[nodiscard]] const PackedBoard& board() const { return board_; }

  void load(const std::uint8_t* cells, std::size_t stride) {
    converter_.pack_rows(packing(const_cast<std::uint8_t*>(cells), stride));
  }
  void store(std::uint8_t* cells) { converter_.unpack_rows(packing(cells, board_.cols())); }

  /// `options` is for its `on_progress`. Returns false if that stopped it.
  bool advance(const Options& options) {
    Progress progress(every_, options);
    engine_.run(board_, progress);
    return progress.left() == 0;
  }

 private:
  Packing packing(std::uint8_t* cells, std::size_t stride) {
    const BitRows bits = bits_of(board_);
    return {cells, bits.rows, bits.cols, stride, bits.data, bits.stride};
  }

  std::int64_t every_;
  PackedBoard board_;
  const BitKernels& converter_;
  Load load_;
  BoardEngine engine_;
};

/// Tells `on_progress` of many short steps only now and then, and of a long one while it runs.
class Reporter {
 public:
  Reporter(const Options& options, std::size_t steps, double updates_a_step)
      : report_(options.on_progress),
        steps_(static_cast<double>(steps)),
        between_(static_cast<std::size_t>(updates_between / (updates_a_step + 2048))) {
    if (!report_ || between_ != 0) return;
    within_step.on_progress = [this](double part) {
      return report_((static_cast<double>(done_) + part) / steps_);
    };
  }

  /// Returns false if the work is to stop.
  bool steps_done(std::size_t count = 1) {
    done_ += count;
    since_ += count;
    if (!report_ || (since_ <= between_ && static_cast<double>(done_) != steps_)) return true;
    since_ = 0;
    return report_(static_cast<double>(done_) / steps_);
  }

  Options within_step;

 private:
  static constexpr double updates_between = 2e8;

  const std::function<bool(double)>& report_;
  double steps_;
  std::size_t between_;
  std::size_t done_ = 0;
  std::size_t since_ = 0;
};

}  // namespace simdlife::detail
