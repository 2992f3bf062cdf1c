#include "editing.hpp"

#include <cstring>
#include <vector>

namespace simdlife::python {
namespace {

using io::Universe;
using Coordinate = std::int64_t;

// Points go to and fro as bytes, which NumPy sees as pairs of int64.
nb::bytes bytes_of(const std::vector<Point>& cells) {
  return nb::bytes(cells.data(), cells.size() * sizeof(Point));
}

Universe from_cells(const nb::bytes& pairs, nb::handle rule, std::size_t memory_limit) {
  std::vector<Point> cells(pairs.size() / sizeof(Point));
  if (!cells.empty()) std::memcpy(cells.data(), pairs.data(), cells.size() * sizeof(Point));
  return Universe::from_cells(std::move(cells), to_rule(rule), memory_limit);
}

// `work(released)`, without the GIL.
template <class Work>
auto computed(const Work& work) {
  WithoutGil released;
  return work(released);
}

nb::object tuple_of(const Object& object) {
  return nb::make_tuple(to_str(object.code), to_str(object.name), object.period, object.dx,
                        object.dy, object.heat, bytes_of(object.cells));
}

nb::object identify(const Universe& self) {
  const auto object =
      computed([&](WithoutGil& released) { return self.identify(released.on_progress()); });
  return object ? tuple_of(*object) : nb::none();
}

nb::object parts(const Universe& self) {
  const auto objects =
      computed([&](WithoutGil& released) { return self.objects(released.on_progress()); });
  if (!objects) return nb::none();
  nb::list all;
  for (const Object& object : *objects) all.append(tuple_of(object));
  return nb::borrow(all);
}

nb::object find_repeat(Universe& self, nb::handle most, int threads, Name backend,
                       std::size_t memory_limit) {
  const std::int64_t count = to_integer(most);
  const auto repeat = computed([&](WithoutGil& released) {
    return self
        .evolve_until_repeat(count,
                             {to_backend(backend), threads, memory_limit, released.on_progress()})
        .repeat;
  });
  return repeat ? nb::make_tuple(repeat->period, repeat->dx, repeat->dy, repeat->died_out)
                : nb::object(nb::none());
}

}  // namespace

void bind_editing(nb::class_<Universe>& universe) {
  const nb::call_guard<WithoutGil> released;
  universe.def_static("named", &Universe::named)
      .def_static("from_cells", from_cells)
      .def("cells", [](const Universe& self) { return bytes_of(self.cells()); })
      .def("get",
           [](const Universe& self, Coordinate x, Coordinate y) {
             return self.get({x, y});
           })
      .def("set",
           [](Universe& self, Coordinate x, Coordinate y, int state) {
             self.set({x, y}, state);
           })
      .def(
          "set_rule", [](Universe& self, nb::handle rule) { self.set_rule(to_rule(rule)); },
          nb::arg().none())
      .def("moved", &Universe::moved, released)
      .def("rotated", &Universe::rotated, released)
      .def(
          "flipped",
          [](const Universe& self, bool x) { return self.flipped(x ? Axis::x : Axis::y); },
          released)
      .def(
          "cropped",
          [](const Universe& self, Coordinate x, Coordinate y, Coordinate width,
             Coordinate height) {
            return self.cropped({x, y, width, height});
          },
          released)
      .def(
          "combined",
          [](const Universe& self, const Universe& other, int how) {
            return self.combined(other, static_cast<Overlay>(how));
          },
          released)
      .def("identify", identify)
      .def("parts", parts)
      .def("find_repeat", find_repeat);
}

}  // namespace simdlife::python
