#include "boards.hpp"

#include <algorithm>
#include <stdexcept>

namespace simdlife::python {

Boards::Boards(nanobind::handle array) {
  static PyObject* const name = PyUnicode_InternFromString("__array_struct__");
  capsule_ = nanobind::getattr(array, name, nanobind::none());
  if (PyCapsule_IsValid(capsule_.ptr(), nullptr) == 0) return;
  array_ = *static_cast<const Interface*>(PyCapsule_GetPointer(capsule_.ptr(), nullptr));
  has_bytes_ = array_.ndim >= 2 && array_.strides != nullptr && array_.itemsize == 1 &&
               (array_.kind == 'u' || array_.kind == 'b' || array_.kind == 'i');
  for (int axis = 0; axis < array_.ndim - 2; ++axis) count_ *= length(axis);
}

bool Boards::has_whole_rows() const {
  if (!has_bytes_) return false;
  const int last = array_.ndim - 1;
  return (cols() <= 1 || array_.strides[last] == 1) &&
         (rows() <= 1 || array_.strides[last - 1] >= array_.shape[last]);
}

bool Boards::can_stand_for(const Boards& other) const {
  const Interface& a = array_;
  const Interface& b = other.array_;
  return can_run_in_place() && other.has_bytes_ && a.data == b.data && a.ndim == b.ndim &&
         std::equal(a.shape, a.shape + a.ndim, b.shape) &&
         std::equal(a.strides, a.strides + a.ndim, b.strides);
}

BoardView Boards::operator[](std::size_t index) const {
  if (count_ * rows() * cols() == 0) return {};
  auto* first = static_cast<std::uint8_t*>(array_.data);
  for (int axis = array_.ndim - 3; axis >= 0; --axis) {
    first += static_cast<Py_ssize_t>(index % length(axis)) * array_.strides[axis];
    index /= length(axis);
  }
  const std::size_t stride =
      rows() == 1 ? cols() : static_cast<std::size_t>(array_.strides[array_.ndim - 2]);
  return {{first, (rows() - 1) * stride + cols()}, rows(), cols(), stride};
}

BatchView Boards::batch(std::size_t first, std::size_t count) const {
  return {bytes().subspan(first * rows() * cols()), count, rows(), cols()};
}

std::span<std::uint8_t> Boards::bytes() const {
  if (!has_bytes_ || !is_gapless()) throw std::logic_error("the boards are not contiguous bytes");
  return {static_cast<std::uint8_t*>(array_.data), count_ * rows() * cols()};
}

nanobind::object array_of(const Board& board) {
  nanobind::object array = new_array(board.rows(), board.cols());
  std::copy_n(board.data(), board.rows() * board.cols(), Boards(array).stacked().data());
  return array;
}

}  // namespace simdlife::python
