#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <simdlife/options.hpp>
#include <simdlife/plane.hpp>

namespace simdlife::detail {

/// The longest that is recognised with a limit of `most` generations.
inline std::int64_t longest_period(std::int64_t most) { return std::max<std::int64_t>(most, 1024); }

/// The first generation of a board's cycle, if that is within `most`, and the period is one that
/// `evolve_until_settled` recognises. If `on_progress` stops it, nothing may mean that too.
template <class Cells>
std::optional<std::int64_t> start_of_cycle(Cells cells, std::int64_t most, const Options& options);

/// `evolve_until_settled` for a plane with bounds, which settles as a board does.
std::optional<std::int64_t> settle_within_bounds(Plane& plane, std::int64_t most,
                                                 const Options& options);

}  // namespace simdlife::detail
