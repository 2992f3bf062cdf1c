// What a profile holds. The tables here drive reading, writing, tuning and the tests.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include <simdlife/backend.hpp>

namespace simdlife {
class Tuning;
}

namespace simdlife::detail {

/// The ways to run boards. `can_run` says what each takes.
enum class Method : std::uint8_t {
  automatic,
  bands,   ///< Steps on bytes, six rows at a time.
  decks,   ///< Steps on bytes, with eight slabs of a narrow board in the bits of each byte.
  flat,    ///< Steps on a small packed board, as one string of words.
  small,   ///< A slab of packed rows in each lane, for all the generations.
  rows,    ///< Sweeps along packed rows as they lie.
  panels,  ///< Sweeps along transposed panels.
  folded,  ///< The same, with a wide, low board cut into a band of columns for each bit.
  eights,  ///< Steps on a batch, with eight boards in the bits of each byte.
  groups,  ///< Sweeps on a batch, with a board in each bit of a vector.
};

inline constexpr std::array<std::string_view, 10> method_names{
    "automatic", "bands", "decks", "flat", "small", "rows", "panels", "folded", "eights", "groups"};

/// The pieces of work that the methods are made of, in the order of `prices`.
enum class Work {
  call,
  sweep,
  band,
  band_vector,
  deck_vector,
  column_vector,
  flat_vector,
  small_word,
  small_column,
  small_vector,
  row,
  row_vector,
  line,
  line_vector,
  switched_gates,
  lookup,
  exception,
  pack_row,
  pack_vector,
  panel_row,
  transpose,
  slice_vector,
  far_line,
};

struct Price {
  std::string_view name;
  std::size_t picoseconds;
  std::string_view unit;
};

/// A vector costs the same whatever its width. These are what `tune` measures on a Zen 3.
inline constexpr std::array prices{
    Price{"call_ps", 47000, "starting a method"},
    Price{"sweep_ps", 20000, "starting a sweep over a board"},
    Price{"band_ps", 7700, "starting a band of bytes"},
    Price{"band_vector_ps", 7000, "a band, a vector wide"},
    Price{"deck_vector_ps", 9400, "a vector of eight slabs or boards"},
    Price{"column_vector_ps", 3000, "a vector of packed rows of one word"},
    Price{"flat_vector_ps", 3400, "the same, of two or three"},
    Price{"small_word_ps", 750, "a word into its lane and back"},
    Price{"small_column_ps", 3100, "the ends of a column of those"},
    Price{"small_vector_ps", 2100, "a vector of those"},
    Price{"row_ps", 1650, "the ends of a packed row"},
    Price{"row_vector_ps", 2200, "a vector of a packed row"},
    Price{"line_ps", 3400, "the ends of a line of a panel or a group"},
    Price{"line_vector_ps", 1100, "a vector of a line"},
    Price{"switched_gates_ps", 2200, "more for a vector, if the rule has no circuit"},
    Price{"lookup_ps", 1900, "a vector of bytes through a rule's table"},
    Price{"exception_ps", 370, "a load for a table's exceptions"},
    Price{"pack_row_ps", 2300, "starting to pack and unpack a row"},
    Price{"pack_vector_ps", 1200, "a vector of bytes to bits and back"},
    Price{"panel_row_ps", 5500, "a row into a panel and back"},
    Price{"transpose_ps", 12600, "a vector into a panel and back"},
    Price{"slice_vector_ps", 1050, "a vector of bytes into a group and back"},
    Price{"far_line_ps", 380, "64 bytes from beyond the L2 cache and back"},
};
static_assert(prices.size() == static_cast<std::size_t>(Work::far_line) + 1);

inline constexpr std::size_t highest_price = 100'000'000;

struct Knobs {
  std::size_t band_rows = 6;
  std::size_t tile_kib = 2048;
  std::size_t time_depth = 128;
  std::size_t wave_depth = 4;
  std::size_t wave_from_kib = 1024;
  std::size_t strip_kib = 16;
  std::size_t thread_cells = 4 << 20;
  Backend backend = Backend::automatic;
  Method method = Method::automatic;
  std::array<std::size_t, prices.size()> picoseconds = [] {
    std::array<std::size_t, prices.size()> usual{};
    for (std::size_t i = 0; i < usual.size(); ++i) usual[i] = prices[i].picoseconds;
    return usual;
  }();

  friend bool operator==(const Knobs&, const Knobs&) = default;
};

/// A profile's knobs, and a number that no other profile of the process has had.
struct Profile : Knobs {
  std::uint64_t serial;
};

/// That of `tuning`, or for null the process's.
const Profile& knobs_of(const Tuning* tuning);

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
            "the largest panel of bits"},
    Setting{"time_depth", &Knobs::time_depth, 1, 256, Setting::Steps::one,
            "the most generations in a pass"},
    Setting{"wave_from_kib", &Knobs::wave_from_kib, 1, 8192, Setting::Steps::doubling,
            "larger panels and boards are walked in waves"},
    Setting{"wave_depth", &Knobs::wave_depth, 1, 16, Setting::Steps::one, "generations in a wave"},
    Setting{"strip_kib", &Knobs::strip_kib, 1, 256, Setting::Steps::doubling,
            "how far a wave moves at a time"},
    Setting{"thread_cells", &Knobs::thread_cells, 1, 1 << 30, Setting::Steps::doubling,
            "cells of a step that pay for a thread"},
};

}  // namespace simdlife::detail
