#pragma once

#include <cstdint>
#include <optional>

#include <simdlife/options.hpp>
#include <simdlife/packed_board.hpp>

namespace simdlife::detail {

/// The first generation of a board's cycle, if that is within `most`, and the period is one that
/// `evolve_until_settled` recognises. If `on_progress` stops it, nothing may mean that too.
std::optional<std::int64_t> start_of_cycle(PackedBoard board, std::int64_t most,
                                           const Options& options);

}  // namespace simdlife::detail
