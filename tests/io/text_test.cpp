// Users' text stays text, in messages and in the files that are written.
#include <sstream>
#include <string>

#include <gtest/gtest.h>

#include <simdlife/io.hpp>

namespace simdlife::test {
namespace {

std::string written_with_text(const std::string& text, io::Format format) {
  std::ostringstream file;
  io::write({.name = text, .author = text, .comments = {text}}, file, format);
  return file.str();
}

TEST(UsersText, IsPrintable) {
  EXPECT_EQ(io::printable("a \u00e9\u20ac\U0001f600"), "a \u00e9\u20ac\U0001f600");
  EXPECT_EQ(io::printable("\033\r\x7f\xc2\x9b\x9b\u2028"),
            R"(\x1b\x0d\x7f\xc2\x9b\x9b\xe2\x80\xa8)");
  // Overlong, a surrogate, past the last character, and cut short.
  EXPECT_EQ(io::printable("\xe0\x80\x9b\xed\xa0\x80\xf4\x90\x80\x80\xe2\x82"),
            R"(\xe0\x80\x9b\xed\xa0\x80\xf4\x90\x80\x80\xe2\x82)");
}

TEST(UsersText, IsPrintableInAParseError) {
  std::istringstream file("x = 1, y = 1, rule = \033[2J\no!");
  try {
    static_cast<void>(io::read(file));
    ADD_FAILURE() << "it was read";
  } catch (const io::ParseError& error) {
    EXPECT_NE(std::string(error.what()).find(R"(\x1b[2J)"), std::string::npos);
  }
}

TEST(UsersText, IsWrittenWithoutControls) {
  for (const io::Format format : {io::Format::rle, io::Format::cells, io::Format::mc}) {
    EXPECT_EQ(written_with_text("1\033-\x7f-\xc2\x9b-\x9b-\xc2\x85-\u2028-", format),
              written_with_text("1 - - - - - -", format));
    const std::string kept = "\u20ac\t\u041b caf\xe9";
    EXPECT_NE(written_with_text(kept, format).find(kept), std::string::npos);
  }
}

TEST(UsersText, IsNotSplitInsideACharacter) {
  std::string euros;
  for (int i = 0; i < 4000; ++i) euros += "\u20ac";
  std::istringstream file(written_with_text(euros, io::Format::rle));
  for (std::string line; std::getline(file, line);) EXPECT_EQ(io::printable(line), line);
}

}  // namespace
}  // namespace simdlife::test
