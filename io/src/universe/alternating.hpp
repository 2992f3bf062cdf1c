// A relative board whose background alternates. It takes two rules by turns, and its state includes
// the parity of its generation, so the kernel's calls for one rule do not serve as they are.
#pragma once

#include <cstdint>
#include <optional>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// Each is as the kernel's function, for a board at generation `start` and the B0 rule of `options`.
namespace alternating {

std::int64_t evolve(PackedBoard& board, std::int64_t start, std::int64_t generations,
                    const Options& options);
RepeatSearch evolve_until_repeat(PackedBoard& board, std::int64_t start, std::int64_t most,
                                 const Options& options);
std::optional<std::int64_t> evolve_until_settled(PackedBoard& board, std::int64_t start,
                                                 std::int64_t most, const Options& options);

}  // namespace alternating
}  // namespace simdlife::io::detail
