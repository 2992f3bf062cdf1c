// Not part of the interface.
#pragma once

#include <cstddef>

#include <simdlife/backend.hpp>

namespace simdlife {

class Tuning;

namespace detail {

/// What a profile holds. core/settings.hpp says what each is, and what values it may have.
struct Knobs {
  std::size_t band_rows = 6;
  std::size_t tile_kib = 2048;
  std::size_t time_depth = 128;
  std::size_t wave_depth = 4;
  std::size_t wave_from_kib = 1024;
  std::size_t strip_kib = 16;
  std::size_t bits_from = 4;
  std::size_t thread_cells = 4 << 20;
  Backend backend = Backend::automatic;

  friend bool operator==(const Knobs&, const Knobs&) = default;
};

/// Those of `tuning`, or for null of the process's profile.
const Knobs& knobs_of(const Tuning* tuning);

}  // namespace detail
}  // namespace simdlife
