// PNG files that other programs write.
#include <png.h>

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "io/patterns.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

struct PngKind {
  int type = PNG_COLOR_TYPE_GRAY;
  int depth = 8;
  int interlace = PNG_INTERLACE_NONE;
  bool light_ground = false;
  bool clear_ground = false;
};

std::string encoded(const PackedBoard& board, const PngKind& kind) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_write_fn(
      png, &bytes,
      [](png_structp to, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(to))->append(data, data + size);
      },
      [](png_structp) {});
  png_set_IHDR(png, info, static_cast<png_uint_32>(board.cols()),
               static_cast<png_uint_32>(board.rows()), kind.depth, kind.type, kind.interlace, 0, 0);
  const bool indexed = kind.type == PNG_COLOR_TYPE_PALETTE;
  const bool has_alpha = (kind.type & PNG_COLOR_MASK_ALPHA) != 0;
  const auto white = static_cast<png_uint_16>(indexed ? 1 : (1 << kind.depth) - 1);
  const png_uint_16 ground = kind.light_ground ? white : 0;
  const std::vector<png_color> palette{{0, 0, 0}, {255, 255, 255}};
  if (indexed) png_set_PLTE(png, info, palette.data(), 2);
  std::vector<png_byte> alphas{255, 255};
  alphas[kind.light_ground ? 1 : 0] = 0;
  png_color_16 key{0, ground, ground, ground, ground};
  if (kind.clear_ground && !has_alpha)
    png_set_tRNS(png, info, indexed ? alphas.data() : nullptr, 2, indexed ? nullptr : &key);
  png_write_info(png, info);
  png_set_packing(png);
  const int channels = png_get_channels(png, info);
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    for (std::size_t r = 0; r < board.rows(); ++r) {
      std::vector<png_byte> row;
      for (std::size_t c = 0; c < board.cols(); ++c) {
        for (int channel = 1; channel <= channels; ++channel) {
          const bool full = has_alpha && channel == channels ? board.get(r, c) || !kind.clear_ground
                                                             : board.get(r, c) != kind.light_ground;
          row.insert(row.end(), kind.depth == 16 ? 2U : 1U,
                     static_cast<png_byte>(full ? white : 0));
        }
      }
      png_write_row(png, row.data());
    }
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

std::string png_refusal(const std::string& bytes) {
  return message_of<io::ParseError>([&] { (void)parse(bytes); });
}

TEST(Png, EveryKindGivesItsFigure) {
  for (const std::size_t cols : {3U, 19U}) {
    PackedBoard board(17, cols);
    for (std::size_t i = 1; i < 17 * cols; i += 7) board.set(i / cols, i % cols);
    for (const int type : {0, 2, 3, 4, 6}) {
      for (const int depth : {1, 2, 4, 8, 16}) {
        if (type == 3 ? depth == 16 : type != 0 && depth < 8) continue;
        for (int way = 0; way < 8; ++way) {
          const io::Pattern pattern =
              parse(encoded(board, {type, depth, way & 1, (way & 2) != 0, (way & 4) != 0}));
          ASSERT_EQ(std::get<PackedBoard>(pattern.cells), board)
              << type << " " << depth << " " << way;
          EXPECT_TRUE(pattern.warnings.empty());
        }
      }
    }
  }
}

TEST(Png, ADoubtfulGroundIsNamedAndCanBeChosen) {
  const std::string png = encoded(PackedBoard(drawn({"O.", ".O"})), {});
  EXPECT_TRUE(mentions(parse(png).warnings.at(0), "light pixels are read as alive"));
  EXPECT_EQ(live_cells(parse(png, {.live_colour = 0xffffff})), "0,0 1,1");
  EXPECT_EQ(live_cells(parse(png, {.live_colour = 0x101010})), "1,0 0,1");
  EXPECT_TRUE(parse(png, {.live_colour = 0}).warnings.empty());
  EXPECT_TRUE(mentions(parse(png, {.live_colour = 0xff0000}).warnings.at(0), "no pixel is near"));
}

TEST(Png, OursKeepsItsCellsInAnyColours) {
  for (const std::string rows :
       {"[[1,1,1],[1,1,1],[1,1,1]]", "[[1,1,1],[1,0,1],[1,1,1]]", "[[0,0]]"}) {
    for (const std::uint32_t live : {0x000000U, 0xf0f6fcU, 0xff0000U}) {
      std::ostringstream png;
      parsed(rows).write(png, {.format = io::Format::png, .live_colour = live});
      EXPECT_EQ(parse(png.str()).bounds.value().area.width, parse(rows).bounds.value().area.width);
      EXPECT_EQ(live_cells(parse(png.str(), {.live_colour = 0x101010})), live_cells(parse(rows)));
    }
  }
}

TEST(Png, RefusalsNameTheCause) {
  const std::string header = encoded(PackedBoard(1, 1), {}).substr(0, 33);
  EXPECT_TRUE(mentions(png_refusal(header + "\x7f\xff\xff\xfftEXtabc"), "cut short"));
  EXPECT_TRUE(
      mentions(png_refusal(encoded(PackedBoard(1, 1'000'001), {.depth = 1})), "1000000 a side"));
  EXPECT_TRUE(mentions(png_refusal("BM6" + std::string(50, '\0')), "BMP"));
  EXPECT_TRUE(mentions(png_refusal("GIF89a"), "GIF pictures"));
  EXPECT_TRUE(mentions(png_refusal("\xff\xd8\xff\xe0"), "JPEG"));
}

}  // namespace
}  // namespace simdlife::test
