// What a run came to, for --stats, --until-repeat and --until-settled.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <simdlife/ash.hpp>
#include <simdlife/repeat.hpp>

namespace simdlife::cli {

// What --until-settled found.
struct Settling {
  std::int64_t generations = 0;            // that it takes to get there
  std::optional<std::int64_t> lifespan{};  // of a batch: the longest, if every board has one
  std::optional<std::vector<Census::Entry>> ash{};       // on the plane; the commonest first
  std::optional<std::vector<std::int64_t>> lifespans{};  // of a batch's boards; -1 for none
  std::optional<std::uint64_t> cell_limit{};             // if that is what stopped it
};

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
  std::optional<Settling> settling{};
};

// One line of JSON.
std::string to_json(const Summary& summary);

// A sentence on a search that ended at `generation`.
std::string describe(const RepeatSearch& search, std::int64_t generation, bool on_plane);
std::string describe(const Settling& settling, std::int64_t generation, bool died_out);

// The objects by kind, the commonest first and then by code.
std::vector<Census::Entry> tally(const std::vector<Object>& objects);

// "1 soup" or "2 soups".
std::string counted(std::uint64_t count, const std::string& noun);

}  // namespace simdlife::cli
