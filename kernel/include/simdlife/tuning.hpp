#pragma once

#include <cstddef>

namespace simdlife {

class Tuning;

namespace detail {

struct Knobs {
  std::size_t band_rows = 6;
  std::size_t tile_kib = 2048;
  std::size_t time_depth = 128;
  std::size_t wave_depth = 4;
  std::size_t wave_from_kib = 768;
  std::size_t strip_kib = 16;
  std::size_t bits_from = 8;
  std::size_t thread_cells = 4 << 20;
};

const Knobs& knobs_of(const Tuning* tuning);

}  // namespace detail

/// The choices that differ between CPUs. They never change a result.
class Tuning {
 public:
  explicit Tuning(const detail::Knobs& knobs) : knobs_(knobs) {}

 private:
  friend const detail::Knobs& detail::knobs_of(const Tuning* tuning);

  detail::Knobs knobs_;
};

}  // namespace simdlife
