// What a run came to, for --stats and --until-repeat.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <simdlife/repeat.hpp>

namespace simdlife::cli {

struct Summary {
  std::int64_t generation = 0;
  Count population{};
  std::optional<Rect> bounding_box{};
  Rule rule{};
  std::string backend{};
  std::optional<Algorithm> algorithm{};
  double seconds = 0;
  std::int64_t skipped = 0;
  std::optional<RepeatSearch> search{};  // with --until-repeat
};

// One line of JSON.
std::string to_json(const Summary& summary);

// A sentence on a search that ended at `generation`.
std::string describe(const RepeatSearch& search, std::int64_t generation);

}  // namespace simdlife::cli
