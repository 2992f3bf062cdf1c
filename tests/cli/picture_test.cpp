// Pictures, decoded again.
#include <gif_lib.h>
#include <png.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "command.hpp"

namespace simdlife::test {
namespace {

// A character a pixel: '.' is dead, '#' alive and '+' between.
using Picture = std::vector<std::string>;

char symbol(std::uint8_t red) { return red == 16 ? '.' : red == 240 ? '#' : '+'; }

Picture read_png(const std::string& bytes) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  EXPECT_NE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()), 0);
  image.format = PNG_FORMAT_RGB;
  std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
  EXPECT_NE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr), 0);
  Picture picture(image.height);
  for (std::size_t at = 0; at < pixels.size() / 3; ++at) {
    picture[at / image.width] += symbol(pixels[3 * at]);
  }
  return picture;
}

std::vector<Picture> read_gif(const std::filesystem::path& path) {
  GifFileType* gif = DGifOpenFileName(path.c_str(), nullptr);
  std::vector<Picture> frames;
  if (gif != nullptr && DGifSlurp(gif) == GIF_OK) {
    const auto size = [](int value) { return static_cast<std::size_t>(value); };
    Picture screen(size(gif->SHeight), std::string(size(gif->SWidth), '?'));
    for (int frame = 0; frame < gif->ImageCount; ++frame) {
      const SavedImage& image = gif->SavedImages[frame];
      const GifImageDesc& place = image.ImageDesc;
      for (int at = 0; at < place.Width * place.Height; ++at) {
        screen.at(size(place.Top + at / place.Width)).at(size(place.Left + at % place.Width)) =
            symbol(gif->SColorMap->Colors[image.RasterBits[at]].Red);
      }
      frames.push_back(screen);
    }
  }
  DGifCloseFile(gif, nullptr);
  return frames;
}

TEST_F(Command, APngShowsTheResult) {
  output("simdlife run board.json -o a.png --scale 1");
  EXPECT_EQ(read_png(files.get("a.png")), (Picture{"...", "#.#", ".##", ".#."}));
  EXPECT_EQ(read_png(output("simdlife run glider.rle -g 400 --format png --scale 2 --margin 0")),
            (Picture{"..##..", "..##..", "....##", "....##", "######", "######"}));
  EXPECT_EQ(read_png(output("echo o! | simdlife run - --format png --scale 1 --margin 0")),
            Picture{"."});
  EXPECT_EQ(read_png(output("simdlife soup --size 2x1 --density 1 --format png")),
            Picture(16, std::string(32, '#')));
}

TEST_F(Command, LargePicturesShrinkToDensities) {
  files.put("a.rle", "x = 13, y = 3, rule = Life:P13,3\n3o6bo2bo$3o9bo$3o9bo!");
  for (const std::string input :
       {"simdlife run a.rle -g 0", "simdlife run a.rle -g 0 --format json | simdlife run - -g 0"}) {
    EXPECT_EQ(read_png(output(input + " --format png --scale 1/3")), Picture{"#..+#"}) << input;
  }
  files.put("far.rle", "o1023999998bo!");
  EXPECT_EQ(read_png(output("simdlife run far.rle -g 0 --format png --margin 0")),
            Picture{"#" + std::string(1022, '.') + "#"});
  expect_failure("simdlife run far.rle -g 0 -o a.png --scale 1", 2, "--scale");
}

TEST_F(Command, AGifHoldsTheWholeRunInOneFrame) {
  output("simdlife run glider.rle -g 5 --every 4 --scale 1 --margin 0 -o a.gif");
  EXPECT_EQ(read_gif(files / "a.gif"), (std::vector<Picture>{
                                           {".#..", "..#.", "###.", "....", "...."},
                                           {"....", "..#.", "...#", ".###", "...."},
                                           {"....", "....", ".#.#", "..##", "..#."},
                                       }));
}

TEST_F(Command, APictureHasAMarginOnThePlaneOrAWindow) {
  const auto draw = [&](const std::string& flags) {
    return read_png(output("echo 'o$2o!' | simdlife run - -g 0 --format png --scale 1 " + flags));
  };
  EXPECT_EQ(draw(""), (Picture{"......", "......", "..#...", "..##..", "......", "......"}));
  EXPECT_EQ(draw("--margin 0 --dead-colour f0ffff"), (Picture{".#", ".."}));
  EXPECT_EQ(draw("--margin 0 --live-colour 100000"), (Picture{".#", ".."}));
  EXPECT_EQ(draw("--margin 1"), (Picture{"....", ".#..", ".##.", "...."}));
  EXPECT_EQ(draw("--window -1,1,4,2"), (Picture{".##.", "...."}));
  EXPECT_EQ(draw("--window 1000000000000,0,2,1"), Picture{".."});
  EXPECT_EQ(draw("--margin 0 --live-colour 100000 --dead-colour '#f00000'"), (Picture{".#", ".."}));
  EXPECT_EQ(
      read_png(output("simdlife run board.json -g 0 --format png --scale 1 --window 1,1,3,2")),
      (Picture{".#.", "##."}));
  expect_failure("simdlife run glider.rle -o a.png --window 0,0,0,5", 2, "window");
  expect_failure("simdlife run glider.rle -o a.png --live-colour 000 --dead-colour black", 2,
                 "different colours");
  expect_failure("simdlife run glider.rle -o a.gif --fps 51", 2, "50");
}

TEST_F(Command, AMarginIsNotReadBack) {
  output("simdlife run glider.rle -g 0 -o a.png");
  EXPECT_EQ(output("simdlife run a.png -g 0 --format csv"), "0,1,0\n0,0,1\n1,1,1\n");
}

TEST_F(Command, TheLiveColourChoosesInAPictureThatIsRead) {
  std::string png = output("simdlife run glider.rle -g 0 --format png --scale 1 --margin 0");
  files.put("a.png", png.erase(33, 12 + static_cast<std::size_t>(png[36])));  // without our note
  EXPECT_EQ(output("simdlife run a.png -g 0 --format csv --live-colour black"),
            "1,0,1\n1,1,0\n0,0,0\n");
  expect_failure("simdlife run glider.rle --live-colour black", 2, "needs a picture");
  expect_failure("simdlife run a.png --scale 2 --live-colour black", 2, "--scale needs a picture");
}

// By then its ash is about 110 cells by 50, and its gliders are 500 apart.
TEST_F(Command, AGifLetsEscapingShipsGo) {
  output("echo 'b2o$2o$bo!' | simdlife run - -g 1200 --every 9 --scale 1 -o a.gif");
  const Picture last = read_gif(files / "a.gif").at(134);
  EXPECT_LT(std::max(last.size(), last[0].size()), 170);
  std::ptrdiff_t alive = 0;
  for (const std::string& row : last) alive += std::ranges::count(row, '#');
  EXPECT_EQ(alive, 116 - 6 * 5);
}

TEST_F(Command, AGifKeepsItsFrameRate) {
  const auto hundredths = [&](const std::string& flags) {
    output("simdlife run glider.rle -g 29 -o a.gif " + flags);
    GifFileType* gif = DGifOpenFileName((files / "a.gif").c_str(), nullptr);
    EXPECT_EQ(DGifSlurp(gif), GIF_OK);
    int sum = 0;
    for (int frame = 0; frame < gif->ImageCount; ++frame) {
      GraphicsControlBlock control{};
      DGifSavedExtensionToGCB(gif, frame, &control);
      sum += control.DelayTime;
    }
    DGifCloseFile(gif, nullptr);
    return sum;
  };
  EXPECT_EQ(hundredths(""), 150);
  EXPECT_EQ(hundredths("--fps 30"), 100);
}

TEST_F(Command, EachFrameOfAGifIsThatGeneration) {
  output("simdlife soup --size 37x21 -o a.rle; simdlife run a.rle -g 6 --every 2 -o a.gif");
  const std::vector<Picture> frames = read_gif(files / "a.gif");
  ASSERT_EQ(frames.size(), 4);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    EXPECT_TRUE(frames[frame] ==
                read_png(output("simdlife run a.rle --format png -g " + std::to_string(2 * frame))))
        << frame;
  }
}

TEST_F(Command, AGifHasASensibleNumberOfFrames) {
  const auto frames = [&](const std::string& flags) {
    EXPECT_EQ(shell("simdlife run glider.rle --scale 1 -o a.gif " + flags), 0) << flags;
    return read_gif(files / "a.gif").size();
  };
  EXPECT_EQ(frames("-g 0"), 1);
  EXPECT_EQ(frames("--until-repeat"), 5);
  EXPECT_EQ(frames("-g 300 --size 9x9"), 301);
  EXPECT_EQ(frames("-g 600 --size 9x9 --backend reference"), 201);
}

}  // namespace
}  // namespace simdlife::test
