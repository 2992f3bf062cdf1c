// When a pattern settles, and what it leaves.
//
// Ash is still lifes, oscillators and ships that never meet again. On the plane, periods up to
// 4,096 are recognised.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <simdlife/plane.hpp>

namespace simdlife {

/// A still life, an oscillator or a ship.
struct Object {
  std::string code{};  ///< Its apgcode, as Catagolue has it: "xq4_153".
  std::string name{};  ///< "glider". Empty but for the best known under Conway's rule.
  std::int64_t period = 1;
  std::int64_t dx = 0;  ///< How far it moves in a period.
  std::int64_t dy = 0;
  std::vector<Point> cells{};  ///< In reading order.
  double heat = 0;             ///< The cells that change in a generation, on average.

  /// "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique"; empty if it stays in its place.
  [[nodiscard]] std::string speed() const;
};

/// The objects that have a `name`.
struct KnownObject {
  std::string_view code;
  std::string_view name;
};
[[nodiscard]] std::span<const KnownObject> known_objects();

/// A pattern has outgrown the limit of `evolve_until_settled`.
class TooManyCells : public std::length_error {
 public:
  explicit TooManyCells(std::uint64_t limit);
  [[nodiscard]] std::uint64_t limit() const noexcept { return limit_; }

 private:
  std::uint64_t limit_;
};

/// Like `evolve`, but stops at the first generation of the ash, or on a board of its cycle, and
/// returns the generations to there. If that is not within `most`, it stops at `most` and returns
/// nothing. On a board, periods up to `most` or 1,024, whichever is more, are recognised.
///
/// It looks ahead on copies, which count against `options.memory_limit`. If it throws, or
/// `on_progress` stops it, the cells are whole: a plane at its `generation()`, a board at its
/// start.
///
/// It throws TooManyCells if it finds a plane with more than `most_cells` before `most`. By
/// default, or for 0, that is 250,000, and 16 more for each cell at the start and each generation.
std::optional<std::int64_t> evolve_until_settled(Plane& plane, std::int64_t most,
                                                 const Options& options = {},
                                                 std::uint64_t most_cells = 0);
std::optional<std::int64_t> evolve_until_settled(PackedBoard& board, std::int64_t most,
                                                 const Options& options = {});
std::optional<std::int64_t> evolve_until_settled(BoardView board, std::int64_t most,
                                                 const Options& options = {});

/// That count for each board, or -1 for nothing. The boards are left alone.
void lifespans(ConstBatchView boards, std::int64_t most, std::span<std::int64_t> counts,
               const Options& options = {});

/// The same with each board's cells alone on the infinite plane. Threads take whole boards.
void lifespans_on_plane(ConstBatchView seeds, std::int64_t most, std::span<std::int64_t> counts,
                        const Options& options = {});

/// The objects of a plane that is ash, by their first cells; nothing if it is not. What can stand
/// apart is listed apart, so a traffic light is four blinkers. Here and in `identify`,
/// `on_progress` is given 0, and if it stops the search there is nothing.
[[nodiscard]] std::optional<std::vector<Object>> objects(const Plane& plane,
                                                         const Options& options = {});

/// All the cells as one object; nothing unless they come round again.
[[nodiscard]] std::optional<Object> identify(const Plane& plane, const Options& options = {});

/// A census's soup, under one of Catagolue's names for a symmetry of the square grid, such as
/// "D2_+1". That of "C1" is 16 x 16 cells from `fill_random`, at a density of one half. Throws
/// std::invalid_argument for an unknown name, with the known ones.
[[nodiscard]] Board symmetric_soup(std::string_view symmetry, std::uint64_t seed);

/// What soups leave on the plane. A soup is known by its seed, for `symmetric_soup`.
struct Census {
  struct Entry {
    Object object{};  ///< With no cells, and with dx >= dy >= 0.
    std::uint64_t count = 0;
    std::uint64_t seed = 0;  ///< Of the first soup that makes it.
  };
  struct Soup {
    std::uint64_t seed = 0;
    std::int64_t lifespan = 0;
  };

  /// The defaults of CensusOptions.
  static constexpr std::int64_t most_generations = 60'000;
  static constexpr std::uint64_t most_cells = 20'000;

  std::uint64_t soups = 0;       ///< Those run.
  std::vector<Entry> objects{};  ///< The commonest first, and then by code.
  std::vector<Soup> longest{};   ///< Up to ten, the longest-lived first.
  std::uint64_t unsettled = 0;   ///< None of their objects is counted.
  std::vector<Soup> given_up{};  ///< The first ten, with the generation reached as the lifespan.
};

struct CensusOptions {
  std::string symmetry = "C1";
  /// A soup that is not ash by then, or that passes that population, counts as unsettled.
  std::int64_t most_generations = Census::most_generations;
  std::uint64_t most_cells = Census::most_cells;
};

/// The result depends on the rule and `search`, and on no other option. If `on_progress` stops it,
/// it is that of a call for fewer soups.
[[nodiscard]] Census census(std::uint64_t soups, std::uint64_t seed = 0,
                            const Options& options = {}, const CensusOptions& search = {});

}  // namespace simdlife
