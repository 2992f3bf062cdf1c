// The original exercise: its two passes, and its nested lists.
#include <algorithm>
#include <array>
#include <vector>

#include <simdlife/simdlife.hpp>

#include "boards.hpp"
#include "module.hpp"

namespace simdlife::python {
namespace {

void mark_boards(nb::handle cells, nb::handle rule, nb::handle edge, int threads, Name backend) {
  const Options options{to_rule(rule), to_edges(edge), to_backend(backend), threads};
  const Boards boards(cells);
  const WithoutGil released(boards.cost());
  for (std::size_t i = 0; i < boards.count(); ++i) mark(boards[i], options);
}

void shift_boards(nb::handle cells) {
  const Boards boards(cells);
  const WithoutGil released(boards.cost());
  shift(boards.stacked());
}

// For separate lists of one length that hold Python's own 0 and 1, which are known by their
// addresses. For any other board it returns false, with nothing written.
bool step_lists(const nb::list& board, nb::handle rule, nb::handle edge) {
  if (!nb::isinstance<nb::str>(rule)) return false;
  const Options options{to_rule(rule), to_edges(edge)};
  std::vector<PyObject*> rows;
  for (const nb::handle row : board) rows.push_back(row.ptr());
  const auto is_like_the_first = [&](PyObject* row) {
    return PyList_CheckExact(row) && PyList_Size(row) == PyList_Size(rows[0]);
  };
  if (rows.empty() || options.rule.states() > 2 || !std::ranges::all_of(rows, is_like_the_first))
    return false;
  std::vector<PyObject*> sorted = rows;
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) return false;

  const nb::int_ dead(0);
  const nb::int_ alive(1);
  Board before(rows.size(), static_cast<std::size_t>(PyList_Size(rows[0])));
  const std::size_t cols = before.cols();
  const std::array values{dead.ptr(), alive.ptr()};
  for (std::size_t r = 0; r < rows.size(); ++r) {
    PyObject* const row = rows[r];
    std::uint8_t* const cells = before.row(r).data();
    std::size_t known = 0;
    for (std::size_t c = 0; c < cols; ++c) {
      const PyObject* const cell = NB_LIST_GET_ITEM(row, static_cast<Py_ssize_t>(c));
      cells[c] = cell == values[1];
      known += std::size_t{cell == values[0]} + std::size_t{cell == values[1]};
    }
    if (known != cols) return false;
  }
  Board after = before;
  step(after, options);
  // Which cells change cannot be predicted, so they are listed with no branch.
  std::vector<std::size_t> changed(cols + 1);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    std::size_t count = 0;
    for (std::size_t c = 0; c < cols; ++c) {
      changed[count] = c;
      count += static_cast<std::size_t>(before(r, c) ^ after(r, c));
    }
    for (const std::size_t c : std::span(changed).first(count))
      PyList_SetItem(rows[r], static_cast<Py_ssize_t>(c),
                     nb::handle(values[after(r, c)]).inc_ref().ptr());
  }
  return true;
}

}  // namespace

void bind_exercise(nb::module_& module) {
  module.def("mark", mark_boards, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
             nb::arg().none());
  module.def("shift", shift_boards);
  module.def("step_lists", step_lists, nb::arg(), nb::arg().none(), nb::arg().none());
}

}  // namespace simdlife::python
