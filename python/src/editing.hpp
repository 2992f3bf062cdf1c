#pragma once

#include <simdlife/io.hpp>

#include "module.hpp"

namespace simdlife::python {

/// A universe as a pattern to build with, and to name.
void bind_editing(nb::class_<io::Universe>& universe);

}  // namespace simdlife::python
