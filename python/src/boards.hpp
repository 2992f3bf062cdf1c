// A Python array seen as boards, with no copy.
#pragma once

#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include <simdlife/evolve.hpp>

namespace simdlife::python {

/// Keeps a NumPy array alive, whose last two axes are rows and columns. Only making and destroying
/// one needs the GIL.
class Boards {
 public:
  /// Takes any object. One that is no array, or has fewer axes, does not have bytes.
  explicit Boards(nanobind::handle array);

  /// Are the cells one byte each? All below needs that.
  [[nodiscard]] bool has_bytes() const { return has_bytes_; }

  /// NumPy's letter: 'b' for bool, 'i' for signed and 'u' for unsigned.
  [[nodiscard]] char kind() const { return array_.kind; }

  /// Can the kernel read each board where it lies? And run it?
  [[nodiscard]] bool has_whole_rows() const;
  [[nodiscard]] bool can_run_in_place() const {
    return has_whole_rows() && (array_.flags & writeable) != 0;
  }
  [[nodiscard]] bool is_gapless() const { return (array_.flags & c_contiguous) != 0; }

  /// Is this a writable view of just the same cells?
  [[nodiscard]] bool can_stand_for(const Boards& other) const;

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t rows() const { return length(array_.ndim - 2); }
  [[nodiscard]] std::size_t cols() const { return length(array_.ndim - 1); }

  /// About what a generation of them all costs, as cell updates. Even a tiny board takes some time.
  [[nodiscard]] double cost() const {
    return static_cast<double>(count_ * (rows() * cols() + 512));
  }

  [[nodiscard]] BoardView operator[](std::size_t index) const;

  /// These two need boards with no gaps: some of them as a batch, and all, one under another.
  [[nodiscard]] BatchView batch(std::size_t first, std::size_t count) const;
  [[nodiscard]] BoardView stacked() const { return {bytes(), count_ * rows(), cols()}; }

 private:
  // What `__array_struct__` points to, in NumPy's array interface. It takes under half the time of
  // the buffer protocol, which counts on a small board.
  struct Interface {
    int two;
    int ndim;
    char kind;
    int itemsize;
    int flags;
    Py_intptr_t* shape;
    Py_intptr_t* strides;
    void* data;
  };
  static constexpr int c_contiguous = 0x1;
  static constexpr int writeable = 0x400;

  [[nodiscard]] std::size_t length(int axis) const {
    return static_cast<std::size_t>(array_.shape[axis]);
  }
  [[nodiscard]] std::span<std::uint8_t> bytes() const;

  nanobind::object capsule_;
  Interface array_{};
  bool has_bytes_ = false;
  std::size_t count_ = 1;
};

/// A new array of uint8.
template <class... Lengths>
nanobind::object new_array(Lengths... shape) {
  return nanobind::module_::import_("numpy").attr("empty")(nanobind::make_tuple(shape...), "uint8");
}

[[nodiscard]] nanobind::object array_of(const Board& board);

}  // namespace simdlife::python
