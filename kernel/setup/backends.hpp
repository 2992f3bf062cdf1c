// The table of back ends, which drives dispatch, the tests and the benchmarks.
#pragma once

#include <simdlife/backend.hpp>

#include "setup/knobs.hpp"
#include "vector/kernels.hpp"

namespace simdlife::detail {

struct BackendEntry {
  Backend backend;
  const Kernels* kernels;
  bool (*runs)();
  bool (*preferred)();  ///< May `automatic` take it, given that it runs?
};

/// The entry of chosen_backend(requested). The entries before it are narrower and run too, down to
/// the first, `scalar`.
const BackendEntry& backend_entry(Backend requested, const Tuning* tuning = nullptr);

/// What `automatic` is if neither the environment nor a profile names one. It reads neither.
const BackendEntry& widest_entry();

/// `to_string(backend)`, in static storage.
const char* backend_name(Backend backend) noexcept;

/// The widest kernels up to `widest` whose vectors fit in a row of `row_bytes`.
inline const Kernels& kernels_that_fit(const BackendEntry& widest, std::size_t row_bytes) {
  const BackendEntry* entry = &widest;
  while (entry->backend != Backend::scalar && entry->kernels->vector_bytes > row_bytes) --entry;
  return *entry->kernels;
}

}  // namespace simdlife::detail
