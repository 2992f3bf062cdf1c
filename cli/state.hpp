// The cells that `simdlife run` advances, whichever engine holds them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <simdlife/io.hpp>
#include <simdlife/repeat.hpp>

#include "arguments.hpp"
#include "pictures/canvas.hpp"

namespace simdlife::cli {

// Positions are in the input's coordinates.
class State {
 public:
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  virtual ~State() = default;

  // As the library's functions of these names. Both may be called again, to go on.
  virtual std::int64_t evolve(std::int64_t generations, const Options& options) = 0;
  virtual RepeatSearch evolve_until_repeat(std::int64_t most, const Options& options) = 0;

  [[nodiscard]] virtual std::uint64_t population() const = 0;
  [[nodiscard]] virtual std::optional<Rect> bounding_box() const = 0;

  // Where the board lies; none for the plane.
  [[nodiscard]] virtual std::optional<Rect> area() const = 0;
  // The frame's area must be the board's or, on the plane, hold every live cell.
  [[nodiscard]] virtual io::detail::Canvas draw(const io::detail::Frame& frame) const = 0;
  [[nodiscard]] virtual std::unique_ptr<State> clone() const = 0;

  // Moves the cells into `pattern`, after which the state is spent.
  virtual void move_into(io::Pattern& pattern) = 0;
};

// Takes the cells out of `pattern`: onto a board if it has bounds, and otherwise onto the plane.
// Throws std::invalid_argument if they exceed --memory, or cannot run there as `run` asks.
std::unique_ptr<State> make_state(io::Pattern& pattern, const RunArguments& run);

}  // namespace simdlife::cli
