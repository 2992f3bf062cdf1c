// One run of a batch: its boards are dealt to threads, and each goes alone or in a group.
#pragma once

#include "evolve/group.hpp"

namespace simdlife::detail {

struct BatchJob {
  BatchView batch;
  Counts counts;
  std::span<const Rule> rules;
  std::int64_t mean;
  std::int64_t longest;
  Method method = Method::automatic;  ///< For all the boards, if it is chosen already.
};

/// Takes all its memory before it writes a cell.
void run_job(const Setup& setup, const BatchJob& job);

}  // namespace simdlife::detail
