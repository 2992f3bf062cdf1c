// Many generations on rows of packed bits, in place, through panels.
#pragma once

#include <memory>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "board/bit_rows.hpp"
#include "evolve/plan.hpp"

namespace simdlife::detail {

class PopulationLog;

/// Has all the memory that it will need.
class BitEngine {
 public:
  virtual ~BitEngine() = default;

  /// Runs a board and a party of the plan's sizes until `progress` ends. Throws only what that
  /// throws, and then leaves the board at a whole generation. The panels advance through `log`, if
  /// there is one.
  virtual void run(BitRows board, Progress& progress, Party& party, PopulationLog* log) = 0;
  void run(BitRows board, Progress& progress, Party& party) {
    run(board, progress, party, nullptr);
  }
};

std::unique_ptr<BitEngine> make_resident_engine(const Setup& setup, const Plan& plan);
std::unique_ptr<BitEngine> make_blocked_engine(const Setup& setup, const Plan& plan);

inline std::unique_ptr<BitEngine> make_bit_engine(const Setup& setup, const Plan& plan) {
  return plan.resident ? make_resident_engine(setup, plan) : make_blocked_engine(setup, plan);
}

}  // namespace simdlife::detail
