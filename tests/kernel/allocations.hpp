// Watches operator new, which this test program replaces.
#pragma once

#include <cstddef>
#include <cstdint>

namespace simdlife::test {

/// Counts from its construction on, on all threads. Only one may exist at a time.
class AllocationWatch {
 public:
  /// Allocation number `fail_at`, counting from 0, throws std::bad_alloc.
  explicit AllocationWatch(std::size_t fail_at = SIZE_MAX);
  AllocationWatch(const AllocationWatch&) = delete;
  AllocationWatch& operator=(const AllocationWatch&) = delete;
  ~AllocationWatch();

  [[nodiscard]] std::size_t count() const;

  /// The most bytes held at once, and those held now, beyond what was held at the start.
  [[nodiscard]] std::ptrdiff_t peak_bytes() const;
  [[nodiscard]] std::ptrdiff_t bytes() const;
};

}  // namespace simdlife::test
