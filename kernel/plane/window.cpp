// A window's patches are gathered as bits, so that each of its bytes is written just once. They go
// into strips of 64 columns, in which a patch's rows lie together and so are shifted as vectors.
#include "plane/window.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "board/bit_rows.hpp"
#include "setup/backends.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

/// Some rows of a window, with a word for each row of each strip.
class WindowBand {
 public:
  WindowBand(std::size_t rows, std::size_t cols)
      : rows_(rows), strips_(divide_up(cols, 64)), words_(rows * (strips_ + 1) + together) {}

  /// Takes the cells in `box`. The band's top left cell is `origin`.
  void add(const Patch& patch, Box box, Point origin) {
    const Box part = box.within(patch.box());
    if (part.empty()) return;
    const auto x = static_cast<std::size_t>(part.first.x - origin.x);
    const auto hidden = static_cast<unsigned>(part.first.x - patch.corner.x);
    const std::uint32_t shown = columns(0, part.last.x - part.first.x + 1);
    const auto height = static_cast<std::size_t>(part.last.y - part.first.y + 1);
    const std::uint32_t* from = patch.rows.data() + (part.first.y - patch.corner.y);
    std::uint64_t* left = &words_[x / 64 * rows_] + (part.first.y - origin.y);
    const std::size_t shift = x % 64;
    for (std::size_t y = 0; y < height; ++y)
      left[y] |= std::uint64_t{from[y] >> hidden & shown} << shift;
    if (shift <= 32) return;
    std::uint64_t* right = left + rows_;
    const auto taken = static_cast<unsigned>(64 - shift);
    for (std::size_t y = 0; y < height; ++y) right[y] |= (from[y] >> hidden & shown) >> taken;
  }

  /// Writes the rows of `cells` from `top` on.
  void write(const BitKernels& kernels, BoardView cells, std::size_t top) const {
    const std::size_t strips = strips_;
    std::vector<std::uint64_t> packed(together * strips);
    for (std::size_t r = 0; r < rows_; r += together) {
      const std::size_t count = std::min(together, rows_ - r);
      for (std::size_t strip = 0; strip < strips; ++strip) {
        const std::uint64_t* from = &words_[strip * rows_ + r];
        for (std::size_t y = 0; y < together; ++y) {
          packed[y * strips + strip] = little_endian(from[y]);
        }
      }
      kernels.unpack_rows({cells.row(top + r).data(), count, cells.cols(), cells.stride(),
                           reinterpret_cast<std::uint8_t*>(packed.data()), 8 * strips});
    }
  }

 private:
  static constexpr std::size_t together = 8;  // Rows written at once: a cache line of each strip.

  std::size_t rows_;
  std::size_t strips_;
  std::vector<std::uint64_t> words_;
};

}  // namespace

void copy_window(const PlaneCells& plane, BoardView cells, Point top_left) {
  constexpr std::size_t band_bytes = 512 << 10;  // To stay in the cache.
  const std::size_t band_rows = std::max<std::size_t>(band_bytes / word_bytes(cells.cols()), 64);
  const Box whole = box_of({top_left.x, top_left.y, static_cast<std::int64_t>(cells.cols()),
                            static_cast<std::int64_t>(cells.rows())});
  // Reading has no options, so it does not depend on the environment's either.
  const Kernels& kernels = kernels_that_fit(widest_entry(), cells.cols());
  for (std::size_t r = 0; r < cells.rows(); r += band_rows) {
    const std::size_t rows = std::min(band_rows, cells.rows() - r);
    WindowBand band(rows, cells.cols());
    if (!whole.empty()) {
      const Point origin{top_left.x, top_left.y + static_cast<std::int64_t>(r)};
      const std::int64_t bottom = origin.y + static_cast<std::int64_t>(rows) - 1;
      const Box box = whole.within({origin, {whole.last.x, bottom}});
      const auto gather = [&](const Patch& patch) { band.add(patch, box, origin); };
      if (!box.empty())
        plane.with([&](const auto& storage) { for_each_patch(storage, box, gather); });
    }
    band.write(kernels.bits(), cells, r);
  }
}

}  // namespace simdlife::detail
