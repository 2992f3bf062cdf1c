// The numeric settings of a profile. This table drives reading, writing and the tests.
#pragma once

#include <array>
#include <bit>
#include <string_view>

#include <simdlife/detail/knobs.hpp>

namespace simdlife::detail {

struct Setting {
  enum class Steps { one, two, doubling };

  std::string_view name;
  std::size_t Knobs::*knob;
  std::size_t least;
  std::size_t most;
  Steps steps;
  std::string_view meaning;

  [[nodiscard]] constexpr bool allows(std::size_t value) const {
    if (value < least || value > most) return false;
    return steps == Steps::one ||
           (steps == Steps::two ? value % 2 == 0 : std::has_single_bit(value));
  }
};

inline constexpr std::array settings{
    Setting{"band_rows", &Knobs::band_rows, 2, 6, Setting::Steps::two,
            "rows that step takes at once"},
    Setting{"tile_kib", &Knobs::tile_kib, 1, 4096, Setting::Steps::doubling,
            "the largest tile of bits"},
    Setting{"time_depth", &Knobs::time_depth, 1, 256, Setting::Steps::one,
            "the most generations in a pass"},
    Setting{"wave_from_kib", &Knobs::wave_from_kib, 1, 8192, Setting::Steps::doubling,
            "larger tiles and boards are walked in waves"},
    Setting{"wave_depth", &Knobs::wave_depth, 1, 16, Setting::Steps::one, "generations in a wave"},
    Setting{"strip_kib", &Knobs::strip_kib, 1, 256, Setting::Steps::doubling,
            "how far a wave moves at a time"},
    Setting{"bits_from", &Knobs::bits_from, 0, 64, Setting::Steps::one,
            "the cost of packing bytes; more favours step"},
    Setting{"thread_cells", &Knobs::thread_cells, 1, 1 << 30, Setting::Steps::doubling,
            "cells of a step that pay for a thread"},
};

}  // namespace simdlife::detail
