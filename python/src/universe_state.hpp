// A universe as a value: saved for a pickle, loaded from one, and compared.
#pragma once

#include <nanobind/nanobind.h>

#include <cstddef>
#include <string>

#include <simdlife/io.hpp>

namespace simdlife::python {

[[nodiscard]] std::string edge_of(const io::Universe& universe);

[[nodiscard]] nanobind::dict save(const io::Universe& self);

/// The cells may need more than the limit to load, so a run must be given its limit anew.
[[nodiscard]] io::Universe load(const nanobind::dict& state, std::size_t memory_limit);

/// Boards of one shape wherever they lie, or planes with live cells in the same places. Throws
/// std::invalid_argument if it would have to read a board on the disk.
[[nodiscard]] bool same_cells(const io::Universe& a, const io::Universe& b);

}  // namespace simdlife::python
