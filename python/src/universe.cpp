// io::Universe in plain values. simdlife.Universe gives it its manners, and a lock.
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>
#include <vector>

#include <simdlife/io.hpp>

#include "boards.hpp"
#include "editing.hpp"
#include "gil.hpp"
#include "module.hpp"
#include "universe_state.hpp"

namespace simdlife::python {
namespace {

using io::Universe;
using Path = std::filesystem::path;
using Area = std::array<std::int64_t, 4>;            // x, y, width, height
using Pair = std::pair<std::int64_t, std::int64_t>;  // rows and columns, or pixels and cells

Rect to_rect(const Area& area) { return {area[0], area[1], area[2], area[3]}; }
Area to_area(const Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }

// Making one
// ---------------------------------------------------------------------------------------

// As in the command, a size and an edge override a rule's suffix.
io::ReadOptions read_options(Name rule, nb::handle edge, const std::optional<Pair>& shape,
                             Name format, std::optional<std::uint32_t> live_colour,
                             std::size_t memory_limit) {
  io::ReadOptions options{.memory_limit = memory_limit,
                          .infinite = edge.equal(nb::str("infinite")),
                          .live_colour = live_colour};
  if (format) options.format = io::parse_format(*format);
  if (shape && options.infinite) throw std::invalid_argument("the infinite plane has no shape");
  if (shape) options.size = io::Size{shape->second, shape->first};
  if (!edge.is_none() && !options.infinite) options.edge = to_edges(edge);
  if (rule) io::parse_rule(*rule).apply_to(options);
  return options;
}

Universe from_array(nb::handle cells, bool is_batch, const io::ReadOptions& options) {
  const Boards boards(cells);
  const WithoutGil released(boards.cost());
  const BoardView all = boards.stacked();
  io::Pattern pattern{.bounds = Bounds{{0, 0, static_cast<std::int64_t>(boards.cols()),
                                        static_cast<std::int64_t>(boards.rows())}}};
  if (is_batch) {
    pattern.cells = io::Batch{boards.count(),
                              boards.rows(),
                              boards.cols(),
                              {all.data(), all.data() + all.rows() * all.cols()}};
  } else {
    pattern = io::from_bytes(all, options.rule.value_or(Rule()));
  }
  return Universe(io::overridden(std::move(pattern), options), options.memory_limit);
}

Universe read_file(const Path& path, io::ReadOptions options) {
  WithoutGil released;
  options.on_progress = released.on_progress();
  return Universe::open(path, options);
}

Universe parse_bytes(const nb::bytes& content, const io::ReadOptions& options) {
  std::istringstream stream(std::string(content.c_str(), content.size()));
  const WithoutGil released;
  return Universe::open(stream, options);
}

// Running and writing
// ------------------------------------------------------------------------------

io::WriteOptions write_options(Name format, const std::optional<Pair>& scale,
                               const std::optional<Area>& window,
                               std::optional<std::int64_t> margin,
                               std::optional<std::uint32_t> live_colour,
                               std::optional<std::uint32_t> dead_colour, double frame_rate) {
  io::WriteOptions options;
  if (format) options.format = io::parse_format(*format);
  if (scale) options.scale = io::Scale{scale->first, scale->second};
  if (window) options.window = to_rect(*window);
  options.margin = margin;
  options.live_colour = live_colour;
  options.dead_colour = dead_colour;
  options.frame_rate = frame_rate;
  return options;
}

io::RunOptions run_options(WithoutGil& released, int threads, Name backend,
                           std::string_view algorithm, std::size_t memory_limit) {
  const bool reference = backend == reference_name;
  return {.backend = to_backend(reference ? Name() : backend),
          .threads = threads,
          .memory_limit = memory_limit,
          .on_progress = released.on_progress(),
          .reference = reference,
          .algorithm = io::parse_algorithm(algorithm)};
}

void evolve_universe(Universe& self, nb::handle generations, int threads, Name backend,
                     std::string_view algorithm, std::size_t memory_limit) {
  const std::int64_t count = to_integer(generations);
  WithoutGil released;
  self.evolve(count, run_options(released, threads, backend, algorithm, memory_limit));
}

std::optional<std::int64_t> settle(Universe& self, nb::handle most, std::uint64_t most_cells,
                                   int threads, Name backend, std::string_view algorithm,
                                   std::size_t memory_limit) {
  const std::int64_t count = to_integer(most);
  WithoutGil released;
  io::RunOptions options = run_options(released, threads, backend, algorithm, memory_limit);
  options.most_cells = most_cells;
  try {
    return self.evolve_until_settled(count, options);
  } catch (const TooManyCells& error) {
    throw std::length_error(std::string(error.what()) + "; a larger most_cells looks further");
  }
}

void record(Universe& self, const Path& path, nb::handle generations, nb::handle every,
            const io::WriteOptions& options, std::string_view algorithm, std::size_t memory_limit) {
  const std::int64_t count = to_integer(generations);
  const std::int64_t between_frames = to_integer(every);
  WithoutGil released;
  self.evolve_and_write(count, path,
                        {.memory_limit = memory_limit,
                         .on_progress = released.on_progress(),
                         .every = between_frames,
                         .algorithm = io::parse_algorithm(algorithm)},
                        options);
}

void write_file(const Universe& self, const Path& path, const io::WriteOptions& options) {
  const WithoutGil released;
  self.write(path, options);
}

nb::bytes encode(const Universe& self, std::string_view format) {
  std::ostringstream stream;
  {
    const WithoutGil released;
    self.write(stream, {.format = io::parse_format(format)});
  }
  return nb::bytes(stream.view().data(), stream.view().size());
}

// Arrays
// -------------------------------------------------------------------------------------------

nb::object unpacked(const PackedBoard& board) {
  nb::object array = new_array(board.rows(), board.cols());
  const Boards boards(array);
  const WithoutGil released(boards.cost());
  board.copy_to(boards.stacked());
  return array;
}

nb::object all_cells(const Universe& self) {
  constexpr double most_cells = 0x1p40;
  if (const std::optional<Rect> box = self.bounds() ? std::nullopt : self.bounding_box();
      box && static_cast<double>(box->width) * static_cast<double>(box->height) > most_cells) {
    throw std::invalid_argument(
        "the pattern is too large for an array; give an area, or write it in the format mc");
  }
  const int mask = self.rule().states() == 2 ? 1 : 255;
  if (mask != 1 && !self.is_batch()) return array_of(io::to_bytes(self.to_pattern()));
  io::Pattern pattern;
  {
    const WithoutGil released;
    pattern = self.to_pattern();
    if (std::holds_alternative<io::Runs>(pattern.cells) || self.is_relative()) {
      pattern.cells = io::to_board(pattern);
    }
  }
  const auto* batch = std::get_if<io::Batch>(&pattern.cells);
  if (batch == nullptr) return unpacked(std::get<PackedBoard>(pattern.cells));
  nb::object array = new_array(batch->count, batch->rows, batch->cols);
  std::ranges::transform(batch->cells, Boards(array).stacked().data(),
                         [mask](int cell) { return static_cast<std::uint8_t>(cell & mask); });
  return array;
}

nb::object cells_in(const Universe& self, const Area& area) {
  if (self.rule().states() > 2) return array_of(io::to_bytes(self.to_pattern(), to_rect(area)));
  const auto literal = [&] {
    return Universe({.cells = io::to_board(self.to_pattern()), .bounds = self.bounds()});
  };
  const io::Picture picture =
      self.is_relative() ? literal().draw(to_rect(area)) : self.draw(to_rect(area));
  nb::object array = new_array(picture.rows, picture.cols);
  std::ranges::transform(picture.shades, Boards(array).stacked().data(),
                         [](std::uint8_t shade) { return static_cast<std::uint8_t>(shade != 0); });
  return array;
}

std::optional<Area> box_of(const Universe& self) {
  const std::optional<Rect> box = self.bounding_box();
  return box ? std::optional(to_area(*box)) : std::nullopt;
}

nb::int_ population_of(const Universe& self) {
  return nb::int_(to_str(to_string(self.exact_population())));
}

Name algorithm_of(const Universe& self) {
  const std::optional<Algorithm> algorithm = self.algorithm();
  return algorithm ? Name(io::name_of(*algorithm)) : std::nullopt;
}

nb::object grid_of(const Universe& self) {
  const std::optional<Bounds> grid = self.bounds() ? self.bounds() : self.strip();
  const std::optional<std::string> suffix = grid ? io::suffix_of(*grid) : std::nullopt;
  return suffix ? nb::object(to_str(*suffix)) : nb::none();
}

Universe copy_of(const Universe& self) {
  const WithoutGil released;
  return self;
}

nb::list warnings_of(const Universe& self) {
  nb::list warnings;
  for (const std::string& warning : self.warnings()) warnings.append(to_str(warning));
  return warnings;
}

}  // namespace

void bind_universe(nb::module_& module) {
  nb::class_<io::ReadOptions>(module, "ReadOptions")
      .def_static("make", read_options, nb::arg().none(), nb::arg().none(), nb::arg().none(),
                  nb::arg().none(), nb::arg().none(), nb::arg())
      .def("states",
           [](const io::ReadOptions& self) { return self.rule.value_or(Rule()).states(); });
  nb::class_<io::WriteOptions>(module, "WriteOptions").def_static("make", write_options);
  nb::class_<Universe> universe(module, "Universe");
  bind_editing(universe);
  universe.def_static("from_array", from_array)
      .def_static("read", read_file)
      .def_static("parse", parse_bytes)
      .def_static("load", load)
      .def("save", save)
      .def("same_cells", same_cells)
      .def("is_on_disk", &Universe::is_on_disk)
      .def("copy", copy_of)
      .def("evolve", evolve_universe)
      .def("settle", settle)
      .def("record", record)
      .def("write", write_file)
      .def("encode", encode)
      .def("all_cells", all_cells)
      .def("cells_in", cells_in)
      .def("generation", &Universe::generation)
      .def("population", population_of)
      .def("algorithm", algorithm_of)
      .def("skipped", &Universe::skipped)
      .def("bounding_box", box_of)
      .def("rule", [](const Universe& self) { return to_str(self.rule().to_string()); })
      .def("edge", [](const Universe& self) { return to_str(edge_of(self)); })
      .def("grid", grid_of)
      .def("warnings", warnings_of)
      .def("can_be_drawn",
           [](const Universe& self) { return !self.is_batch() && !self.is_on_disk(); });
}

}  // namespace simdlife::python
