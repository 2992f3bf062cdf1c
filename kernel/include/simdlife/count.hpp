#pragma once

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <string>

#include <simdlife/detail/language.hpp>

namespace simdlife {

/// A number of cells, `high()` * 2^64 + `low()`. That holds every cell of the plane.
class Count {
 public:
  constexpr Count(std::uint64_t value = 0) noexcept : low_(value) {}
  constexpr Count(std::uint64_t high, std::uint64_t low) noexcept : high_(high), low_(low) {}

  [[nodiscard]] constexpr std::uint64_t high() const noexcept { return high_; }
  [[nodiscard]] constexpr std::uint64_t low() const noexcept { return low_; }

  /// Rounded, past 2^53.
  constexpr explicit operator double() const noexcept {
    return static_cast<double>(high_) * 0x1p64 + static_cast<double>(low_);
  }

  constexpr Count& operator+=(Count other) noexcept {
    low_ += other.low_;
    high_ += other.high_ + (low_ < other.low_ ? 1 : 0);
    return *this;
  }

  friend constexpr Count operator+(Count a, Count b) noexcept { return a += b; }
  friend constexpr bool operator==(Count, Count) = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the comparison with 0 inside
  friend constexpr std::strong_ordering operator<=>(Count, Count) = default;

 private:
  std::uint64_t high_ = 0;
  std::uint64_t low_;
};

/// Both give all its decimal digits.
[[nodiscard]] std::string to_string(Count count);
std::ostream& operator<<(std::ostream& out, Count count);

}  // namespace simdlife
