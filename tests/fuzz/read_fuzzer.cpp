// Any bytes are either refused with a ParseError, or give cells that survive being written.
#include <cstdlib>

#include "io/patterns.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace simdlife;
  io::Pattern pattern;
  try {
    pattern = test::parse({data, data + size}, {.memory_limit = 1 << 16});
  } catch (const io::ParseError&) {
    return 0;
  }
  if (const auto* runs = std::get_if<io::Runs>(&pattern.cells)) {
    const auto listed = [](const io::Runs& cells) {
      std::vector<Run> list;
      cells.for_each([&](Run run) { list.push_back(run); });
      return list;
    };
    const io::Pattern again = test::parse(test::written(pattern, io::Format::rle));
    if (listed(std::get<io::Runs>(again.cells)) != listed(*runs) || again.rule != pattern.rule)
      std::abort();
  } else if (test::parse(test::written(pattern, io::Format::npy)).cells.index() !=
             pattern.cells.index()) {
    std::abort();
  }
  return 0;
}
