// Many generations on rows of packed bits, in place, through tiles.
#pragma once

#include <memory>

#include "board/bit_rows.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "evolve/plan.hpp"

namespace simdlife::detail {

/// Has all the memory that it will need.
class BitEngine {
 public:
  virtual ~BitEngine() = default;

  /// Runs a board and a team of the plan's sizes until `progress` ends. Throws only what that
  /// throws, and then leaves the board at a whole generation.
  virtual void run(BitRows board, Progress& progress, Team& team) = 0;
};

std::unique_ptr<BitEngine> make_resident_engine(const Setup& setup, const Plan& plan);
std::unique_ptr<BitEngine> make_blocked_engine(const Setup& setup, const Plan& plan);

inline std::unique_ptr<BitEngine> make_bit_engine(const Setup& setup, const Plan& plan) {
  return plan.resident ? make_resident_engine(setup, plan) : make_blocked_engine(setup, plan);
}

}  // namespace simdlife::detail
