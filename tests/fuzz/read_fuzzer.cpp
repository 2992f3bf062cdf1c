// Any bytes are either refused with a ParseError, or give cells that survive being written.
#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "io/patterns.hpp"

namespace {

// A universe may take a macrocell that is too large to read.
void open_as_a_tree(const std::string& text) {
  using namespace simdlife;
  std::optional<io::Universe> tree;
  try {
    tree = test::parsed(text, {.format = io::Format::mc, .memory_limit = 1 << 22});
  } catch (const io::ParseError&) {
    return;
  }
  if (!tree->algorithm()) return;
  const io::Universe again = test::parsed(test::as(*tree, io::Format::mc));
  if (again.exact_population() != tree->exact_population() ||
      again.bounding_box() != tree->bounding_box()) {
    std::abort();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace simdlife;
  open_as_a_tree({data, data + size});
  io::Pattern pattern;
  try {
    pattern = test::parse({data, data + size}, {.memory_limit = 1 << 16});
  } catch (const io::ParseError&) {
    return 0;
  }
  if (const auto* runs = std::get_if<io::Runs>(&pattern.cells)) {
    const auto listed = [](const io::Runs& cells) {
      std::vector<Run> all;
      cells.for_each([&](Run run) { all.push_back(run); });
      return all;
    };
    // RLE splits a gap every 2^31 cells, so cells that lie far apart would take gigabytes.
    const std::vector<Run> list = listed(*runs);
    for (const Run run : list) {
      if (std::max(std::abs(run.x - list[0].x), run.y - list[0].y) > std::int64_t{1} << 40)
        return 0;
    }
    const io::Pattern again = test::parse(test::written(pattern, io::Format::rle));
    if (listed(std::get<io::Runs>(again.cells)) != list || again.rule != pattern.rule) std::abort();
  } else if (test::parse(test::written(pattern, io::Format::npy)).cells.index() !=
             pattern.cells.index()) {
    std::abort();
  }
  return 0;
}
