// What a driver may ask of an ISA's object. Vector code must call no inline function of this
// header: it would be compiled for every ISA, and the linker would keep just one of the copies.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vector/compiler.hpp"

namespace simdlife::detail {

/// Bit n of each stands for n neighbours.
struct RuleMasks {
  unsigned birth;
  unsigned survival;
  /// Unless it is null, a table of 64 bytes in their place. Only the kernels on bytes and ints take
  /// one. A block's entry is the bit that its live cells add up to:
  ///
  ///      8  128  1
  ///     16   64  2
  ///     32  256  4
  const std::uint8_t* lookup = nullptr;
};

/// Any table, as the Life-like rule nearest to it and the arrangements that are exceptions to that.
struct TableCircuit {
  /// The exceptions for one state of the cell and one count.
  struct Case {
    unsigned neighbours;
    std::size_t orbits;  ///< Whole classes of arrangements.
    std::size_t terms;   ///< Single ones.
    /// All ones for each bit that is 0 in the cell, and in the three low digits of the total.
    std::uint64_t opposite[4];
  };

  RuleMasks nearest;
  std::size_t case_count;
  Case cases[14];
  /// For each case in turn, the numbers of its orbits, and the `named_places` of each term. At
  /// most half of the arrangements are exceptions.
  std::uint8_t list[744];
  std::size_t cost;  ///< Of the exceptions, in about the time of a load.
  std::uint8_t lookup[64];
};

/// Where a TableCircuit's nine inputs lie, in reading order. Each is some vectors one after
/// another.
struct Block {
  const std::uint8_t* cells[9];
};

/// Past this cost, a lookup is quicker where there are shuffles.
inline constexpr std::size_t dearest_exceptions = 80;

/// The most vectors in a line under a TableCircuit.
inline constexpr std::size_t longest_table_line = 160;

/// For Life-like rules. It is static, so each ISA has its own.
[[maybe_unused]] static constexpr bool same_rule(RuleMasks a, RuleMasks b) {
  return a.birth == b.birth && a.survival == b.survival;
}

/// The rules that have circuits of their own in a LineSweep and a PlaneSweep.
inline constexpr RuleMasks conways_life{0b1000, 0b1100};
inline constexpr RuleMasks high_life{0b1001000, 0b1100};
inline constexpr RuleMasks day_and_night{0b111001000, 0b111011000};

/// What lies beyond a pair of sides, as in simdlife::Edge.
enum class Beyond : std::uint8_t { dead, wrap, alive, mirror };

/// Consecutive rows of bytes to advance. `cols` is at least a vector, except for scalar_kernels.
struct ByteSweep {
  std::uint8_t* cells;
  std::size_t rows;
  std::size_t cols;
  std::size_t stride;
  const std::uint8_t* above;  ///< The row before the first, only read; null if it is outside.
  const std::uint8_t* below;  ///< The same after the last.
  Beyond sides;               ///< `Kernels::narrow` takes only `dead` and `wrap`.
  bool live_outside;          ///< Is a null row alive? Only a sweep of one row heeds it.
  RuleMasks rule;
  std::size_t band_rows = 6;  ///< The tallest band to use.
  /// For `Kernels::narrow`: unless it is 0, eight times this many boards lie one after another,
  /// each of at least a vector of cells and at most `largest_stacked_board`.
  std::size_t eights = 0;
  /// Unless it is 0, there are just eight of those boards, this many bytes apart, and `eights`
  /// generations of each are written after it, one after another.
  std::size_t frames_apart = 0;
};

/// `Kernels::narrow` takes a sweep with no gaps, up to this wide, if each of its eight slabs starts
/// at least a vector after the one before. `above` and `below` may be rows of the sweep itself.
inline constexpr std::size_t widest_narrow_board = 256;
inline constexpr std::size_t largest_stacked_board = 2304;

/// The same for rows of `int` that lie anywhere.
struct IntSweep {
  int* (*row)(void* board, std::size_t index);
  void* board;
  std::size_t first_row;
  std::size_t rows;
  std::size_t cols;
  const int* above;
  const int* below;
  Beyond sides;
  bool live_outside;
  RuleMasks rule;
  static constexpr std::size_t band_rows = 6;
};

template <class Sweep, class Cell>
struct CellKernels {
  void (*step)(const Sweep&);
  void (*mark)(const Sweep&);
  void (*shift)(Cell* row, std::size_t cols);
};

/// What lies before a line's first vector and after its last.
enum class LineEnds {
  dead,          ///< Nothing.
  wrap,          ///< The other end.
  stack,         ///< The other end, one bit further on in each lane; nothing beyond bits 0 and 63.
  ring,          ///< The same, but bit 63 meets bit 0.
  walls,         ///< As `LineSweep::walls` says.
  walled_stack,  ///< A stack, with those beyond bits 0 and 63.
  cornered,      ///< A stack, with `LineSweep::corners` there.
};

/// One bit of every lane, in one vector of a line.
struct LineBit {
  std::size_t vector;
  int bit;
};

/// One generation of `count` lines, each `height` vectors long, in which every bit is a cell and
/// its neighbours are the same bit of the vectors round it. The result for line n + 1 is written
/// over line n, unless there is a `lag`. The sweep reads `count + 2` lines.
struct LineSweep {
  std::uint8_t* first;
  std::ptrdiff_t step;  ///< Bytes from one line to the next, either way.
  std::size_t count;
  std::size_t height;
  LineEnds ends;
  RuleMasks rule;
  /// In each new line: with 1, `ghost[0]` is cleared; with 2, each is copied from its `source`;
  /// with 3, each is as `walls` says.
  int ghosts;
  LineBit ghost[2];
  LineBit source[2];
  /// Unless it is null, a rule for each bit, in place of `rule`: a vector for each bit of a birth
  /// mask, and then for each of a survival mask.
  const std::uint8_t* rules = nullptr;
  /// Unless it is null, this in place of `rule`. It may have no symmetry, so it must know which way
  /// the board lies: x and y grow with the addresses of lines and vectors, or of vectors and lines.
  const TableCircuit* circuit = nullptr;
  bool lines_are_columns = false;
  Beyond walls = Beyond::dead;
  /// For each line that is read, a vector of the cells beyond its ends. They go the way of `step`.
  const std::uint8_t* corners = nullptr;
  std::ptrdiff_t lag =
      0;  ///< Each result lands this many bytes further back, which spares the old.
};

/// Ghost lines: copies of a panel's last `bytes` before its start, one lane further on, and of its
/// first after its end, one lane back. The lane that comes in is the one that left, or else 0.
struct LineSlide {
  std::uint8_t* start;
  std::uint8_t* end;
  std::size_t bytes;
  bool wrap;
};

/// For each bit of a vector, in how many vectors of `count` lines it is set, as binary digits.
struct Tally {
  const std::uint8_t* first;
  std::size_t step;
  std::size_t count;
  std::size_t height;
  std::uint8_t* digits;     ///< Receives a vector for each, the lowest first.
  std::size_t digit_count;  ///< Enough for all that is counted, and at least `fewest_digits`.
  /// Unless it is null, what is counted is where the lines differ from those here.
  std::uint8_t* before = nullptr;
  bool goes_on = false;   ///< Does it add to what the digits hold?
  bool replaces = false;  ///< Are the lines copied over those before?
};

inline constexpr std::size_t fewest_digits = 6;

/// Rows of packed bits, 64 for each lane, and vectors in which those rows are the lanes' bits.
/// Up to 7 bytes after a row are read or overwritten: they must be spare, or the next lane's.
struct Transposition {
  std::uint8_t* rows;
  std::size_t row_step;
  std::size_t lane_step;
  std::uint8_t* vectors;
  std::size_t vector_step;
  std::size_t count;  ///< Bits in a row, and so the number of vectors.
};

/// Rows of bytes, and the same as packed rows of whole 64-bit words whose spare bits are 0.
/// `cols` is at least a vector, except for scalar_kernels.
struct Packing {
  std::uint8_t* cells;
  std::size_t rows;
  std::size_t cols;
  std::size_t stride;
  std::uint8_t* bits;
  std::size_t bit_stride;
  /// Unless it is 0, half of each row this many bytes on is prefetched: the left half in packing,
  /// and the right in unpacking.
  std::size_t ahead = 0;
};

/// 64 boards of bytes, and for each cell a word in which bit n is board n. There is at least a
/// vector of cells.
struct Slicing {
  std::uint8_t* const* boards;
  std::size_t cells;
  std::uint8_t* words;
  std::size_t word_step;
  std::uintptr_t ahead;  ///< Half as many bytes as the boards have are prefetched from here on.
};

/// One generation of `count` packed rows, in place. Each is whole 64-bit words, at least a vector
/// of them, and its spare bits are 0.
struct RowSweep {
  std::uint8_t* first;
  std::size_t count;
  std::size_t cols;
  std::size_t stride;
  const std::uint8_t* above;  ///< Null to go on from where the last sweep with these sums ended.
  std::uint8_t* below;        ///< The row after the last, only read.
  std::uint8_t* sums;         ///< Scratch: four times a row's bytes, rounded up to a vector.
  std::size_t ahead;          ///< How many bytes ahead to prefetch; 0 for not at all.
  bool wrap;
  RuleMasks rule;
};

/// A sweep is fastest on a multiple of this many rows.
inline constexpr std::size_t row_band = 4;

/// Generations of a board of packed rows, as in Packing but with no gaps. It has up to four words
/// in a row, and `small_board_bytes` in all.
struct SmallRun {
  std::uint8_t* bits;
  std::size_t rows;
  std::size_t cols;
  std::int64_t generations;
  RuleMasks rule;
  bool wrap;
};

inline constexpr std::size_t small_board_bytes = 8192;

/// One generation of such a board, if it is at least a vector and `fits_flat`.
struct FlatStep {
  std::uint8_t* bits;
  std::size_t rows;
  std::size_t cols;
  RuleMasks rule;
  bool wrap;
};

/// Rows of four words fill an AVX2 vector, and a RowSweep is then as fast.
inline constexpr std::size_t widest_flat_words = 3;
/// With this many, the board and its three lines of scratch still fit a level 1 cache of 32 KiB.
inline constexpr std::size_t most_flat_rows = 256;

/// Rows of bytes, and their pixels.
struct Painting {
  const std::uint8_t* cells;
  std::size_t rows;
  std::size_t cols;
  std::size_t stride;
  std::uint32_t* pixels;
  std::size_t pitch;
  const std::uint32_t* palette;  ///< For every byte.
  std::size_t colours;           ///< After so many, all are like the last.
};

/// Packed bits are lowest first: cell n is bit n % 8 of byte n / 8.
struct BitKernels {
  /// Each may work in place, with `bits == cells`. `pack` clears the last byte's spare bits.
  void (*pack)(const std::uint8_t* cells, std::uint8_t* bits, std::size_t count);
  void (*unpack)(const std::uint8_t* bits, std::uint8_t* cells, std::size_t count);
  /// Reverses the bits of each byte, in place or not.
  void (*reverse)(const std::uint8_t* from, std::uint8_t* to, std::size_t bytes);
  void (*to_vectors)(const Transposition&);
  void (*to_rows)(const Transposition&);
  void (*sweep)(const LineSweep&);
  void (*pack_rows)(const Packing&);
  void (*unpack_rows)(const Packing&);
  void (*sweep_rows)(const RowSweep&);
  void (*slice)(const Slicing&);
  void (*unslice)(const Slicing&);
  void (*slide)(const LineSlide&);
  /// For at least a vector of rows that are one word each, with no gaps. `sums` needs a word.
  void (*sweep_column)(const RowSweep&);
  void (*small)(const SmallRun&);
  void (*flat)(const FlatStep&);
  void (*tally)(const Tally&);
  void (*paint)(const Painting&);
  /// For the kernels themselves: see exceptions.hpp.
  void (*find_exceptions)(const TableCircuit&, const Block&, std::size_t, std::size_t,
                          std::uint8_t*);
};

using IntKernels = CellKernels<IntSweep, int>;
struct PlaneKernels;

// Each has a header in isa/. Only those that the build has are defined.
#define SIMDLIFE_EACH_ISA(X) X(scalar) X(sse2) X(avx2) X(avx512) X(neon) X(neon_sha3) X(wasm)

#define SIMDLIFE_ENUMERATE(isa) isa##_number,
enum IsaNumber { SIMDLIFE_EACH_ISA(SIMDLIFE_ENUMERATE) isa_count };

template <class Job>
struct ByIsa {
  const Job* of[isa_count];
};

/// An ISA's jobs are objects of their own. As nothing but these tables names those of ints, bits
/// and the plane, a program that only steps bytes links none of them.
extern ByIsa<IntKernels> int_kernels;
extern ByIsa<BitKernels> bit_kernels;
extern ByIsa<PlaneKernels> plane_kernels;

struct StateKernels;

struct Kernels {
  IsaNumber isa;
  std::size_t vector_bytes;
  bool shuffles;  ///< Without them, a lookup takes a byte at a time.
  CellKernels<ByteSweep, std::uint8_t> bytes;
  void (*narrow)(const ByteSweep&);
  /// Word n is the complement of SplitMix64's output for `state + n * step`.
  void (*half_soup)(std::uint64_t state, std::uint64_t step, std::uint8_t* to, std::size_t vectors);
  const StateKernels& states;

  [[nodiscard]] const IntKernels& ints() const { return *int_kernels.of[isa]; }
  [[nodiscard]] const BitKernels& bits() const { return *bit_kernels.of[isa]; }
  [[nodiscard]] const PlaneKernels& plane() const { return *plane_kernels.of[isa]; }
};

#define SIMDLIFE_DECLARE(isa)         \
  extern const Kernels isa##_kernels; \
  extern const IntKernels isa##_ints; \
  extern const BitKernels isa##_bits; \
  extern const PlaneKernels isa##_plane;
SIMDLIFE_EACH_ISA(SIMDLIFE_DECLARE)

// Vector code is compiled once for each ISA, whose name is in SIMDLIFE_ISA. There
// SIMDLIFE_OWN(bits) is `avx2_bits`, or the like.
#define SIMDLIFE_JOIN(isa, part) isa##_##part
#define SIMDLIFE_PART(isa, part) SIMDLIFE_JOIN(isa, part)
#define SIMDLIFE_OWN(part) SIMDLIFE_PART(SIMDLIFE_ISA, part)

}  // namespace simdlife::detail
