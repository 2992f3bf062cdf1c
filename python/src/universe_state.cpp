// No file format keeps all of a pattern, so a pickle has its members one by one.
#include "universe_state.hpp"

#include <nanobind/stl/array.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "gil.hpp"
#include "module.hpp"

namespace simdlife::python {
namespace {

using io::Universe;

template <class Range>
nb::bytes to_bytes(const Range& items) {
  return nb::bytes(items.data(), items.size() * sizeof(items[0]));
}

std::string to_text(nb::handle object) {
  const auto bytes = nb::cast<nb::bytes>(object);
  return {bytes.c_str(), bytes.size()};
}

std::vector<Run> list_runs(const io::Runs& cells, Rect frame = {}) {
  std::vector<Run> runs;
  cells.for_each([&](Run run) { runs.push_back({run.x - frame.x, run.y - frame.y, run.length}); });
  return runs;
}

nb::object save_cells(const io::Runs& cells) {
  return nb::make_tuple("runs", to_bytes(list_runs(cells)));
}

nb::object save_cells(const PackedBoard& board) {
  const std::size_t width = (board.cols() + 7) / 8;
  std::vector<std::uint8_t> bits(board.rows() * width);
  for (std::size_t r = 0; r < board.rows(); ++r) {
    board.get_row(r, std::span(bits).subspan(r * width, width));
  }
  return nb::make_tuple("board", to_bytes(bits), board.rows(), board.cols());
}

nb::object save_cells(const io::Batch& batch) {
  return nb::make_tuple("batch", to_bytes(batch.cells), batch.count, batch.rows, batch.cols);
}

decltype(io::Pattern::cells) load_cells(const nb::tuple& saved) {
  const auto content = nb::cast<nb::bytes>(saved[1]);
  const std::span bytes(static_cast<const std::uint8_t*>(content.data()), content.size());
  const auto length = [&](std::size_t axis) { return nb::cast<std::size_t>(saved[2 + axis]); };
  const auto kind = nb::cast<std::string_view>(saved[0]);
  if (kind == "batch") {
    return io::Batch{length(0), length(1), length(2), {bytes.begin(), bytes.end()}};
  }
  if (kind == "board") {
    const ConstBoardView bits(bytes, length(0), (length(1) + 7) / 8);
    PackedBoard board(length(0), length(1));
    for (std::size_t r = 0; r < board.rows(); ++r) board.set_row(r, bits.row(r));
    return board;
  }
  io::Runs runs;
  for (std::size_t at = 0; at + sizeof(Run) <= bytes.size(); at += sizeof(Run)) {
    Run run;
    std::memcpy(&run, &bytes[at], sizeof(Run));
    runs.append(run);
  }
  return runs;
}

// A macrocell keeps nearly all, and is the only form of a plane that is vast or far away.
std::optional<io::Pattern> pattern_unless_vast(const Universe& self) {
  constexpr std::uint64_t most_expanded = 1 << 12;
  constexpr std::int64_t reach = 1'000'000'000'000'000'000;  // of io::Runs
  if (!self.algorithm()) return self.to_pattern();
  const Rect box = self.bounding_box().value_or(Rect{});
  if (std::max({-box.x, -box.y, box.x + box.width, box.y + box.height}) > reach ||
      (self.algorithm() == Algorithm::hashlife && self.exact_population() > most_expanded)) {
    return std::nullopt;
  }
  try {
    return self.to_pattern();
  } catch (const io::OptionError&) {  // Under a low memory limit, even a few cells are vast.
    return std::nullopt;
  }
}

std::string macrocell_of(const Universe& self) {
  std::ostringstream stream;
  self.write(stream, {.format = io::Format::mc});
  return std::move(stream).str();
}

Universe load_macrocell(const std::string& text, std::size_t memory_limit) {
  const WithoutGil released;
  const auto open = [&](std::size_t limit) {
    std::istringstream stream(text);
    return Universe::open(stream, {.memory_limit = limit});
  };
  try {
    return open(memory_limit);
  } catch (const io::ParseError&) {
    // Reading a tree takes more than holding it did, but only in proportion to its text.
    constexpr std::uint64_t bytes_a_character = 256;
    constexpr std::uint64_t bytes_of_any_tree = 1 << 24;
    const std::uint64_t enough = memory_limit + bytes_of_any_tree + bytes_a_character * text.size();
    return open(static_cast<std::size_t>(std::min<std::uint64_t>(enough, SIZE_MAX)));
  }
}

// The lines of a macrocell that are its nodes. They depend on the cells alone.
std::string nodes_of(const Universe& self, std::optional<io::Pattern> pattern) {
  const std::string text =
      pattern ? macrocell_of(Universe(std::move(*pattern))) : macrocell_of(self);
  return text.substr(text.find('\n', text.rfind("\n#") + 1));
}

bool same_pattern(const io::Pattern& a, const io::Pattern& b) {
  const auto all_alive = [](const io::Pattern& own) {
    return std::ranges::all_of(own.states, [](int state) { return state == 1; });
  };
  if (a.states != b.states && !(all_alive(a) && all_alive(b))) return false;
  const auto* runs = std::get_if<io::Runs>(&a.cells);
  const auto* other_runs = std::get_if<io::Runs>(&b.cells);
  if (runs != nullptr && other_runs != nullptr && !(a.bounds && (a.relative || b.relative))) {
    return list_runs(*runs, a.bounds.value_or(io::Bounds{}).area) ==
           list_runs(*other_runs, b.bounds.value_or(io::Bounds{}).area);
  }
  if (const auto* batch = std::get_if<io::Batch>(&a.cells)) {
    const auto& other = std::get<io::Batch>(b.cells);
    const auto state_in = [](const io::Pattern& own) {
      return [states = own.rule.states()](int cell) { return cell % states; };
    };
    return batch->count == other.count && batch->rows == other.rows && batch->cols == other.cols &&
           std::ranges::equal(batch->cells, other.cells, {}, state_in(a), state_in(b));
  }
  return a.bounds ? io::to_board(a, SIZE_MAX) == io::to_board(b, SIZE_MAX)
                  : io::to_plane(a) == io::to_plane(b);
}

}  // namespace

std::string edge_of(const Universe& universe) {
  if (const std::optional<Bounds> strip = universe.strip()) {
    return strip->area.width == 0 ? io::name_of(strip->edge) + ",infinite"
                                  : "infinite," + io::name_of(strip->edge);
  }
  const std::optional<Bounds> bounds = universe.bounds();
  return bounds ? io::name_of(bounds->edge) : universe.is_batch() ? "dead" : "infinite";
}

nb::dict save(const Universe& self) {
  nb::dict state;
  std::optional<io::Pattern> whole;
  std::string macrocell;
  {
    const WithoutGil released;
    whole = pattern_unless_vast(self);
    if (!whole) macrocell = macrocell_of(self);
  }
  if (!whole) {
    state["macrocell"] = to_bytes(macrocell);
    return state;
  }
  const io::Pattern& pattern = *whole;
  nb::list comments;
  for (const std::string& comment : pattern.comments) comments.append(to_bytes(comment));
  state["cells"] = std::visit([](const auto& cells) { return save_cells(cells); }, pattern.cells);
  if (pattern.bounds) {
    const Rect& area = pattern.bounds->area;
    state["area"] = std::array{area.x, area.y, area.width, area.height};
  }
  if (pattern.strip) {
    const Rect& area = pattern.strip->area;
    state["strip"] = std::array{area.x, area.y, area.width, area.height};
  }
  const Edges edges = pattern.bounds.value_or(pattern.strip.value_or(Bounds{})).edge;
  state["edge"] = to_str(io::name_of({edges.top_bottom, edges.left_right}));
  if (edges.is_twisted())
    state["join"] = std::array<std::int32_t, 3>{static_cast<std::int32_t>(edges.join),
                                                edges.shift_x, edges.shift_y};
  state["rule"] = to_str(pattern.rule.to_string());
  state["generation"] = pattern.generation;
  state["name"] = to_bytes(pattern.name);
  state["author"] = to_bytes(pattern.author);
  state["comments"] = comments;
  state["format"] = static_cast<int>(pattern.format);
  if (!pattern.states.empty()) state["states"] = to_bytes(pattern.states);
  state["relative"] = pattern.relative;
  return state;
}

Universe load(const nb::dict& state, std::size_t memory_limit) {
  if (state.contains("macrocell")) {
    return load_macrocell(to_text(state["macrocell"]), memory_limit);
  }
  io::Pattern pattern{.cells = load_cells(nb::cast<nb::tuple>(state["cells"])),
                      .rule = Rule::parse(nb::cast<std::string_view>(state["rule"])),
                      .generation = to_integer(state["generation"]),
                      .name = to_text(state["name"]),
                      .author = to_text(state["author"]),
                      .format = static_cast<io::Format>(nb::cast<int>(state["format"]))};
  pattern.relative = state.contains("relative") && nb::cast<bool>(state["relative"]);
  if (state.contains("states")) {
    const std::string states = to_text(state["states"]);
    pattern.states.assign(states.begin(), states.end());
  }
  for (const auto& [key, grid] : {std::pair{"area", &pattern.bounds}, {"strip", &pattern.strip}}) {
    if (!state.contains(key)) continue;
    const auto [x, y, width, height] = nb::cast<std::array<std::int64_t, 4>>(state[key]);
    Edges edges = to_edges(state["edge"]);
    if (state.contains("join")) {
      const auto [join, shift_x, shift_y] = nb::cast<std::array<std::int32_t, 3>>(state["join"]);
      edges = {static_cast<Edges::Join>(join), shift_x, shift_y};
    }
    *grid = Bounds{{x, y, width, height}, edges};
  }
  for (const nb::handle comment : nb::cast<nb::list>(state["comments"])) {
    pattern.comments.push_back(to_text(comment));
  }
  return Universe(std::move(pattern), memory_limit);
}

bool same_cells(const Universe& a, const Universe& b) {
  const WithoutGil released;
  const auto grid_of = [](const Universe& self) {
    const std::optional<io::Bounds> bounds = self.bounds();
    return std::tuple(self.is_batch(), bounds ? bounds->area.width : -1,
                      bounds ? bounds->area.height : -1);
  };
  if ((!a.is_batch() || !b.is_batch()) && grid_of(a) != grid_of(b)) return false;
  std::optional<io::Pattern> first = pattern_unless_vast(a);
  std::optional<io::Pattern> second = pattern_unless_vast(b);
  if (first && second) {
    // Under B0 a board's background counts too. With dead edges, it is beyond them as well.
    const auto has_outside = [](const Universe& self) {
      return self.is_relative() && self.bounds().value_or(io::Bounds{}).edge.has(Edge::dead);
    };
    if (has_outside(a) != has_outside(b)) return false;
    first->relative = a.is_relative() && !has_outside(a);
    second->relative = b.is_relative() && !has_outside(b);
    return same_pattern(*first, *second);
  }
  return a.exact_population() == b.exact_population() && a.bounding_box() == b.bounding_box() &&
         nodes_of(a, std::move(first)) == nodes_of(b, std::move(second));
}

}  // namespace simdlife::python
