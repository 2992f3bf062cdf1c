// Hensel's letters, which name the arrangements of a cell's live neighbours up to turns and
// reflections. A block is an index of Rule::table; in octal, each of its digits is a row.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace simdlife::detail {

/// In alphabetical order. 0 and 8 neighbours have one arrangement each, and so no letters.
constexpr std::string_view hensel_letters(int count) {
  constexpr std::array<std::string_view, 5> letters{"", "ce", "aceikn", "aceijknqry",
                                                    "aceijknqrtwyz"};
  return letters[static_cast<std::size_t>(count <= 4 ? count : 8 - count)];
}

/// One block of the class, with a dead centre. Above 4, a letter names where the dead cells lie.
constexpr unsigned hensel_block(int count, char letter) {
  constexpr std::array<std::array<unsigned, 13>, 5> blocks{{
      {},
      {0400, 0200},
      {0600, 0500, 0240, 0202, 0410, 0401},
      {0640, 0504, 0250, 0700, 0340, 0241, 0540, 0601, 0602, 0205},
      {0740, 0505, 0252, 0550, 0612, 0614, 0704, 0641, 0650, 0702, 0344, 0605, 0603},
  }};
  const int fewer = count <= 4 ? count : 8 - count;
  const std::size_t place = fewer == 0 ? 0 : hensel_letters(fewer).find(letter);
  return blocks[static_cast<std::size_t>(fewer)][place] ^ (count <= 4 ? 0U : 0757U);
}

/// The letter of the block's class, or 0 where there is none.
inline char hensel_letter(unsigned block) {
  static constexpr std::array<char, 512> letters = [] {
    const auto flip = [](unsigned b) { return (b & 0007) << 6 | (b & 0070) | b >> 6; };
    const auto transpose = [](unsigned b) {
      return (b & 0421) | (b & 0042) << 2 | (b & 0210) >> 2 | (b & 0004) << 4 | (b & 0100) >> 4;
    };
    std::array<char, 512> result{};
    for (int count = 1; count < 8; ++count) {
      for (const char letter : hensel_letters(count)) {
        unsigned image = hensel_block(count, letter);
        for (int i = 0; i < 8; ++i) {  // The two reflections by turns give all eight symmetries.
          result[image] = letter;
          image = i % 2 == 0 ? flip(image) : transpose(image);
        }
      }
    }
    return result;
  }();
  return letters[block & 0757];
}

}  // namespace simdlife::detail
