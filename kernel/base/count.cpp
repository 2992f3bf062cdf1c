#include <simdlife/count.hpp>

#include <array>
#include <ostream>

namespace simdlife {

std::string to_string(Count count) {
  constexpr std::uint64_t half = 0xffffffff;
  std::array limbs{count.high() >> 32, count.high() & half, count.low() >> 32, count.low() & half};
  std::string digits;
  do {
    std::uint64_t rest = 0;
    for (std::uint64_t& limb : limbs) {
      const std::uint64_t value = rest << 32 | limb;
      limb = value / 10;
      rest = value % 10;
    }
    digits += static_cast<char>('0' + rest);
  } while (limbs != decltype(limbs){});
  return {digits.rbegin(), digits.rend()};
}

std::ostream& operator<<(std::ostream& out, Count count) { return out << to_string(count); }

}  // namespace simdlife
