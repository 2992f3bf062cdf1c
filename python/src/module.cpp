#include "module.hpp"

#include <nanobind/stl/pair.h>

#include <stdexcept>
#include <system_error>

#include <simdlife/io.hpp>

namespace simdlife::python {
namespace {

void raise(PyObject* type, const std::exception& error) {
  PyErr_SetObject(type, to_str(error.what()).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::invalid_argument& error) {
    raise(PyExc_ValueError, error);
  } catch (const io::ParseError& error) {
    raise(PyExc_ValueError, error);
  } catch (const std::length_error& error) {  // the memory limit
    raise(PyExc_MemoryError, error);
  } catch (const std::out_of_range& error) {  // the plane's last coordinate
    raise(PyExc_OverflowError, error);
  } catch (const std::system_error& error) {  // The number picks FileNotFoundError and the like.
    const nb::object raised = nb::handle(PyExc_OSError)(error.code().value(), to_str(error.what()));
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  }
}

nb::list backend_names() {
  nb::list names;
  for (const Backend backend : supported_backends()) names.append(to_str(to_string(backend)));
  return names;
}

}  // namespace

std::int64_t to_integer(nb::handle number) {
  const nb::object whole = nb::isinstance<nb::int_>(number) || (PyIndex_Check(number.ptr()) != 0 &&
                                                                PySequence_Check(number.ptr()) == 0)
                               ? nb::borrow(number)
                               : call_arrays("whole_number", number);
  const std::int64_t value = PyLong_AsLongLong(whole.ptr());
  if (value == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return value;
}

Rule to_rule(nb::handle rule) {
  std::string_view text;
  if (!nb::try_cast(rule, text)) {
    nb::raise_type_error("a rule is a string such as 'B3/S23', not %s",
                         nb::inst_name(rule).c_str());
  }
  return text == conway ? Rule() : Rule::parse(text);
}

Edges to_edges(nb::handle edge) {
  std::string_view name;
  if (nb::try_cast(edge, name)) return name == "dead" ? Edge::dead : io::parse_edges(name);
  std::pair<std::string_view, std::string_view> names;
  if (!nb::try_cast(edge, names)) {
    nb::raise_type_error("an edge is a name such as 'wrap', or a pair of them, not %s",
                         nb::repr(edge).c_str());
  }
  return io::parse_edges(std::string(names.first).append(",").append(names.second));
}

Backend to_backend(Name name) {
  if (name == reference_name) {
    throw std::invalid_argument("the reference loop runs only step, evolve and Universe.evolve");
  }
  return name ? parse_backend(*name) : Backend::automatic;
}

nb::str to_str(std::string_view text) {
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

}  // namespace simdlife::python

NB_MODULE(_core, module) {
  using namespace simdlife::python;
  nb::set_leak_warnings(false);  // A daemon thread may hold a universe to the end.
  nb::register_exception_translator(translate);
  module.attr("version") = SIMDLIFE_VERSION;
  module.def("backends", backend_names, nb::sig("def backends() -> list[str]"),
             R"(The back ends that this CPU can run, narrowest first.

>>> simdlife.backends()[0]
'scalar'
)");
  module.def("parse_colour", simdlife::io::parse_colour);
  bind_arrays(module);
  bind_exercise(module);
  bind_searches(module);
  bind_universe(module);
}
