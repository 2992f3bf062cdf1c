// The parts of simdlife._core, and what they share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include <simdlife/options.hpp>

#include "gil.hpp"

namespace simdlife::python {

namespace nb = nanobind;

/// A name, or None for the default.
using Name = std::optional<std::string_view>;

inline constexpr std::string_view conway = "B3/S23";

/// Given as a back end, this names the plain loop.
inline constexpr std::string_view reference_name = "reference";

void bind_arrays(nb::module_& module);
void bind_exercise(nb::module_& module);
void bind_searches(nb::module_& module);
void bind_universe(nb::module_& module);

/// Calls a function of simdlife._arrays.
template <class... Arguments>
nb::object call_arrays(const char* function, const Arguments&... arguments) {
  return call(nb::module_::import_("simdlife._arrays").attr(function), arguments...);
}

/// These raise what Python's own functions would, where nanobind would list the signature.
[[nodiscard]] std::int64_t to_integer(nb::handle number);  ///< A whole float is one too.
[[nodiscard]] Edges to_edges(nb::handle edge);             ///< A name, or a pair of them.
[[nodiscard]] Rule to_rule(nb::handle rule);
[[nodiscard]] Backend to_backend(Name name);

/// Text from a file may be in any encoding.
[[nodiscard]] nb::str to_str(std::string_view text);

}  // namespace simdlife::python
