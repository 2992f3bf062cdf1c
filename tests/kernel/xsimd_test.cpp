// An ISA that is xsimd's alone, as a new one would start.
#include <array>
#include <numeric>

#include "support/harness.hpp"
#include "vector/xsimd_isa.hpp"

namespace simdlife::test {
namespace {

using Plain = detail::Xsimd<xsimd::default_arch>;
using Bytes = std::array<std::uint8_t, Plain::bytes>;

Bytes bytes_of(Plain::Vector v) {
  Bytes bytes{};
  Plain::store(bytes.data(), v);
  return bytes;
}

Bytes counting_from(std::size_t first) {
  Bytes bytes{};
  std::iota(bytes.begin(), bytes.end(), static_cast<std::uint8_t>(first));
  return bytes;
}

TEST(PlainXsimd, MovesBytesAcrossVectors) {
  const Plain::Vector low = Plain::load(counting_from(0).data());
  const Plain::Vector high = Plain::load(counting_from(Plain::bytes).data());
  EXPECT_EQ(bytes_of(Plain::from_right<1>(low, high)), counting_from(1));
  EXPECT_EQ(bytes_of(Plain::from_right<8>(low, high)), counting_from(8));
  EXPECT_EQ(bytes_of(Plain::from_left<4>(low, high)), counting_from(Plain::bytes - 4));
}

TEST(PlainXsimd, GathersAndSpreadsEachByte) {
  for (std::size_t i = 0; i < Plain::bytes; ++i) {
    Bytes one{};
    one[i] = 1;
    const Plain::Vector v = Plain::load(one.data());
    EXPECT_EQ(bytes_of(Plain::state_bytes(std::uint64_t{1} << i)), one);
    EXPECT_EQ(Plain::state_bits(v | Plain::splat(0xfefefefefefefefe)), std::uint64_t{1} << i);
    EXPECT_EQ(Plain::or_lanes(v), std::uint64_t{1} << i % 8 * 8);
  }
}

}  // namespace
}  // namespace simdlife::test
