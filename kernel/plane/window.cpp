// A window's patches are gathered into packed rows, so that each of its bytes is written just once.
#include "plane/window.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "board/bit_rows.hpp"
#include "core/backends.hpp"

namespace simdlife::detail {
namespace {

// The first bit of `bits` is the cell at `origin`. Each row has 8 bytes to spare.
void gather_patch(const Patch& patch, Box box, Point origin, Buffer& bits) {
  const Box part = box.within(patch.box());
  if (part.empty()) return;
  const auto x = static_cast<std::size_t>(part.first.x - origin.x);
  const std::int64_t hidden = part.first.x - patch.corner.x;
  const std::uint32_t shown = columns(0, part.last.x - part.first.x + 1);
  const std::uint64_t place = std::uint64_t{1} << x % 8;
  const std::size_t stride = bits.cols();
  std::uint8_t* const first =
      bits.row(static_cast<std::size_t>(part.first.y - origin.y)).data() + x / 8;
  const auto rows = std::span(patch.rows)
                        .subspan(static_cast<std::size_t>(part.first.y - patch.corner.y),
                                 static_cast<std::size_t>(part.last.y - part.first.y + 1));
  const std::size_t height = rows.size();
  const auto add_rows = [=](const auto& cut) {
#pragma GCC unroll 8
    for (std::size_t y = 0; y < height; ++y) {
      std::uint64_t cells = cut(rows[y]) * place;
      if constexpr (std::endian::native == std::endian::big) cells = __builtin_bswap64(cells);
      std::uint64_t word = 0;
      std::memcpy(&word, first + y * stride, sizeof word);
      word |= cells;
      std::memcpy(first + y * stride, &word, sizeof word);
    }
  };
  if (shown == ~std::uint32_t{0}) return add_rows([](std::uint32_t row) { return row; });
  add_rows([=](std::uint32_t row) { return row >> hidden & shown; });
}

}  // namespace

void copy_window(const PlaneCells& plane, BoardView cells, Point top_left) {
  constexpr std::size_t band_bytes = 512 << 10;  // To stay in the cache.
  const std::size_t stride = word_bytes(cells.cols()) + 8;
  const std::size_t band_rows = std::max<std::size_t>(band_bytes / stride, 64);
  const Box whole = box_of({top_left.x, top_left.y, static_cast<std::int64_t>(cells.cols()),
                            static_cast<std::int64_t>(cells.rows())});
  // Reading has no options, so it does not depend on the environment's either.
  const Kernels& kernels = kernels_that_fit(widest_entry(), cells.cols());
  for (std::size_t r = 0; r < cells.rows(); r += band_rows) {
    Buffer bits(std::min(band_rows, cells.rows() - r), stride);
    if (!whole.empty()) {
      const Point origin{top_left.x, top_left.y + static_cast<std::int64_t>(r)};
      const std::int64_t bottom = origin.y + static_cast<std::int64_t>(bits.rows()) - 1;
      const Box box = whole.within({origin, {whole.last.x, bottom}});
      const PatchVisitor gather = [&](const Patch& patch) {
        gather_patch(patch, box, origin, bits);
      };
      if (!box.empty())
        plane.with([&](const auto& storage) { for_each_patch(storage, box, gather); });
    }
    kernels.bits.unpack_rows(
        {cells.row(r).data(), bits.rows(), cells.cols(), cells.stride(), bits.data(), stride});
  }
}

}  // namespace simdlife::detail
