#include "cell_values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

#include "gil.hpp"

namespace simdlife::python {
namespace {

// The compilers' own vectors, which are SSE2's or NEON's, or else words.
using Bytes16 = std::uint8_t __attribute__((vector_size(16)));

// A look at a byte takes a small part of a cell's update, so it is seldom worth the GIL.
double cost_of_a_look(const Boards& boards) { return boards.cost() / 64; }

// Calls `visit` on all the cells, in as few stretches as can be. It goes from the last to the
// first, which leaves in the cache those that a step starts from.
template <class Visit>
void for_each_stretch(const Boards& boards, Visit visit) {
  const bool gapless = boards.is_gapless();
  for (std::size_t i = gapless ? 1 : boards.count(); i-- > 0;) {
    const BoardView board = gapless ? boards.stacked() : boards[i];
    if (board.empty()) return;
    if (board.stride() == board.cols()) {
      visit(std::span(board.data(), board.rows() * board.cols()));
    } else {
      for (std::size_t row = board.rows(); row-- > 0;) visit(board.row(row));
    }
  }
}

template <bool sifts, class Vector>
[[gnu::always_inline]] inline void add_bits(Vector& bits, const std::uint8_t* at,
                                            std::uint8_t allowed) {
  Vector cells;
  std::memcpy(&cells, at, sizeof(Vector));
  if constexpr (sifts) {
    const auto changed = static_cast<Vector>(cells ^ allowed);
    cells = changed < cells ? changed : cells;
  }
  bits |= cells;
}

// The OR of the bytes. If it `sifts`, each that is `allowed` counts as 0, and no other but 0 does.
template <bool sifts, class Vector>
[[gnu::always_inline]] inline std::uint8_t bits_by(std::span<const std::uint8_t> bytes,
                                                   std::uint8_t allowed) {
  constexpr std::size_t width = sizeof(Vector);
  const std::uint8_t* const first = bytes.data();
  std::size_t end = bytes.size();
  if (end < width) {
    std::uint8_t bits = 0;
    while (end-- > 0) add_bits<sifts>(bits, first + end, allowed);
    return bits;
  }
  Vector a{};
  Vector b{};
  Vector c{};
  Vector d{};
  add_bits<sifts>(a, first + end - width, allowed);
  end -= reinterpret_cast<std::uintptr_t>(first + end) % width;
  for (; end >= 8 * width; end -= 8 * width) {
    const std::uint8_t* const at = first + end - 8 * width;
    add_bits<sifts>(a, at + 7 * width, allowed);
    add_bits<sifts>(b, at + 6 * width, allowed);
    add_bits<sifts>(c, at + 5 * width, allowed);
    add_bits<sifts>(d, at + 4 * width, allowed);
    add_bits<sifts>(a, at + 3 * width, allowed);
    add_bits<sifts>(b, at + 2 * width, allowed);
    add_bits<sifts>(c, at + width, allowed);
    add_bits<sifts>(d, at, allowed);
  }
  for (; end >= width; end -= width) add_bits<sifts>(b, first + end - width, allowed);
  add_bits<sifts>(c, first, allowed);
  a |= b | c | d;
  std::array<std::uint64_t, width / 8> words{};
  std::memcpy(words.data(), &a, width);
  std::uint64_t word = 0;
  for (const std::uint64_t one : words) word |= one;
  word |= word >> 32U;
  word |= word >> 16U;
  return static_cast<std::uint8_t>(word | word >> 8U);
}

#ifdef __x86_64__
using Bytes32 = std::uint8_t __attribute__((vector_size(32)));

// With narrower loads than the kernel's own, the check would cost half as much as a step.
template <bool sifts>
[[gnu::target("avx2")]] std::uint8_t bits_by_avx2(std::span<const std::uint8_t> bytes,
                                                  std::uint8_t allowed) {
  return bits_by<sifts, Bytes32>(bytes, allowed);
}
#endif

template <bool sifts>
std::uint8_t bits_in(const Boards& boards, std::uint8_t allowed) {
  std::uint8_t bits = 0;
  for_each_stretch(boards, [&](std::span<const std::uint8_t> bytes) {
#ifdef __x86_64__
    if (bytes.size() >= sizeof(Bytes32) && __builtin_cpu_supports("avx2")) {
      bits |= bits_by_avx2<sifts>(bytes, allowed);
      return;
    }
#endif
    bits |= bits_by<sifts, Bytes16>(bytes, allowed);
  });
  return bits;
}

// The rows of boards that are 3 or 4 wide, counted by their colours: bit n is column n.
class Colours {
 public:
  explicit Colours(std::size_t planes) : planes_(planes) {}

  void add(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t pixels_at_once = 256;
    while (!bytes.empty() && (kinds_ <= 2 || is_opaque())) {
      const auto part = bytes.first(std::min(bytes.size(), pixels_at_once * planes_));
      bytes = bytes.subspan(part.size());
      if (std::memcmp(part.data(), part.data() + planes_, part.size() - planes_) == 0) {
        add_pixels(part, part.size() / planes_);
        continue;
      }
      for (std::size_t at = 0; at < part.size() && (kinds_ <= 2 || is_opaque()); at += planes_) {
        add_pixels(part.subspan(at), 1);
      }
    }
  }

  // Random rows soon show more than two colours, and a dead cell in the last column.
  [[nodiscard]] bool suggest_a_picture() const {
    // So many pixels that random boards, however sparse or dense, hardly ever pass for a picture.
    constexpr std::size_t least_drawn = 3;
    constexpr std::size_t least_drawn_in_one_plane = 12;
    constexpr std::size_t least_opaque = 64;
    if (kinds_ > 2) {
      std::size_t coloured = 0;
      for (unsigned colour = alpha; colour + 1 < counts_.size(); ++colour)
        coloured += counts_[colour];
      return is_opaque() && coloured >= least_opaque;
    }
    if (kinds_ < 2) return false;
    const auto one = static_cast<unsigned>(std::countr_zero(seen_));
    const auto other = static_cast<unsigned>(std::countr_zero(seen_ & (seen_ - 1)));
    return std::min(counts_[one], counts_[other]) >=
           (std::has_single_bit(one ^ other) ? least_drawn_in_one_plane : least_drawn);
  }

 private:
  static constexpr unsigned alpha = 8;

  [[nodiscard]] bool is_opaque() const { return seen_ % (1U << alpha) == 0; }

  void add_pixels(std::span<const std::uint8_t> pixel, std::size_t count) {
    unsigned colour = 0;
    for (std::size_t plane = 0; plane < planes_; ++plane) {
      colour |= pixel[plane] != 0 ? 1U << plane : 0;
    }
    if (counts_[colour] == 0) ++kinds_;
    counts_[colour] += count;
    seen_ |= 1U << colour;
  }

  std::size_t planes_;
  std::array<std::size_t, 16> counts_{};
  unsigned seen_ = 0;
  int kinds_ = 0;
};

}  // namespace

std::optional<std::uint8_t> live_value(const Boards& boards) {
  if (boards.kind() == 'b') return 1;
  const WithoutGil released(cost_of_a_look(boards));
  const std::uint8_t bits = bits_in<false>(boards, 0);
  if (bits <= 1) return 1;
  if ((boards.kind() == 'i' && bits > INT8_MAX) || bits_in<true>(boards, bits) != 0) {
    return std::nullopt;
  }
  return bits;
}

void make_ones(const Boards& boards) {
  const WithoutGil released(cost_of_a_look(boards));
  for_each_stretch(boards, [](std::span<std::uint8_t> bytes) {
    std::size_t at = 0;
    for (Bytes16 cells; at + sizeof(cells) <= bytes.size(); at += sizeof(cells)) {
      std::memcpy(&cells, &bytes[at], sizeof(cells));
      const auto ones = (cells != 0) & 1;
      std::memcpy(&bytes[at], &ones, sizeof(cells));
    }
    for (std::uint8_t& cell : bytes.subspan(at)) cell = cell != 0 ? 1 : 0;
  });
}

bool looks_like_a_picture(const Boards& boards) {
  constexpr std::size_t least_side = 4;  // pixels; less is more likely a few tiny boards
  if ((boards.cols() != 3 && boards.cols() != 4) ||
      std::min(boards.count(), boards.rows()) < least_side) {
    return false;
  }
  Colours colours(boards.cols());
  for_each_stretch(boards, [&](std::span<const std::uint8_t> bytes) { colours.add(bytes); });
  return colours.suggest_a_picture();
}

}  // namespace simdlife::python
